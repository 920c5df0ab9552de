"""Writing records into a document, as its paragraphs and pairs."""

import json
from collections.abc import Callable, Sequence

from corpus_app.db.bulk import batches, insert_rows, short_transaction
from corpus_app.formats.records import Record
from corpus_app.models import Document, Paragraph, SentencePair, State
from corpus_app.models.fields import links_text, phrases_text
from corpus_app.models.pairs import POSITION_STEP, positions_of
from corpus_app.text.search import search_key

_PAIR_COLUMNS = [
    *("corpus", "document", "paragraph", "position", "source", "target", "links", "state"),
    *("source_spacing", "target_spacing", "reading", "other_columns", "pairing_is_doubtful"),
    *("source_search", "target_search", "source_written", "target_written", "imported_id"),
    "tags",
]


def store_paragraphs(
    document: Document, records: Sequence[Record], last: int = 0
) -> dict[int, int]:
    """The new paragraphs' ids, under the values that the records know them by.

    `last` is the highest number among the document's paragraphs so far.
    """
    keys = list(dict.fromkeys(record.paragraph for record in records))
    for numbers in batches(range(last + 1, last + len(keys) + 1), 2000):
        with short_transaction():
            insert_rows(Paragraph, ["document", "number"], [(document.pk, n) for n in numbers])
    ids = (
        document.paragraphs.filter(number__gt=last).order_by("number").values_list("pk", flat=True)
    )
    return dict(zip(keys, ids, strict=True))


def store_pairs(
    document: Document,
    batch: list[tuple[int, Record]],
    paragraph_ids: dict[int, int],
    state_of: Callable[[Record], State],
) -> None:
    first, second = document.corpus.profiles
    rows = [
        (
            *(document.corpus_id, document.pk, paragraph_ids[record.paragraph]),
            position_of(document, index),
            *(phrases_text(record.source), phrases_text(record.target), links_text(record.links)),
            state_of(record).value,
            *(record.spacing[0].value, record.spacing[1].value, record.reading),
            json.dumps(record.other_columns) if record.other_columns else None,
            record.pairing_is_doubtful,
            *(search_key(record.source, first, record.reading), search_key(record.target, second)),
            *(*record.written, record.lasting_id, record.tags),
        )
        for index, record in batch
    ]
    with short_transaction():
        insert_rows(SentencePair, _PAIR_COLUMNS, rows)


def position_of(document: Document, index: int) -> int:
    return positions_of(document.pk)[0] + index * POSITION_STEP
