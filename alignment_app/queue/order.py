"""Which pairs a person gets next.

A person reserves a run of neighbouring pairs, so that they read on in one paragraph, and is
handed them one by one. No pair is handed to two people, until a claim lapses.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from alignment_app.models import Skip
from alignment_app.queue.assignments import has_pairs_left
from alignment_app.queue.claims import hand_out, has_lapsed, release, reserve, these
from alignment_app.queue.tasks import (
    ASSIGNED_TASKS,
    assignments_in,
    waiting_for,
    waits_for_holder,
    with_assignments,
)
from corpus_app.db.compiled import compiled
from corpus_app.models import Action, Corpus, PairQuerySet, Revision, SentencePair, State
from corpus_app.models.pairs import DOUBTFUL, POSITION_STEP, positions_of
from corpus_app.pairs.states import Task
from corpus_app.pairs.team import Teammate

RUN_LENGTH = 20
_LAST_POSITION = models.BigIntegerField.MAX_BIGINT


class Order(models.TextChoices):
    DOCUMENT = "document", _("In document order")
    DOUBTFUL = "doubtful", _("Most doubtful first")
    SUREST = "surest", _("Surest first")


@dataclass(frozen=True)
class Queue:
    corpus: Corpus
    user: User
    order: Order = Order.DOCUMENT
    document_id: int | None = None
    task: Task = Task.ALIGN
    # A person who reloads wants their pair back. A program that asks again wants another.
    repeats_claims: bool = True

    @transaction.atomic(savepoint=False)
    def next_pair(self, after: SentencePair | None = None) -> SentencePair | None:
        pairs = self._second_half(after) if after else []
        if pairs:
            reserve(pairs, self.user)
        elif self.order == Order.DOCUMENT:
            pairs = self._next_in_run(after) or self._reserve_run(after)
        else:
            pairs = self._find(1, None)
        return next(iter(self._take(pairs[:1])), None)

    @transaction.atomic
    def claim(self, count: int) -> list[SentencePair]:
        """Hand out several pairs at once, in the order in which they are best read."""
        return self._take(sorted(self._find(count, None), key=lambda pair: pair.position))

    def _second_half(self, first: SentencePair) -> list[SentencePair]:
        """What the person has just cut off a pair comes next, in whatever order they work."""
        if not first.version or self.task == Task.TRANSLATE:
            return []
        just_cut = Revision.objects.filter(
            pair=OuterRef("pk"), version=OuterRef("version"), action=Action.RECUT, author=self.user
        )
        # The parts of one imported pair lie within the room that it was given.
        room = first.position + 1, first.position | (POSITION_STEP - 1)
        parts = SentencePair.objects.of(self.corpus).unreviewed().filter(position__range=room)
        return _locked(parts.filter(Exists(just_cut), self._is_free(), ~self._is_skipped()), 1)

    def _next_in_run(self, after: SentencePair | None) -> list[SentencePair]:
        start, end = positions_of(self.document_id) if self.document_id else (0, _LAST_POSITION)
        start = max(start, after.position + 1) if after else start
        repeats, user = self.repeats_claims, self.user.pk
        first = _first_in_run(repeats, corpus=self.corpus.pk, user=user, start=start, end=end)
        # The usual case, which spares building the query for all that waits.
        if not first or waits_for_holder(first[0], self.task):
            return first
        return _locked(_in_run(self._waiting(), repeats, user, start), 1)

    def _reserve_run(self, after: SentencePair | None) -> list[SentencePair]:
        found = self._find(RUN_LENGTH, after)
        run = found[:1]
        for pair in found[1:]:
            if pair.document_id != run[0].document_id or pair.position < run[-1].position:
                break
            run.append(pair)
        own = SentencePair.objects.filter(claimed_by=self.user, corpus=self.corpus)
        left_over = own.filter(Q(is_in_run=True) | Q(is_handed_out=False))
        if old_run := _locked(left_over, 10 * RUN_LENGTH):
            release(these(old_run).filter(is_handed_out=False))
            # These may be open in another tab, so they stay claimed.
            these(old_run).update(is_in_run=None)
        reserve(run, self.user)
        return run

    def _find(self, count: int, after: SentencePair | None) -> list[SentencePair]:
        """The best pairs that are free, or failing that, some that are merely reserved."""
        waiting = self._waiting()
        free = waiting.filter(self._is_free())
        for pairs in self._in_turn(free.exclude(self._is_skipped()), after):
            if found := _locked(pairs, count):
                return found
        if skipped := _locked(free.filter(skips__user=self.user).order_by("skips__pk"), count):
            return skipped
        # This waits for locks, since someone may be reserving the last pairs at this moment.
        reserved = waiting.filter(has_lapsed() | Q(is_handed_out=False))
        last = list(reserved.select_for_update(of=["self"]).reverse()[: 2 * count])
        # The later half, so that both people read on in order.
        return last[: (len(last) + 1) // 2][::-1]

    def _in_turn(self, free: PairQuerySet, after: SentencePair | None) -> Iterator[PairQuerySet]:
        if self.task == Task.ALIGN:
            # First, so that agreement is known while the work goes on.
            yield free.filter(state=State.HALF_DONE)
            free = free.unreviewed()
        for pairs in map(free.filter, self._documents()):
            if self.order == Order.DOUBTFUL:
                yield pairs.filter(DOUBTFUL)
                yield pairs.filter(~DOUBTFUL).order_by("confidence", "pk")
            elif self.order == Order.SUREST:
                yield pairs.filter(~DOUBTFUL).order_by("-confidence", "-pk")
                yield pairs.filter(DOUBTFUL)
            else:
                if after:
                    yield pairs.filter(position__gt=after.position)
                yield pairs

    def _documents(self) -> list[Q]:
        """Where to look: in each of the person's own documents with work, and then everywhere."""
        if self.document_id or self.task not in ASSIGNED_TASKS:
            return [Q()]
        own = assignments_in(self.corpus).filter(user=self.user).order_by("document")
        ids = own.filter(has_pairs_left("document")).values_list("document", flat=True)
        return [*(Q(position__range=positions_of(pk)) for pk in ids), Q()]

    def _waiting(self) -> PairQuerySet:
        if not self.document_id:
            return waiting_for(self.corpus, self.user, self.task)
        # Whoever chooses a document gets it, even if it is assigned to someone else.
        pairs = (
            Teammate(self.corpus, self.user).waiting(self.task)
            if self.task in ASSIGNED_TASKS
            else waiting_for(self.corpus, self.user, self.task)
        )
        return pairs.filter(position__range=positions_of(self.document_id))

    def _is_free(self) -> Q:
        return has_lapsed() | Q(claimed_by=self.user) if self.repeats_claims else has_lapsed()

    def _is_skipped(self) -> Exists:
        return Exists(Skip.objects.filter(user=self.user, pair=OuterRef("pk")))

    def _take(self, pairs: list[SentencePair]) -> list[SentencePair]:
        hand_out(pairs, self.user)
        for pair in pairs:
            pair.corpus = self.corpus
        return pairs


def _in_run(pairs: PairQuerySet, repeats_claims: bool, user: int, start: int) -> PairQuerySet:
    run = pairs.filter(claimed_by=user, is_in_run=True, position__gte=start)
    return run if repeats_claims else run.filter(is_handed_out=False)


@compiled
def _first_in_run(
    repeats_claims: bool, *, corpus: int, user: int, start: int, end: int
) -> PairQuerySet:
    pairs = SentencePair.objects.of(corpus).filter(position__lte=end)
    return _locking(with_assignments(_in_run(pairs, repeats_claims, user, start)))[:1]


def _locked(pairs: PairQuerySet, count: int) -> list[SentencePair]:
    return list(_locking(pairs)[:count])


def _locking(pairs: PairQuerySet) -> PairQuerySet:
    return pairs.select_for_update(skip_locked=True, of=["self"])
