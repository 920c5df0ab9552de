"""Storing an upload that has been read: its documents, paragraphs, pairs and links."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from django.db import IntegrityError
from django.utils.translation import gettext, ngettext

from corpus_app.db.bulk import batches, insert_rows, short_transaction
from corpus_app.documents.deletion import erase
from corpus_app.formats.records import Record
from corpus_app.imports.filling import Filler
from corpus_app.imports.pairs import position_of, store_pairs, store_paragraphs
from corpus_app.imports.read import (
    ImportOptions,
    NewDocument,
    Upload,
    drop_repeats,
    may_be_definition,
)
from corpus_app.imports.updates.apply import apply_update
from corpus_app.models import Corpus, Document, ReferencePair, State
from corpus_app.models.fields import links_text, phrases_text
from corpus_app.models.links import insert_links, link_rows
from corpus_app.text.pairs import Pair
from corpus_app.training.schedule import retrain_soon

# Few enough to hold the database's write lock for only milliseconds.
_PAIRS_AT_A_TIME = 250
_LINKS_AT_A_TIME = 2000
# Links are sorted by phrase before they are inserted, which suits their index by phrase. Doing so
# for only this many pairs at a time keeps the writes to their index by pair close together too.
_PAIRS_A_STRETCH = 20_000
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
    reports = [_store_new(corpus, upload, watcher)] if upload.documents else []
    for update, new in upload.updates:
        state_of, overwrite = partial(_state, upload.options), upload.options.overwrite
        done = apply_update(update.document, new, update.records, state_of, overwrite)
        reports += [gettext("“%(title)s” was updated.") % {"title": done.document}, done.summary()]
    return " ".join(reports) or gettext("Nothing was imported.")


def _store_new(corpus: Corpus, upload: Upload, watcher: Watcher | None) -> str:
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
            paragraph_ids = store_paragraphs(document, records)
            for stretch in batches(enumerate(records), _PAIRS_A_STRETCH):
                for batch in batches(stretch, _PAIRS_AT_A_TIME):
                    store_pairs(document, batch, paragraph_ids, state_of)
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


def _store_links(document: Document, first_index: int) -> None:
    """In the order of their keys, so that a transaction rewrites few pages of the indexes."""
    reviewed = document.pairs.reviewed().filter(position__gte=position_of(document, first_index))
    pairs = reviewed.values_list("pk", "source", "target", "links")
    rows = sorted(
        row
        for pk, source, target, links in pairs
        for row in link_rows(pk, Pair(source, target, links or ()), document.corpus.profiles)
    )
    for batch in batches(rows, _LINKS_AT_A_TIME):
        with short_transaction():
            insert_links(document.corpus_id, document.pk, batch)
