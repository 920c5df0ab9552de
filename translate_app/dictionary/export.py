"""The dictionary as files to download."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from corpus_app.db.bulk import batches
from corpus_app.formats import spreadsheets
from corpus_app.models import Corpus
from translate_app.dictionary.counting import catch_up
from translate_app.dictionary.notes import hidden_phrases
from translate_app.dictionary.table import HEADER, Dictionary, Row
from translate_app.models import Entry


def rows(corpus: Corpus, side: int) -> Iterator[Row]:
    catch_up(corpus)
    counts, headwords = {}, {}
    entries = Entry.objects.filter(corpus=corpus, count__gt=0)
    for key, spelling, translations in entries.filter(side=side).values_list(
        "key", "spelling", "translations"
    ):
        counts[key], headwords[key] = dict(translations), spelling
    others = dict(entries.filter(side=1 - side).values_list("key", "spelling"))
    yield from Dictionary(counts, headwords, others).without(*hidden_phrases(corpus, side)).rows()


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
