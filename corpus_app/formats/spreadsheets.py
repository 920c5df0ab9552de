"""Files that spreadsheets open, in which text such as `=1+1` must stay text.

The xlsx libraries are imported where they are used: they would slow the start of every command.
"""

import csv
import datetime
import io
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from corpus_app.formats import raw
from corpus_app.formats.number_formats import shown
from corpus_app.text.errors import InputError

Cell = str | int | float

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
TSV_TYPE = "text/tab-separated-values; charset=utf-8"
_ROWS_A_SHEET = 2**20
_CHUNK = 2**16
# Text such as `'=1` gets an apostrophe too, so that import can always take exactly one off.
_FORMULA = "'*[=+@-]"
_STARTS_A_FORMULA = re.compile(_FORMULA)
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMESPACE = re.compile(re.escape(_STRICT) + rb"(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
# How a workbook writes a control character, or an underscore that would look like the start of one.
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)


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


def read_sheets(data: bytes) -> list[tuple[str, list[tuple[int, list[str]]]]]:
    """Each visible sheet's name and numbered rows. A formula gives its stored result."""
    from openpyxl import load_workbook

    with raw.open_zip(data) as archive, warnings.catch_warnings(action="ignore"):
        try:
            workbook = load_workbook(
                _as_transitional(archive) or io.BytesIO(data), read_only=True, data_only=True
            )
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            return [(sheet.title, list(_sheet_rows(sheet))) for sheet in sheets]
        except InputError:
            raise
        except Exception as error:
            # The library has no error of its own, and raises whatever its parsers do.
            raise InputError(
                "The file is not an Excel workbook that can be read. Save it again as .xlsx."
            ) from error


def _as_transitional(archive: zipfile.ZipFile) -> io.BytesIO | None:
    """A copy of a “Strict Open XML” workbook with the usual namespaces, for the library."""
    if "_rels/.rels" not in archive.namelist() or _STRICT not in archive.read("_rels/.rels"):
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as converted:
        for name in archive.namelist():
            converted.writestr(name, _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, archive.read(name)))
    return copy


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs state a sheet's size wrongly, and the library would stop there.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        raw.check_lines(number)
        cells = [_cell_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _cell_text(cell: Any) -> str:
    if isinstance(cell.value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell.value)
    return "" if cell.value is None else shown(cell.value, cell.number_format)
