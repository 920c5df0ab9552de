"""TSV, CSV and the like as people save them: which separator, and whether quotes are text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, islice

from corpus_app.formats import spreadsheets
from corpus_app.formats.records import Unreadable
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy

IsHeader = Callable[[Sequence[str]], bool]

ROWS_BEFORE_HEADER = 20
_LINES_LOOKED_AT = 200
# What fast_align and other aligners put between the languages.
_BARS = "|||"
# Prose has commas and semicolons too, so they come last.
_SEPARATORS = "\t", _BARS, "|", ",", ";"
_TSV_CELL = re.compile(r'"((?:[^"\t]|"")*+)"(?![^\t\n])|([^\t\n]+)')
# The cells that each kind of program quotes, when it writes TSV.
_QUOTING_HABITS = [
    re.compile(r'["\n]'),  # Most libraries, and our own exports.
    re.compile(r'["\n,]'),  # Excel, when it saves.
    re.compile(r'\n|^"'),  # A spreadsheet, when it copies.
]
_NOT_TEXT = re.compile(r"[\W\d_]*|NA|TRUE|FALSE")


def numbered_rows(text: str, is_header: IsHeader) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line that it starts on."""
    separator = _separator(text, is_header)
    if separator == _BARS:
        return enumerate((line.split(_BARS) for line in text.split("\n")), 1)
    return _csv_rows(text, separator)


def _separator(text: str, is_header: IsHeader) -> str:
    """The separator that gives a header, or else the one that most lines hold."""
    lines = list(islice(filter(str.strip, io.StringIO(text)), _LINES_LOOKED_AT))
    for separator in _SEPARATORS:
        for line in lines[:ROWS_BEFORE_HEADER]:
            cells = [tidy(cell).strip('"') for cell in line.split(separator, _LINES_LOOKED_AT)]
            if len(cells) > 1 and is_header(cells):
                return separator
    if any("\t" in line.strip() for line in lines):
        return "\t"
    return max(_SEPARATORS, key=lambda separator: _evidence(separator, lines))


def _evidence(separator: str, lines: list[str]) -> tuple[int, int]:
    """How many lines it separates, and in how many of them it cannot be punctuation."""
    # Lines above the first that holds it may be titles.
    counts = [line.count(separator) for line in dropwhile(lambda s: separator not in s, lines)]
    holding = sum(map(bool, counts))
    certain = sum(_separates(separator, line) for line in lines)
    # Plain text has commas too, but not in nearly every line, and not equally many.
    is_regular = holding >= 0.8 * len(counts) if certain else len(set(counts)) == 1
    return (holding, certain) if is_regular else (0, 0)


def _separates(separator: str, line: str) -> bool:
    """Whether it divides cells here. A comma before a space or the line's end is punctuation."""
    after = r"\S" if separator in ",;" else ""
    return re.search(re.escape(separator) + after, line) is not None


def _csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    is_quoted = separator != "\t" or _is_quoted_by_a_program(text)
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
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        problem = InputError(
            "The row cannot be read (%(reason)s). Look for a quotation mark that is not closed,"
            " or a very long cell.",
            reason=error,
        )
        raise Unreadable(line, problem) from error


def _holds_rows(cell: str, separator: str) -> bool:
    """Two stray quotation marks make one cell of all the rows between them."""
    lines = cell.split("\n")[:-1]
    return len(lines) > 1 and all(_separates(separator, line) for line in lines)


def _is_quoted_by_a_program(text: str) -> bool:
    """In TSV a `"` is usually text. It is quoting if a program would quote just those cells."""
    if '"' not in text:
        return False
    cells = _TSV_CELL.findall(text)
    quoted = [inside for inside, _ in cells if inside]
    bare = [cell for _, cell in cells if cell]
    # R and LibreOffice quote all text.
    return all(map(_NOT_TEXT.fullmatch, bare)) or any(
        all(map(habit.search, quoted)) and not any(map(habit.search, bare))
        for habit in _QUOTING_HABITS
    )
