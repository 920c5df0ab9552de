"""Reading a table's rows as sentence pairs. TMX and line-parallel files are read as tables too."""

import unicodedata

from corpus_app.formats import pharaoh
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.records import (
    Contents,
    Layout,
    Origin,
    Record,
    Remark,
    checked_id,
    counted,
)
from corpus_app.formats.tables import export_columns, tokens
from corpus_app.formats.tables.columns import distinct_names
from corpus_app.formats.tables.grid import Grid
from corpus_app.formats.tables.layout import lay_out, with_header
from corpus_app.text.errors import InputError, Message

# What a spreadsheet shows, and saves, for a formula that failed.
_ERROR_VALUES = {
    *("#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!"),
    *("#SPILL!", "#CALC!", "#ERROR!"),
}


def read(grid: Grid, languages: tuple[str, str], options: ReadOptions) -> Contents:
    grid = with_header(grid, options)
    contents = lay_out(grid, languages, options)
    if contents.problems or contents.layout is None:
        return contents
    reader = _RowReader(contents.layout, languages, options, grid.fills_down)
    for line, cells in grid.rows:
        try:
            if record := reader.take(line, cells):
                contents.records.append(record)
        except InputError as problem:
            contents.problems.append(Remark(line, problem))
    reader.mark_withheld(contents.records)
    (contents.notes if contents.records else contents.problems).extend(reader.remarks())
    return contents


class _RowReader:
    def __init__(
        self, layout: Layout, languages: tuple[str, str], options: ReadOptions, fills_down: bool
    ) -> None:
        self._names = layout.names
        self._is_word_list = layout.is_word_list
        self._columns = export_columns.positions_in(layout.names, languages) | layout.columns
        self._written = [export_columns.as_written(language) for language in languages]
        self._rows_are_paragraphs = options.rows_are_paragraphs
        self._fills_down = fills_down
        self._others = {
            index: name
            for index, name in enumerate(distinct_names(layout.names))
            if index not in self._columns.values()
        }
        self._origin: Origin | None = None
        self._withheld: set[Origin | None] = set()
        self._paragraph_name = ""
        self._paragraph = 0
        # The lines that the report will name.
        self._one_sided: list[int] = []
        self._with_errors: list[int] = []
        self._edited: list[int] = []
        self._proposed: list[int] = []

    def take(self, line: int, cells: list[str]) -> Record | None:
        """None for a row that is left out."""
        if self._repeats_the_header(cells):
            return None
        self._follow_document(cells)
        self._follow_paragraph(cells)
        source, target = self._cell(cells, "source"), self._cell(cells, "target")
        spaced_by, links = self._cell(cells, export_columns.SPACED_BY), self._cell(cells, "links")
        if source in _ERROR_VALUES or target in _ERROR_VALUES:
            self._with_errors.append(line)
            return None
        # An export has pairs with an empty side on purpose.
        if not ((source and (target or self._is_word_list)) or (spaced_by and (source or target))):
            self._one_sided.append(line)
            return None
        record = Record([source], [target], None, self._paragraph, line, origin=self._origin)
        record.reading = self._cell(cells, "reading")
        if self._cell(cells, export_columns.PROPOSED_READING):
            self._proposed.append(line)
        if self._others:
            record.other_columns = {name: cells[i] for i, name in self._others.items() if cells[i]}
        if links or spaced_by:
            # The tokens are the phrases, so nothing may cut them again.
            record.source, record.target = source.split(), target.split()
        else:
            record.is_raw, record.is_uncut = True, self._rows_are_paragraphs
        if links:
            record.links = pharaoh.parse_links(links, len(record.source), len(record.target))
        if spaced_by:
            record.spacing = export_columns.spacing_in(spaced_by)
            self._restore_spaces(record, self._cell(cells, export_columns.SPACED_PHRASES))
            record.keep_written(*(self._cell(cells, name) for name in self._written))
        record.lasting_id = checked_id(self._cell(cells, export_columns.PAIR_ID))
        return record

    def mark_withheld(self, records: list[Record]) -> None:
        """One row that may not be published is enough to withhold its whole document."""
        for record in records:
            if record.origin in self._withheld:
                record.origin = (record.origin or Origin(""))._replace(is_publishable=False)

    def remarks(self) -> list[Remark]:
        messages = [
            Message(
                "Rows left out because one side is empty: %(count)s (line %(lines)s).",
                **counted(self._one_sided),
            ),
            Message(
                "Rows left out because one side is a spreadsheet's error, such as #N/A: %(count)s"
                " (line %(lines)s).",
                **counted(self._with_errors),
            ),
            Message(
                "Rows whose sentences no longer have all their “phrases with spaces”: %(count)s"
                " (line %(lines)s). The sentences were taken as they stand.",
                **counted(self._edited),
            ),
            Message(
                "Proposed readings left out: %(count)s (line %(lines)s). To keep one that you have"
                " checked, move it to the column “reading”.",
                **counted(self._proposed),
            ),
        ]
        return [Remark(0, message) for message in messages if message.values["count"]]

    def _repeats_the_header(self, cells: list[str]) -> bool:
        """As in files that were joined. Also pads the row to the header's width."""
        if any(cells[len(self._names) :]):
            raise InputError(
                "The row has more cells than the header. Take any tab out of its text, and put"
                " quotation marks around a cell that holds a comma or a semicolon."
            )
        cells += [""] * (len(self._names) - len(cells))
        if cells[: len(self._names)] == self._names:
            return True
        if sorted(cells[: len(self._names)]) == sorted(self._names):
            raise InputError(
                "The header comes again with its columns in another order. Import the part below"
                " it as a file of its own."
            )
        return False

    def _follow_document(self, cells: list[str]) -> None:
        origin = self._origin if self._fills_down else None
        if (title := self._cell(cells, "document")) and (not origin or origin.title != title):
            origin = Origin(title)
        if number := self._cell(cells, export_columns.DOCUMENT_NUMBER):
            origin = Origin(origin.title if origin else "", number=export_columns.number_in(number))
        if origin != self._origin:
            self._origin, self._paragraph_name = origin, ""
        flag = self._cell(cells, export_columns.IS_PUBLISHABLE)
        if flag and export_columns.is_withheld(flag):
            self._withheld.add(origin)

    def _follow_paragraph(self, cells: list[str]) -> None:
        # Folded, because an input method may type the same number as 1 and as １.
        name = unicodedata.normalize("NFKC", self._cell(cells, "paragraph"))
        if not name and self._fills_down:
            name = self._paragraph_name
        if not name or name != self._paragraph_name:
            self._paragraph, self._paragraph_name = self._paragraph + 1, name

    def _restore_spaces(self, record: Record, listed: str) -> None:
        phrases, is_whole = tokens.with_spaces_restored([*record.source, *record.target], listed)
        count = len(record.source)
        record.source, record.target = phrases[:count], phrases[count:]
        if not is_whole:
            self._edited.append(record.line)

    def _cell(self, cells: list[str], role: str) -> str:
        return cells[self._columns[role]] if role in self._columns else ""
