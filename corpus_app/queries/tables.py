"""A query's results as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User

from corpus_app.formats.spreadsheets import Cell
from corpus_app.models import Corpus, SentencePair
from corpus_app.queries.codes import codes_of, with_codes
from corpus_app.queries.results import CountedList, Results
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import spaced

MOST_ROWS = 100_000
_ROWS_AT_A_TIME = 1000

Rows = Iterator[Sequence[Cell]]


def check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            "A download may have %(limit)s rows. Narrow the query, or draw a sample.",
            limit=f"{MOST_ROWS:,}",
        )


def hit_rows(results: Results, user: User) -> Rows:
    corpus, hits = results.corpus, results.in_order(len(results))
    documents = corpus.documents.shown().in_bulk()
    columns = corpus.documents.shown().column_names()
    names = "id document left hit right reading tags linked translation reviewed code"
    yield [*names.split(), *columns]
    for start in range(0, len(results), _ROWS_AT_A_TIME):
        lines = list(map(results.line, *hits.where(slice(start, start + _ROWS_AT_A_TIME))))
        pairs = SentencePair.objects.only("imported_id", "other_columns")
        by_id = pairs.in_bulk({line.pair for line in lines})
        for line, _, _, code in with_codes(user, results.query.side, lines):
            if (pair := by_id.get(line.pair)) and line.document in documents:
                yield [
                    *(corpus.lasting_id(pair.pk, pair.imported_id), documents[line.document].title),
                    *map(" ".join, (line.left, line.words, line.right)),
                    *(" ".join(own).strip() for own in (line.readings, line.tags)),
                    *map(" ".join, (line.linked_words, line.translated_words)),
                    *("yes" if line.is_reviewed else "no", code),
                    *((pair.other_columns or {}).get(name, "") for name in columns),
                ]


def counted_rows(items: CountedList, score_name: str) -> Rows:
    yield ["word", "reading", "tag", "count", score_name]
    for start in range(0, len(items), _ROWS_AT_A_TIME):
        yield from items[start : start + _ROWS_AT_A_TIME]


def code_rows(corpus: Corpus, user: User) -> Rows:
    """All of a person's codes, even those whose hit has since been edited away."""
    yield ["id", "language", "hit", "occurrence", "code", *corpus.languages]
    for own in codes_of(corpus, user).select_related("pair").order_by("pair__position", "pk"):
        yield [
            *(corpus.lasting_id(own.pair_id, own.pair.imported_id), corpus.languages[own.side]),
            own.text,
            own.occurrence + 1,
            own.code,
            *map(spaced, own.pair.work[:2]),
        ]
