"""Storing an upload that has been read: its documents, paragraphs, pairs and links."""

import json
from collections import Counter
from collections.abc import Callable, Sequence

from django.db import IntegrityError
from django.utils.translation import gettext, ngettext

from corpus_app.db.bulk import batches, insert_rows, short_transaction
from corpus_app.documents.deletion import erase
from corpus_app.formats.records import Record
from corpus_app.imports.filling import Filler
from corpus_app.imports.read import (
    ImportOptions,
    NewDocument,
    Upload,
    drop_repeats,
    may_be_definition,
)
from corpus_app.models import Corpus, Document, Paragraph, ReferencePair, SentencePair, State
from corpus_app.models.fields import links_text, phrases_text
from corpus_app.models.links import insert_links, link_rows
from corpus_app.models.pairs import POSITION_STEP, positions_of
from corpus_app.text.pairs import Pair
from corpus_app.text.search import search_key
from corpus_app.training.schedule import retrain_soon

# Few enough to hold the database's write lock for only milliseconds.
_PAIRS_AT_A_TIME = 250
_LINKS_AT_A_TIME = 2000
# Links are sorted by phrase before they are inserted, which suits their index by phrase. Doing so
# for only this many pairs at a time keeps the writes to their index by pair close together too.
_PAIRS_A_STRETCH = 20_000
_PAIR_COLUMNS = [
    *("corpus", "document", "paragraph", "position", "source", "target", "links", "state"),
    *("source_spacing", "target_spacing", "reading", "other_columns", "pairing_is_doubtful"),
    *("source_search", "target_search"),
]
_REFERENCE_COLUMNS = [
    *("document", "source", "target", "links", "source_spacing", "target_spacing", "reading")
]

DOCUMENTS = Filler(lambda: Document.objects.hidden().filter(is_discarded=False), erase)


class Watcher:
    """Is told how storing goes. An exception from either method undoes the whole of it."""

    def stored(self, count: int) -> None:
        """Another `count` pairs are stored."""

    def showing(self) -> None:
        """Called in the transaction that shows the documents."""


def store_upload(corpus: Corpus, upload: Upload, watcher: Watcher | None = None) -> str:
    """Store an upload that has no problems, and say what was stored."""
    if not upload.documents:
        return gettext("Nothing was imported.")
    states: Counter[State] = Counter()

    def counted_state(record: Record) -> State:
        states[state := _state(upload.options, record)] += 1
        return state

    try:
        store_documents(corpus, upload.documents, counted_state, watcher)
    except IntegrityError:
        # The same file, sent twice at once.
        count = len(upload.documents)
        drop_repeats(corpus, upload)
        if len(upload.documents) == count:
            raise
        return gettext("Nothing was imported.")
    if upload.documents[0].document.is_reference:
        count = sum(new.document.reference_size for new in upload.documents)
        return gettext("Pairs imported as reference text: %(count)s.") % {"count": f"{count:,}"}
    return " ".join(_report(upload, states))


def store_documents(
    corpus: Corpus,
    new: Sequence[NewDocument],
    state_of: Callable[[Record], State],
    watcher: Watcher | None = None,
) -> None:
    watcher = watcher or Watcher()
    for document, records in new:
        names = (name for record in records for name in record.other_columns or ())
        document.corpus, document.column_names = corpus, list(dict.fromkeys(names))
    with DOCUMENTS.filling([document for document, _ in new], watcher.showing):
        for document, records in new:
            if document.is_reference:
                _store_reference(document, records, state_of, watcher)
                continue
            paragraph_ids = _store_paragraphs(document, records)
            for stretch in batches(enumerate(records), _PAIRS_A_STRETCH):
                for batch in batches(stretch, _PAIRS_AT_A_TIME):
                    _store_pairs(document, batch, paragraph_ids, state_of)
                    watcher.stored(len(batch))
                _store_links(document, first_index=stretch[0][0])
    retrain_soon(corpus.pk)


