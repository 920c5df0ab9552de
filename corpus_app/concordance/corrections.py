"""Making one correction in any number of pairs, and undoing it.

Both go in steps of a hundred pairs: the first in the request, and the others as background
jobs. Each pair is written in a transaction of its own, along with the row that records it. So
annotators are never kept waiting, and a step that is run again after a crash repeats nothing.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task
from filelock import Timeout

from corpus_app.concordance.preview import PairCorrection, Seen, Unseen, corrected
from corpus_app.concordance.search import Search
from corpus_app.db.bulk import short_transaction
from corpus_app.models import BulkCorrection, CorrectedPair, Document, Revision, SentencePair
from corpus_app.models.corrections import CorrectionOutcome, CorrectionStage
from corpus_app.pairs import actions
from corpus_app.pairs.revisions import same_work
from corpus_app.text.corrections import Correction, Kind
from corpus_app.text.errors import InputError
from corpus_app.worker import queues
from corpus_app.worker.locks import lock

# A few seconds' work. Imports and releases get their turn between two steps.
PAIRS_A_STEP = 100
STANDING = CorrectionOutcome.CORRECTED, CorrectionOutcome.KEPT
# Marks the revisions that corrections and their undoing write.
_REQUEST = "bulk-"


@dataclass
class _Correcting:
    """What a correction has yet to do. It is stored as the record's `plan`."""

    # The fields of `Seen`, for each ticked pair of the preview.
    seen: list[Sequence[int]]
    # The fields of `Unseen`, and of the `Search` that finds those pairs.
    unseen: Sequence[int] | None
    opposite: str
    state: str
    document_id: int | None
    any_spelling: bool
    confirm: bool


@dataclass
class _Undoing:
    author_id: int
    after_row_id: int = 0


def apply(
    search: Search,
    correction: Correction,
    author: User,
    *,
    request_id: str,
    seen: Sequence[Seen],
    unseen: Unseen | None,
    confirm: bool,
) -> BulkCorrection:
    """A request that is sent again gets the same record, and changes nothing more.

    With `confirm`, the author vouches for the pairs that were reviewed, and for no others.
    """
    filters = search.opposite, search.state, search.document_id
    plan = _Correcting(list(seen), unseen, *filters, correction.any_spelling, confirm)
    with transaction.atomic():
        record, is_new = search.corpus.corrections.get_or_create(
            request_id=request_id,
            defaults={
                "author": author,
                "query": correction.query,
                "side": correction.side,
                "kind": correction.kind,
                "text": correction.text,
                "stage": CorrectionStage.CORRECTING,
                "plan": asdict(plan),
            },
        )
        if is_new:
            continue_correction.enqueue(record.pk)
    if is_new:
        _take_first_step(record.pk)
    return record


def undo(record: BulkCorrection, author: User) -> None:
    """A correction that is still being made stops after its present step."""
    with transaction.atomic():
        BulkCorrection.objects.filter(pk=record.pk).update(
            stage=CorrectionStage.UNDOING, plan=asdict(_Undoing(author.pk))
        )
        continue_correction.enqueue(record.pk)
    _take_first_step(record.pk)


def outcomes(record: BulkCorrection) -> QuerySet[CorrectedPair]:
    """Without those of a deleted document, whose rows last until it is erased."""
    return record.pairs.exclude(pair__document__in=Document.objects.hidden())


def undoable(record: BulkCorrection) -> QuerySet[CorrectedPair]:
    return record.pairs.filter(outcome__in=STANDING)


@task(queue_name=queues.FILES)
def continue_correction(record_id: int) -> None:
    try:
        has_more = _take_step(record_id, wait=True)
    except Exception:
        busy = BulkCorrection.objects.filter(pk=record_id, plan__isnull=False)
        busy.update(stage=CorrectionStage.FAILED, plan=None)
        raise
    if has_more:
        continue_correction.enqueue(record_id)


def _take_first_step(record_id: int) -> None:
    """So that a small correction is done when its page opens. The job may have begun already."""
    with contextlib.suppress(Timeout):
        _take_step(record_id, wait=False)


