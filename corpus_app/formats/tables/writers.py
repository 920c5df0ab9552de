"""Writing sentence pairs as a table, in TSV or xlsx."""

from collections.abc import Iterable, Iterator, Sequence

from corpus_app.formats import pharaoh, spreadsheets
from corpus_app.formats.records import Heading, Record
from corpus_app.formats.tables import export_columns
from corpus_app.formats.tables.columns import distinct_names


def write_tsv(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    return spreadsheets.write_tsv(_rows(records, heading))


def write_xlsx(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    return spreadsheets.write_xlsx(_rows(records, heading))


def _rows(records: Iterable[Record], heading: Heading) -> Iterator[Sequence[spreadsheets.Cell]]:
    header = [*heading.languages, "links", "reading", "document", "paragraph"]
    last = [*[export_columns.PROPOSED_READING] * heading.has_proposals, *export_columns.NAMES]
    last += map(export_columns.as_written, heading.languages)
    names = distinct_names([*header, *heading.other_columns, *last])
    yield [*header, *names[len(header) : -len(last)], *last]
    for record in records:
        others = record.other_columns or {}
        yield [
            *pharaoh.token_cells(record),
            record.reading,
            record.origin.title if record.origin else "",
            record.paragraph,
            *(others.get(name, "") for name in heading.other_columns),
            *[record.proposed_reading] * heading.has_proposals,
            *export_columns.cells_of(record),
            *record.texts(),
        ]