def _state(options: ImportOptions, record: Record) -> State:
    if record.is_untranslated:
        return State.UNTRANSLATED
    if options.as_reviewed and record.links is not None and not record.is_draft:
        return State.REVIEWED
    if options.exclude_definitions and may_be_definition(record):
        return State.DEFINITION
    return State.UNREVIEWED


def _report(upload: Upload, states: Counter[State]) -> list[str]:
    records = upload.records
    linked = sum(record.links is not None for record in records)
    count = len(records)
    counts = [
        (ngettext("Imported %(count)s pair.", "Imported %(count)s pairs.", count), count),
        (gettext("Documents: %(count)s."), len(upload.documents) if upload.documents[1:] else 0),
        (gettext("Reviewed, with the file's links: %(count)s."), states[State.REVIEWED]),
        (gettext("Drafts, with the file's links: %(count)s."), linked - states[State.REVIEWED]),
        (gettext("Excluded as definitions: %(count)s."), states[State.DEFINITION]),
    ]
    report = [text % {"count": f"{number:,}"} for text, number in counts if number]
    if upload.options.as_reviewed and not linked:
        report.append(gettext("The file has no links, so none of them counts as reviewed."))
    return report


def _store_reference(
    document: Document,
    records: Sequence[Record],
    state_of: Callable[[Record], State],
    watcher: Watcher,
) -> None:
    for batch in batches(records, _PAIRS_AT_A_TIME):
        rows = [
            (
                *(document.pk, phrases_text(record.source), phrases_text(record.target)),
                # Nobody will review a draft here, and it may be a model's own proposal.
                None if record.is_draft else links_text(record.links),
                *(record.spacing[0].value, record.spacing[1].value, record.reading),
            )
            for record in batch
            if state_of(record) != State.DEFINITION
        ]
        with short_transaction():
            insert_rows(ReferencePair, _REFERENCE_COLUMNS, rows)
        document.reference_size += len(rows)
        watcher.stored(len(batch))
    document.save(update_fields=["reference_size"])


def _store_paragraphs(document: Document, records: Sequence[Record]) -> dict[int, int]:
    """The new paragraphs' ids, under the values that the records know them by."""
    keys = list(dict.fromkeys(record.paragraph for record in records))
    for numbers in batches(range(1, len(keys) + 1), 2000):
        with short_transaction():
            insert_rows(Paragraph, ["document", "number"], [(document.pk, n) for n in numbers])
    ids = document.paragraphs.order_by("number").values_list("pk", flat=True)
    return dict(zip(keys, ids, strict=True))


def _store_pairs(
    document: Document,
    batch: list[tuple[int, Record]],
    paragraph_ids: dict[int, int],
    state_of: Callable[[Record], State],
) -> None:
    first, second = document.corpus.profiles
    rows = [
        (
            *(document.corpus_id, document.pk, paragraph_ids[record.paragraph]),
            _position(document, index),
            *(phrases_text(record.source), phrases_text(record.target), links_text(record.links)),
            state_of(record).value,
            *(record.spacing[0].value, record.spacing[1].value, record.reading),
            json.dumps(record.other_columns) if record.other_columns else None,
            record.pairing_is_doubtful,
            *(search_key(record.source, first, record.reading), search_key(record.target, second)),
        )
        for index, record in batch
    ]
    with short_transaction():
        insert_rows(SentencePair, _PAIR_COLUMNS, rows)


def _store_links(document: Document, first_index: int) -> None:
    """In the order of their keys, so that a transaction rewrites few pages of the indexes."""
    reviewed = document.pairs.reviewed().filter(position__gte=_position(document, first_index))
    pairs = reviewed.values_list("pk", "source", "target", "links")
    rows = sorted(
        row
        for pk, source, target, links in pairs
        for row in link_rows(pk, Pair(source, target, links or ()), document.corpus.profiles)
    )
    for batch in batches(rows, _LINKS_AT_A_TIME):
        with short_transaction():
            insert_links(document.corpus_id, document.pk, batch)


def _position(document: Document, index: int) -> int:
    return positions_of(document.pk)[0] + index * POSITION_STEP
