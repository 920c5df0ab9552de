"""Any table file as a grid: rows of tidy cells under a header, if it has one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus_app.formats import raw
from corpus_app.formats.file_types import FileType, type_of
from corpus_app.formats.office import docx, workbooks
from corpus_app.formats.office.workbooks import MAX_COLUMNS
from corpus_app.formats.records import Remark, Unreadable
from corpus_app.formats.tables.delimited import ROWS_BEFORE_HEADER, IsHeader, numbered_rows
from corpus_app.text.errors import InputError, Message
from corpus_app.text.languages import plain_key
from corpus_app.text.phrases import tidy
from corpus_app.text.words import has_han

SHEET_READERS = {
    FileType.XLSX: workbooks.xlsx_sheets,
    FileType.XLS: workbooks.xls_sheets,
    FileType.ODS: workbooks.ods_sheets,
    FileType.DOCX: docx.tables,
}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    header: Row | None
    # Those under the header, without the empty ones. They may differ in length.
    rows: list[Row]
    # What was left out: titles above the header, and other sheets.
    notes: list[Remark]
    # Whether an empty document or paragraph cell goes with the one above, as merged cells do.
    fills_down: bool = True


def from_file(data: bytes, is_header: IsHeader) -> Grid:
    if type_of(data) in SHEET_READERS:
        return from_workbook(data, is_header)
    return from_text(raw.decode(data), is_header)


def from_text(text: str, is_header: IsHeader) -> Grid:
    return from_cells(numbered_rows(text, is_header), is_header)


def from_cells(rows: Iterable[tuple[int, list[str]]], is_header: IsHeader) -> Grid:
    """The header is the first row that `is_header` accepts."""
    return _under_header(_tidy_rows(rows), is_header)


def from_workbook(data: bytes, is_header: IsHeader) -> Grid:
    """The first sheet with a header, or else the first with any rows."""
    grids = {}
    with workbooks.damage_reported():
        for name, lines in SHEET_READERS[type_of(data)](data):
            if rows := _tidy_rows((line, _trimmed(cells)) for line, cells in lines):
                grids[name] = _under_header(rows, is_header)
    if not grids:
        raise InputError("The file is empty.")
    grid = grids.pop(min(grids, key=lambda name: grids[name].header is None))
    if grids:
        note = Message(
            "Only one sheet was read. To import these too, save each as a file of its own:"
            " %(names)s.",
            names=", ".join(grids),
        )
        grid.notes.append(Remark(0, note))
    return grid


def tidy_row(line: int, cells: Sequence[str]) -> Row | None:
    """The row with its cells tidied, or None if it is empty."""
    if not any(cells):
        return None
    raw.check_lines(line)
    if any(cells[MAX_COLUMNS:]):
        problem = InputError("The row is over the limit of %(limit)s columns.", limit=MAX_COLUMNS)
        raise Unreadable(line, problem)
    row = Row(line, [tidy(cell) for cell in cells[:MAX_COLUMNS]])
    return row if any(row.cells) else None


def number_key(cell: str) -> str:
    """For a number that joins two tables. An input method writes １２, and some programs 12.0."""
    return plain_key(tidy(cell)).removesuffix(".0")


def title_note(line: int, text: str) -> Remark:
    return Remark(line, Message("“%(text)s” was taken as a title and left out.", text=text[:40]))


def _trimmed(cells: list[str]) -> list[str]:
    """Cells that were only styled do not count towards a table's width."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _tidy_rows(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    return [row for line, cells in lines if (row := tidy_row(line, cells))]


def _under_header(rows: list[Row], is_header: IsHeader) -> Grid:
    for index, row in enumerate(rows[:ROWS_BEFORE_HEADER]):
        if is_header(row.cells):
            if any(_looks_like_a_pair(above, row) for above in rows[:index]):
                problem = InputError(
                    "This row looks like a header, but there are pairs above it. Put the header"
                    " first, or say that the table has none."
                )
                raise Unreadable(row.line, problem)
            titles = [title_note(line, " ".join(cells).strip()) for line, cells in rows[:index]]
            return Grid(row, rows[index + 1 :], titles)
    return Grid(None, rows, [])


def _looks_like_a_pair(row: Row, header: Row) -> bool:
    """Unlike a title, it fills every column of the header, and has Han text in two."""
    filled = [cell for cell, name in zip(row.cells, header.cells, strict=False) if cell and name]
    return len(filled) == sum(map(bool, header.cells)) and sum(map(has_han, filled)) > 1
