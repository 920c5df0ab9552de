"""Any table file as rows of tidy cells: TSV and CSV as people save them, and xlsx."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from corpus_app.formats import spreadsheets
from corpus_app.formats.records import Remark, Unreadable
from corpus_app.text.errors import InputError, Message
from corpus_app.text.phrases import tidy
from corpus_app.text.units import is_han

MAX_COLUMNS = 200
_SEPARATORS = "\t,;|"
_ROWS_BEFORE_HEADER = 20

IsHeader = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    header: Row | None
    # Those under the header, without the empty ones. They may differ in length.
    rows: list[Row]
    # What was left out: titles above the header, and other sheets.
    notes: list[Remark]


def from_text(text: str, is_header: IsHeader) -> Grid:
    """The header is the first row that `is_header` accepts."""
    return _under_header(list(_rows(text, _separator(text, is_header))), is_header)


def from_workbook(data: bytes, is_header: IsHeader) -> Grid:
    """The first sheet with a header, or else the first with any rows."""
    grids = {}
    for name, lines in spreadsheets.read_sheets(data):
        if rows := [row for line, cells in lines if (row := tidy_row(line, cells))]:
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
    """None for an empty row."""
    if any(cells[MAX_COLUMNS:]):
        problem = InputError("The row is over the limit of %(limit)s columns.", limit=MAX_COLUMNS)
        raise Unreadable(line, problem)
    row = Row(line, [tidy(cell) for cell in cells[:MAX_COLUMNS]])
    return row if any(row.cells) else None


def title_note(line: int, text: str) -> Remark:
    return Remark(line, Message("“%(text)s” was taken as a title and left out.", text=text[:40]))


def _under_header(rows: list[Row], is_header: IsHeader) -> Grid:
    for index, row in enumerate(rows[:_ROWS_BEFORE_HEADER]):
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
    with_han = [cell for cell in filled if any(map(is_han, cell))]
    return len(filled) == sum(map(bool, header.cells)) and len(with_han) > 1


def _separator(text: str, is_header: IsHeader) -> str:
    """The one that gives a header, or else the first that most lines hold."""
    lines = list(islice(filter(str.strip, io.StringIO(text)), 200))
    for separator in _SEPARATORS:
        for line in lines[:_ROWS_BEFORE_HEADER]:
            cells = [tidy(cell).strip('"') for cell in line.split(separator, MAX_COLUMNS)]
            if len(cells) > 1 and is_header(cells):
                return separator
    if any("\t" in line.strip() for line in lines):
        return "\t"
    return max(_SEPARATORS, key=lambda separator: sum(separator in line for line in lines))


def _rows(text: str, separator: str) -> Iterator[Row]:
    is_quoted = separator != "\t" or _is_spreadsheet_quoted(text)
    reader = csv.reader(
        io.StringIO(spreadsheets.unguarded(text, separator)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line + 1 and any(_holds_rows(cell, separator) for cell in cells):
                raise csv.Error("a cell runs over several rows")
            if row := tidy_row(line, cells):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        problem = InputError(
            "The row cannot be read (%(reason)s). Look for a quotation mark that is not closed,"
            " or a very long cell.",
            reason=error,
        )
        raise Unreadable(line, problem) from error


def _holds_rows(cell: str, separator: str) -> bool:
    """What two stray quotation marks make of the rows between them."""
    lines = cell.split("\n")[:-1]
    return len(lines) > 1 and all(separator in line for line in lines)


def _is_spreadsheet_quoted(text: str) -> bool:
    """In TSV a `"` is usually plain text. It is quoting only if a writer would put it just so."""
    if '"' not in text:
        return False
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
    if any("\t" in cell for row in rows for cell in row):
        return False
    for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
        written = io.StringIO()
        csv.writer(written, delimiter="\t", quoting=quoting, lineterminator="\n").writerows(rows)
        if written.getvalue().rstrip("\n") == text.rstrip("\n"):
            return True
    return False
