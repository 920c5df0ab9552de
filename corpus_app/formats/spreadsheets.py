"""Writing files that spreadsheets open, in which text such as `=1+1` must stay text.

The xlsx library is imported where it is used: it would slow the start of every command.
"""

import csv
import datetime
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Cell = str | int | float

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
TSV_TYPE = "text/tab-separated-values; charset=utf-8"
_ROWS_A_SHEET = 2**20
_CHUNK = 2**16
# Text such as `'=1` gets an apostrophe too, so that import can always take exactly one off.
_FORMULA = "'*[=+@-]"
_STARTS_A_FORMULA = re.compile(_FORMULA)


def write_tsv(
    rows: Iterable[Sequence[Cell]], *, for_excel: bool = False, separator: str = "\t"
) -> Iterator[bytes]:
    """With an apostrophe before what a spreadsheet would run. Excel needs a byte order mark."""
    chunk = io.StringIO()
    chunk.write("\ufeff" if for_excel else "")
    writer = csv.writer(chunk, delimiter=separator, lineterminator="\n")
    for row in rows:
        writer.writerow(
            [f"'{c}" if isinstance(c, str) and _STARTS_A_FORMULA.match(c) else c for c in row]
        )
        if chunk.tell() > _CHUNK:
            yield chunk.getvalue().encode()
            chunk.seek(0)
            chunk.truncate()
    yield chunk.getvalue().encode()


def unguarded(text: str, separator: str) -> str:
    """A table's text without the apostrophes that `write_tsv` adds."""
    if "'" not in text:
        return text
    return re.sub(f"(?m)((?:^|{re.escape(separator)})\"?)'(?={_FORMULA})", r"\1", text)


def write_xlsx(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """The first row is the header. The same rows give the same bytes, in constant memory."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as workbook:
            workbook.set_properties({"created": datetime.datetime(1980, 1, 1)})
            for number, row in enumerate(rows):
                if number % _ROWS_A_SHEET == 0:
                    sheet = workbook.add_worksheet()
                    sheet.freeze_panes(1, 0)
                    sheet.set_column(0, 1, 50)
                for column, cell in enumerate(row):
                    _write_cell(sheet, number % _ROWS_A_SHEET, column, cell)
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk


def _write_cell(sheet: Any, row: int, column: int, cell: Cell) -> None:
    if not isinstance(cell, str):
        sheet.write_number(row, column, cell)
    elif cell.startswith("<r>"):
        # The library would take it for its own rich-text markup, and write it unescaped.
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
    elif cell:
        sheet.write_string(row, column, cell)
