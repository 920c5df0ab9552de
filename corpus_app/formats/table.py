"""TSV and CSV as people save them. Each row is one pair and its own paragraph."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from corpus_app.formats.columns import Columns, find_columns, names_a_language
from corpus_app.formats.records import Contents, Record, Remark
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy

_SEPARATORS = "\t,;|"
_ROWS_BEFORE_HEADER = 20


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Unreadable(Exception):
    def __init__(self, line: int, problem: InputError) -> None:
        self.remark = Remark(line, problem)


def read(text: str, languages: tuple[str, str]) -> Contents:
    contents = Contents()
    try:
        separator = _separator(text, languages)
        rows = list(_rows(text, separator))
        if header := _header(rows, languages):
            index, columns = header
            contents.notes += [_title_note(row) for row in rows[:index]]
            rows = rows[index + 1 :]
        else:
            columns = _columns_without_header(rows, languages)
            note = InputError(
                "There is no header, so the columns were taken in the corpus's order:"
                " %(first)s, then %(second)s.",
                first=languages[0],
                second=languages[1],
            )
            contents.notes.append(Remark(0, note))
    except _Unreadable as error:
        return Contents(problems=[error.remark])
    _add_records(contents, rows, columns)
    return contents


def _separator(text: str, languages: tuple[str, str]) -> str:
    """The one that gives a header, or else the first that most lines hold."""
    lines = list(islice(filter(str.strip, io.StringIO(text)), 200))
    for separator in _SEPARATORS:
        rows = [_Row(0, line.split(separator)) for line in lines[:_ROWS_BEFORE_HEADER]]
        if any(_is_header(row, languages) for row in rows):
            return separator
    if any("\t" in line.strip() for line in lines):
        return "\t"
    return max(_SEPARATORS, key=lambda separator: sum(separator in line for line in lines))


def _is_header(row: _Row, languages: tuple[str, str]) -> bool:
    try:
        return find_columns(row.cells, languages) is not None
    except InputError:
        return True


def _rows(text: str, separator: str) -> Iterator[_Row]:
    is_quoted = separator != "\t" or _is_spreadsheet_quoted(text)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [tidy(cell) for cell in cells]):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        problem = InputError(
            "The row cannot be read (%(reason)s). Look for a quotation mark that is not closed,"
            " or a very long cell.",
            reason=error,
        )
        raise _Unreadable(line, problem) from error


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


def _header(rows: list[_Row], languages: tuple[str, str]) -> tuple[int, Columns] | None:
    for index, row in enumerate(rows[:_ROWS_BEFORE_HEADER]):
        try:
            if columns := find_columns(row.cells, languages):
                return index, columns
        except InputError as problem:
            raise _Unreadable(row.line, problem) from problem
    return None


def _columns_without_header(rows: list[_Row], languages: tuple[str, str]) -> Columns:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    first = next((row for row in rows if sum(map(bool, row.cells)) > 1), None)
    if first is None:
        problem = InputError(
            "No row has two columns. Separate the languages with a tab or a comma, or start"
            " the lines with .d. and .m."
        )
        raise _Unreadable(rows[0].line if rows else 0, problem)
    if len(used) > 2 or names_a_language(first.cells):
        problem = InputError(
            "It is not clear which columns hold the two languages. Put a header on them:"
            " %(first)s and %(second)s.",
            first=languages[0],
            second=languages[1],
        )
        widest = next((row for row in rows if sum(map(bool, row.cells)) > 2), first)
        raise _Unreadable(widest.line, problem)
    return Columns(*used)


def _title_note(row: _Row) -> Remark:
    text = " ".join(row.cells).strip()[:40]
    return Remark(row.line, InputError("“%(text)s” was taken as a title and left out.", text=text))


def _add_records(contents: Contents, rows: list[_Row], columns: Columns) -> None:
    width = max(len(columns.names), columns.target + 1)
    others = {
        index: name if name and columns.names.count(name) == 1 else f"{name} ({index + 1})".strip()
        for index, name in enumerate(columns.names)
        if index not in columns[:3]
    }
    one_sided = []
    for line, cells in rows:
        if any(cells[width:]):
            problem = InputError(
                "The row has more cells than the header. A separator inside a cell needs"
                " quotation marks around the cell."
            )
            contents.problems.append(Remark(line, problem))
            continue
        cells += [""] * (width - len(cells))
        source, target = cells[columns.source], cells[columns.target]
        if not source or not target:
            one_sided.append(line)
        elif cells != columns.names:
            record = Record([source], [target], None, paragraph=line, line=line)
            if columns.reading is not None:
                record.reading = cells[columns.reading]
            if others:
                record.other_columns = {name: cells[i] for i, name in others.items() if cells[i]}
            contents.records.append(record)
    if one_sided:
        note = InputError(
            "Rows left out because one side is empty: %(count)s (line %(lines)s).",
            count=len(one_sided),
            lines=", ".join(map(str, one_sided[:10])) + (", …" if one_sided[10:] else ""),
        )
        contents.notes.append(Remark(0, note))
