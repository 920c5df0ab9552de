"""Tables as sentence pairs. TMX and line-parallel files are read as tables too."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from corpus_app.formats import pharaoh, spreadsheets
from corpus_app.formats.grid import Grid
from corpus_app.formats.layout import lay_out, with_header
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.records import Contents, Heading, Layout, Origin, Record, Remark
from corpus_app.text.errors import InputError, Message

_LINES_NAMED = 10


def read(grid: Grid, languages: tuple[str, str], options: ReadOptions) -> Contents:
    grid = with_header(grid, options)
    contents = lay_out(grid, languages, options)
    if contents.problems or contents.layout is None:
        return contents
    reader = _Reader(contents.layout, options)
    one_sided = []
    for line, cells in grid.rows:
        try:
            if record := reader.take(line, cells):
                if record.source[0] and record.target[0]:
                    contents.records.append(reader.finished(record, cells))
                else:
                    one_sided.append(line)
        except InputError as problem:
            contents.problems.append(Remark(line, problem))
    if one_sided:
        note = Message(
            "Rows left out because one side is empty: %(count)s (line %(lines)s).",
            count=len(one_sided),
            lines=", ".join(map(str, one_sided[:_LINES_NAMED]))
            + (", …" if one_sided[_LINES_NAMED:] else ""),
        )
        (contents.notes if contents.records else contents.problems).append(Remark(0, note))
    return contents


def write_tsv(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    return spreadsheets.write_tsv(_rows(records, heading))


def write_xlsx(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    return spreadsheets.write_xlsx(_rows(records, heading))


def _rows(records: Iterable[Record], heading: Heading) -> Iterator[Sequence[spreadsheets.Cell]]:
    header = [*heading.languages, "links", "reading", "document", "paragraph"]
    yield _distinct([*header, *heading.other_columns], keep=len(header))
    for record in records:
        others = record.other_columns or {}
        yield [
            *pharaoh.token_cells(record),
            record.reading,
            record.origin.title if record.origin else "",
            record.paragraph,
            *(others.get(name, "") for name in heading.other_columns),
        ]


def _distinct(names: Sequence[str], keep: int = 0) -> list[str]:
    """Empty and repeated names get their column's number, except for the first `keep`."""
    return [
        name
        if index < keep or (name and names.count(name) == 1)
        else f"{name} ({index + 1})".strip()
        for index, name in enumerate(names)
    ]


class _Reader:
    def __init__(self, layout: Layout, options: ReadOptions) -> None:
        self._names = layout.names
        self._columns = layout.columns
        self._rows_are_paragraphs = options.rows_are_paragraphs
        self._others = {
            index: name
            for index, name in enumerate(_distinct(layout.names))
            if index not in layout.columns.values()
        }
        # An empty cell goes with the one above it, which is how merged cells are saved.
        self._origin: Origin | None = None
        self._paragraph_name = ""
        self._paragraph = 0

    def take(self, line: int, cells: list[str]) -> Record | None:
        """None for a repeat of the header, as in files that were joined."""
        if any(cells[len(self._names) :]):
            raise InputError(
                "The row has more cells than the header. Take any tab out of its text, and put"
                " quotation marks around a cell that holds a comma or a semicolon."
            )
        cells += [""] * (len(self._names) - len(cells))
        if cells[: len(self._names)] == self._names:
            return None
        if sorted(cells[: len(self._names)]) == sorted(self._names):
            raise InputError(
                "The header comes again with its columns in another order. Import the part below"
                " it as a file of its own."
            )
        if (title := self._cell(cells, "document")) and Origin(title) != self._origin:
            self._origin, self._paragraph_name = Origin(title), ""
        # Folded, because an input method may type the same number as 1 and as １.
        name = unicodedata.normalize("NFKC", self._cell(cells, "paragraph")) or self._paragraph_name
        if not name or name != self._paragraph_name:
            self._paragraph, self._paragraph_name = self._paragraph + 1, name
        source, target = self._cell(cells, "source"), self._cell(cells, "target")
        return Record([source], [target], None, self._paragraph, line, origin=self._origin)

    def finished(self, record: Record, cells: list[str]) -> Record:
        record.reading = self._cell(cells, "reading")
        if self._others:
            record.other_columns = {name: cells[i] for i, name in self._others.items() if cells[i]}
        if links := self._cell(cells, "links"):
            # Links count the tokens as they stand, so nothing may cut them again.
            record.source, record.target = record.source[0].split(), record.target[0].split()
            record.links = pharaoh.parse_links(links, len(record.source), len(record.target))
        else:
            record.is_raw, record.is_uncut = True, self._rows_are_paragraphs
        return record

    def _cell(self, cells: list[str], role: str) -> str:
        return cells[self._columns[role]] if role in self._columns else ""