def _take_step(record_id: int, *, wait: bool) -> bool:
    """Says whether there is more to do."""
    with lock(f"job-correction-{record_id}", wait=wait):
        record = BulkCorrection.objects.filter(pk=record_id).first()
        if record is None or record.plan is None:
            return False
        left: _Correcting | _Undoing | None
        if record.stage == CorrectionStage.CORRECTING:
            left = _correct_some(record, _Correcting(**record.plan))
        else:
            left = _undo_some(record, _Undoing(**record.plan))
        # An undo that was asked for meanwhile has its own plan, which must stay.
        same_stage = BulkCorrection.objects.filter(pk=record_id, stage=record.stage)
        if left:
            same_stage.update(plan=asdict(left))
        else:
            same_stage.update(plan=None, stage=CorrectionStage.DONE)
        return left is not None


def _correct_some(record: BulkCorrection, plan: _Correcting) -> _Correcting | None:
    correction = Correction(
        record.query, record.side, Kind(record.kind), record.text, plan.any_spelling
    )
    pairs = SentencePair.objects.of(record.corpus)
    if plan.seen:
        shown = {row[0]: Seen(*row) for row in plan.seen[:PAIRS_A_STEP]}
        plan.seen = plan.seen[PAIRS_A_STEP:]
        for change in _still_to_do(record, correction, list(pairs.filter(pk__in=shown))):
            _write(record, change, plan, is_stale=change.seen != shown[change.pair.pk])
    elif plan.unseen:
        unseen = Unseen(*plan.unseen)
        filters = plan.opposite, plan.state, plan.document_id
        found = Search(record.corpus, record.query, record.side, *filters).among(pairs)
        found = found.filter(position__gt=unseen.after_position, pk__lte=unseen.last_pair_id)
        batch = list(found[:PAIRS_A_STEP])
        plan.unseen = unseen._replace(after_position=batch[-1].position) if batch else None
        later = Revision.objects.filter(pair__in=batch, pk__gt=unseen.last_revision_id)
        revised = set(later.values_list("pair", flat=True))
        for change in _still_to_do(record, correction, batch):
            if not change.is_needless:
                _write(record, change, plan, is_stale=change.pair.pk in revised)
    return plan if plan.seen or plan.unseen else None


def _still_to_do(
    record: BulkCorrection, correction: Correction, pairs: list[SentencePair]
) -> list[PairCorrection]:
    done = set(record.pairs.filter(pair__in=pairs).values_list("pair", flat=True))
    return corrected(record.corpus, correction, [pair for pair in pairs if pair.pk not in done])


def _write(
    record: BulkCorrection, change: PairCorrection, plan: _Correcting, *, is_stale: bool
) -> None:
    pair = change.pair
    outcome = CorrectionOutcome.STALE if is_stale else change.hindrance
    with short_transaction():
        if outcome is None:
            store = actions.confirm if plan.confirm and change.needs_confirming else actions.save
            write = actions.Write(record.author, pair.pk, pair.version, f"{_REQUEST}{record.pk}")
            outcome = CorrectionOutcome.STALE
            with contextlib.suppress(actions.StaleVersion, InputError):
                if store(write, change.after).version > pair.version:
                    outcome = CorrectionOutcome.CORRECTED
        # Its document may have been erased since the pair was read.
        if outcome == CorrectionOutcome.CORRECTED or SentencePair.objects.filter(pk=pair.pk):
            record.pairs.create(
                pair=pair, outcome=outcome, version=pair.version, annotator_id=pair.annotator_id
            )


def _undo_some(record: BulkCorrection, plan: _Undoing) -> _Undoing | None:
    author = User.objects.get(pk=plan.author_id)
    waiting = undoable(record).filter(pk__gt=plan.after_row_id).order_by("pk")
    rows = list(waiting.select_related("pair")[:PAIRS_A_STEP])
    for row in rows:
        with short_transaction():
            record.pairs.filter(pk=row.pk).update(outcome=_put_back(row, author))
    return _Undoing(author.pk, rows[-1].pk) if len(rows) == PAIRS_A_STEP else None


def _put_back(row: CorrectedPair, author: User) -> CorrectionOutcome:
    """Later corrections that were themselves undone do not count as a change."""
    pair = row.pair
    since = list(pair.revisions.filter(version__gt=row.version).order_by("version"))
    if not since or not all(revision.request_id.startswith(_REQUEST) for revision in since):
        return CorrectionOutcome.KEPT
    if pair.state != since[0].state or not same_work(pair.work, since[0].work):
        return CorrectionOutcome.KEPT
    write = actions.Write(author, pair.pk, pair.version, f"{_REQUEST}undo-{row.correction_id}")
    try:
        actions.put_back(write, row.version, row.annotator_id)
    except (actions.StaleVersion, InputError):
        return CorrectionOutcome.KEPT
    return CorrectionOutcome.UNDONE
