"""The dictionary as a table with one row a translation, and the files that hold it."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from corpus_app.db.bulk import batches
from corpus_app.formats import spreadsheets
from corpus_app.models import Corpus
from corpus_app.text.pairs import entry_label
from translate_app.dictionary.counting import catch_up
from translate_app.models import Entry

HEADER = "source", "target", "count", "class", "probability"

Row = tuple[str, str, int, str, float]


def rows(corpus: Corpus, side: int) -> Iterator[Row]:
    """Commonest entries first. The probability is that of the translation, given the entry."""
    catch_up(corpus)
    entries = Entry.objects.filter(corpus=corpus, side=side, count__gt=0)
    found = entries.values_list("count", "key", "entry_class", "translations")
    # Sorted here, because databases disagree about the order of text.
    for total, key, entry_class, translations in sorted(found, key=lambda e: (-e[0], e[1])):
        for target, count in translations:
            yield entry_label(key), entry_label(target), count, entry_class, round(count / total, 4)


def plain_tsv(table: Iterable[Row]) -> Iterator[str]:
    """For programs: the text exactly as it is, which never holds a tab or a line break."""
    yield "\t".join(HEADER) + "\n"
    for batch in batches(table):
        yield "".join("\t".join(map(str, row)) + "\n" for row in batch)


def _spreadsheet_tsv(table: Iterable[Row]) -> Iterator[bytes]:
    return spreadsheets.write_tsv([HEADER, *table], for_excel=True)


def _xlsx(table: Iterable[Row]) -> Iterator[bytes]:
    return spreadsheets.write_xlsx([HEADER, *table])


def _json(table: Iterable[Row]) -> Iterator[bytes]:
    records = [dict(zip(HEADER, row, strict=True)) for row in table]
    yield json.dumps(records, ensure_ascii=False).encode()


class Download(NamedTuple):
    write: Callable[[Iterable[Row]], Iterator[bytes]]
    content_type: str


DOWNLOADS = {
    "xlsx": Download(_xlsx, spreadsheets.XLSX_TYPE),
    "tsv": Download(_spreadsheet_tsv, spreadsheets.TSV_TYPE),
    "json": Download(_json, "application/json"),
}
