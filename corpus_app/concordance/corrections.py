"""Making one correction in many pairs: the preview, the writes and the undo.

Each pair is a transaction of its own, so annotators are never kept waiting, and whatever was
written before a crash can be undone.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus_app.db.bulk import batches, short_transaction
from corpus_app.models import (
    BulkCorrection,
    Corpus,
    CorrectedPair,
    Outcome,
    PairQuerySet,
    SentencePair,
    State,
)
from corpus_app.pairs import actions, review
from corpus_app.pairs.proposals import linked
from corpus_app.pairs.revisions import same_work
from corpus_app.text.corrections import Correction, Kind
from corpus_app.text.edits import keeps_links_true
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair

# As many as a person can look through, and a request can write in a few seconds.
MAX_PAIRS = 500
STANDING = Outcome.CORRECTED, Outcome.KEPT
# Marks the revisions that corrections and their undoing write.
_REQUEST = "bulk-"


class Seen(NamedTuple):
    """What a preview showed of one pair. The pair is written only if all of it still holds."""

    pair_id: int
    version: int
    # Of the result: automatic spacing and proposals change without a new version.
    checksum: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Change(NamedTuple):
    pair: SentencePair
    before: Pair
    after: Pair

    @property
    def seen(self) -> Seen:
        return Seen(self.pair.pk, self.pair.version, zlib.crc32(json.dumps(self.after).encode()))

    @property
    def hindrance(self) -> Outcome | None:
        if self.pair.is_blind or review.goes_to_two(self.pair):
            return Outcome.BLIND
        if self.pair.state == State.UNTRANSLATED:
            return Outcome.UNTRANSLATED
        try:
            check_pair(self.after)
        except InputError:
            return Outcome.UNFIT
        return None if self.after.source and self.after.target else Outcome.UNFIT

    @property
    def needs_confirming(self) -> bool:
        """Whether merely saving the change would cost the pair its review."""
        return self.pair.state == State.REVIEWED and not keeps_links_true(self.before, self.after)


@dataclass
class Preview:
    changes: list[Change] = field(default_factory=list)
    left_out: list[Change] = field(default_factory=list)
    unchanged: int = 0
    # Whether there are more changes than one correction takes.
    is_cut_short: bool = False

    @property
    def needs_confirming(self) -> bool:
        return any(change.needs_confirming for change in self.changes)


def preview(corpus: Corpus, correction: Correction, pairs: PairQuerySet) -> Preview:
    found = Preview()
    for batch in batches(pairs.iterator()):
        for change in _changes(corpus, correction, batch):
            if same_work(change.before, change.after):
                found.unchanged += 1
            elif change.hindrance:
                if len(found.left_out) < MAX_PAIRS:
                    found.left_out.append(change)
            elif len(found.changes) < MAX_PAIRS:
                found.changes.append(change)
            else:
                found.is_cut_short = True
                return found
    return found


def apply(
    corpus: Corpus, author: User, correction: Correction, seen: Iterable[Seen], *, confirm: bool
) -> BulkCorrection:
    """With `confirm`, the author vouches for the pairs that were reviewed, and for no others."""
    shown = {row.pair_id: row for row in seen}
    pairs = list(SentencePair.objects.of(corpus).filter(pk__in=shown))
    record = corpus.corrections.create(
        author=author,
        query=correction.query,
        side=correction.side,
        kind=correction.kind,
        text=correction.text,
    )
    for change in list(_changes(corpus, correction, pairs)):
        pair = change.pair
        row = CorrectedPair(
            correction=record, pair=pair, version=pair.version, annotator_id=pair.annotator_id
        )
        write = actions.Write(author, pair.pk, pair.version, f"{_REQUEST}{record.pk}")
        with short_transaction():
            is_as_shown = change.seen == shown[pair.pk]
            row.outcome = _write(write, change, confirm) if is_as_shown else Outcome.STALE
            row.save()
    return record


def undo(record: BulkCorrection, author: User) -> None:
    for pk in list(undoable(record).values_list("pk", flat=True)):
        with short_transaction():
            # Asked again under the lock, in case the request was sent twice.
            if row := undoable(record).select_for_update().filter(pk=pk).first():
                row.outcome = _put_back(row, author)
                row.save(update_fields=["outcome"])


def undoable(record: BulkCorrection) -> QuerySet[CorrectedPair]:
    return record.pairs.filter(outcome__in=STANDING)


def _changes(
    corpus: Corpus, correction: Correction, pairs: Sequence[SentencePair]
) -> Iterator[Change]:
    """A pair that has no links is saved with a proposal as its draft, as it is in the editor."""
    for pair in pairs:
        pair.corpus = corpus
    before = linked(corpus, [pair.stored for pair in pairs])
    after = [correction.made_in(work, corpus.profiles) for work in before]
    if correction.kind != Kind.LINK:
        # A proposal is made afresh for the corrected text.
        edited = [
            StoredPair(work.source, work.target, None if pair.links is None else work.links)
            for pair, work in zip(pairs, after, strict=True)
        ]
        after = linked(corpus, edited)
    return map(Change, pairs, before, after)


def _write(write: actions.Write, change: Change, confirm: bool) -> Outcome:
    if change.hindrance:
        return change.hindrance
    store = actions.confirm if confirm and change.needs_confirming else actions.save
    try:
        written = store(write, change.after)
    except actions.StaleVersion:
        return Outcome.STALE
    return Outcome.CORRECTED if written.version > write.version else Outcome.STALE


def _put_back(row: CorrectedPair, author: User) -> Outcome:
    """Later corrections that were themselves undone do not count as a change."""
    pair = row.pair
    own, *later = pair.revisions.filter(version__gt=row.version).order_by("version")
    if not all(revision.request_id.startswith(_REQUEST) for revision in later):
        return Outcome.KEPT
    if pair.state != own.state or not same_work(pair.work, own.work):
        return Outcome.KEPT
    write = actions.Write(author, pair.pk, pair.version, f"{_REQUEST}undo-{row.correction_id}")
    try:
        actions.put_back(write, row.version, row.annotator_id)
    except actions.StaleVersion:
        return Outcome.KEPT
    return Outcome.UNDONE
