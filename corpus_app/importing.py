"""Importing files: everything is read and checked first, then stored whole or not at all."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import IO

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from corpus_app import spacing
from corpus_app.bulk import batches, insert_rows, short_transaction
from corpus_app.formats.files import read_file
from corpus_app.formats.phrasing import Spaces, cut_into_phrases
from corpus_app.formats.records import Record, Remark
from corpus_app.models import Corpus, Document, Paragraph, SentencePair, State
from corpus_app.models.documents import hidden_documents
from corpus_app.models.fields import links_text, phrases_text
from corpus_app.models.links import insert_links
from corpus_app.models.pairs import POSITION_STEP, positions_of
from corpus_app.retraining import retrain_soon
from corpus_app.text.pairs import Pair
from corpus_app.text.search import search_key

_PROBLEMS_SHOWN = 50
# No import runs this long, so a hidden document of this age was left by a crash.
_ABANDONED_AFTER = timedelta(hours=6)
_PAIR_COLUMNS = [
    *("corpus", "document", "paragraph", "position", "source", "target", "links", "state"),
    *("source_spacing", "target_spacing", "reading", "other_columns", "pairing_is_doubtful"),
    *("source_search", "target_search"),
]


@dataclass
class Upload:
    """A file that has been read, and is ready to store unless it has problems."""

    document: Document
    records: list[Record]
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_upload(
    corpus: Corpus,
    name: str,
    file: IO[bytes],
    spaces: Spaces | None = None,
    only_side: int | None = None,
) -> Upload:
    """Stores nothing, so the corpus need not be saved yet.

    With `only_side`, the file is plain text in that one language, to be translated.
    """
    contents = read_file(file, corpus.languages, only_side)
    # Taken before spacing, which changes as the corpus learns.
    content = json.dumps(
        [(record.source, record.target, record.links) for record in contents.records]
    )
    document = Document(title=name[:300], content_hash=hashlib.sha256(content.encode()).hexdigest())
    cut_into_phrases(contents, lambda *texts: spacing.spacer_for(corpus).space(*texts), spaces)
    return Upload(document, contents.records, _worded(contents.problems), _worded(contents.notes))


def store_upload(corpus: Corpus, upload: Upload, *, as_reviewed: bool = False) -> str:
    """Store an upload, and say what was stored."""
    document = upload.document
    if twin := corpus.documents.filter(content_hash=document.content_hash, is_hidden=False).first():
        return _already_here(twin)
    linked = sum(record.links is not None for record in upload.records)
    try:
        store_document(corpus, document, upload.records, lambda record: as_reviewed)
    except IntegrityError:
        # The same file, sent twice at once.
        return _already_here(
            corpus.documents.get(content_hash=document.content_hash, is_hidden=False)
        )
    count = len(upload.records)
    report = ngettext("Imported %(count)s pair.", "Imported %(count)s pairs.", count) % {
        "count": f"{count:,}"
    }
    if as_reviewed and not linked:
        report += " " + gettext("The file has no links, so none of them counts as reviewed.")
    elif as_reviewed:
        report += " " + gettext("Reviewed, with the file's links: %(count)s.") % {
            "count": f"{linked:,}"
        }
    elif linked:
        report += " " + gettext("Drafts, with the file's links: %(count)s.") % {
            "count": f"{linked:,}"
        }
    return report


def store_document(
    corpus: Corpus,
    document: Document,
    records: Sequence[Record],
    is_reviewed: Callable[[Record], bool],
) -> None:
    """Fill a hidden document in short transactions, then show it with one update."""
    hidden_documents().filter(created_at__lt=timezone.now() - _ABANDONED_AFTER).delete()
    document.corpus, document.is_hidden = corpus, True
    document.save()
    try:
        paragraph_ids = _store_paragraphs(document, records)
        for batch in batches(enumerate(records)):
            _store_pairs(document, batch, paragraph_ids, is_reviewed)
        document.is_hidden = False
        with transaction.atomic():
            document.save(update_fields=["is_hidden"])
    except BaseException:
        document.delete()
        raise
    retrain_soon(corpus.pk)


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
    is_reviewed: Callable[[Record], bool],
) -> None:
    rows = []
    reviewed = {}
    for index, record in batch:
        position = positions_of(document.pk)[0] + index * POSITION_STEP
        state = State.UNTRANSLATED if record.is_untranslated else State.UNREVIEWED
        if record.links is not None and is_reviewed(record):
            state = State.REVIEWED
            reviewed[position] = Pair(record.source, record.target, record.links)
        rows.append(
            (
                *(document.corpus_id, document.pk, paragraph_ids[record.paragraph], position),
                *(phrases_text(record.source), phrases_text(record.target)),
                links_text(record.links),
                state.value,
                *(record.spacing[0].value, record.spacing[1].value, record.reading),
                json.dumps(record.other_columns) if record.other_columns else None,
                record.pairing_is_doubtful,
                *(search_key(record.source, record.reading), search_key(record.target)),
            )
        )
    with short_transaction():
        insert_rows(SentencePair, _PAIR_COLUMNS, rows)
        if reviewed:
            stored = document.pairs.reviewed().filter(position__gte=min(reviewed))
            pairs = [
                (pk, reviewed[position]) for pk, position in stored.values_list("pk", "position")
            ]
            insert_links(document.corpus_id, document.pk, pairs)


def _already_here(document: Document) -> str:
    return gettext("Nothing was imported: the corpus already has these pairs, as “%(title)s”.") % {
        "title": document.title
    }


def _worded(remarks: list[Remark]) -> list[str]:
    in_order = sorted(remarks, key=lambda remark: remark.line)
    lines = [remark.worded(gettext) for remark in in_order[:_PROBLEMS_SHOWN]]
    if more := len(remarks) - len(lines):
        lines.append(gettext("… and %(count)s more.") % {"count": more})
    return lines
