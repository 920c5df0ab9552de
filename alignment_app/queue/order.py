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

from alignment_app.models import Assignment, Skip
from alignment_app.queue.claims import hand_out, has_lapsed, release, reserve, these
from alignment_app.queue.tasks import Task, waiting_for
from corpus_app.models import (
    Corpus,
    PairQuerySet,
    Role,
    SentencePair,
    State,
)
from corpus_app.models.pairs import positions_of

RUN_LENGTH = 20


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

    @transaction.atomic
    def next_pair(self, after: SentencePair | None = None) -> SentencePair | None:
        if self.order != Order.DOCUMENT:
            return next(iter(self.claim(1)), None)
        pairs = _locked(self._own_claims(after), 1) or self._reserve_run(after)
        return next(iter(self._take(pairs[:1])), None)

    @transaction.atomic
    def claim(self, count: int) -> list[SentencePair]:
        """Hand out several pairs at once, in the order in which they are best read."""
        return self._take(sorted(self._find(count, None), key=lambda pair: pair.position))

    def _own_claims(self, after: SentencePair | None) -> PairQuerySet:
        own = self._waiting().filter(claimed_by=self.user)
        if not self.repeats_claims:
            return own.filter(is_handed_out=False)
        if after:
            return own.filter(position__gt=after.position)
        return own.order_by("-is_handed_out", "-claimed_until", "position")

    def _reserve_run(self, after: SentencePair | None) -> list[SentencePair]:
        found = self._find(RUN_LENGTH, after)
        run = found[:1]
        for pair in found[1:]:
            if pair.document_id != run[0].document_id or pair.position < run[-1].position:
                break
            run.append(pair)
        unused = SentencePair.objects.filter(
            claimed_by=self.user, corpus=self.corpus, is_handed_out=False
        )
        release(these(_locked(unused, 10 * RUN_LENGTH)))
        reserve(these(run), self.user)
        return run

    def _find(self, count: int, after: SentencePair | None) -> list[SentencePair]:
        """The best pairs that are free, or failing that, one that is merely reserved."""
        waiting, documents = self._waiting(), self._documents()
        mine = Q(claimed_by=self.user) if self.repeats_claims else Q()
        free = waiting.filter(has_lapsed() | mine)
        is_skipped = Exists(Skip.objects.filter(user=self.user, pair=OuterRef("pk")))
        for pairs in self._in_turn(free.exclude(is_skipped), documents, after):
            if found := _locked(pairs, count):
                return found
        if skipped := _locked(free.filter(skips__user=self.user).order_by("skips__pk"), count):
            return skipped
        # This waits for locks, since someone may be reserving the last pairs at this moment.
        reserved = waiting.filter(documents[-1], has_lapsed() | Q(is_handed_out=False))
        return list(reserved.select_for_update(of=["self"]).reverse()[:1])

    def _in_turn(
        self, free: PairQuerySet, documents: list[Q], after: SentencePair | None
    ) -> Iterator[PairQuerySet]:
        if self.task == Task.ALIGN:
            # First, so that agreement is known while the work goes on.
            yield free.filter(state=State.HALF_DONE)
            free = free.unreviewed()
        for pairs in map(free.filter, documents):
            if self.order == Order.DOUBTFUL:
                pairs = pairs.order_by("confidence", "pk")
            elif self.order == Order.SUREST:
                pairs = pairs.order_by("-confidence", "-pk")
            elif after:
                yield pairs.filter(position__gt=after.position)
            yield pairs

    def _documents(self) -> list[Q]:
        """Where to look: the person's own documents, then all that are not someone else's."""
        if self.document_id or self.task not in (Task.ALIGN, Task.TRANSLATE):
            return [Q()]
        # Someone who has left the corpus holds no document.
        assignments = Assignment.objects.filter(
            document__corpus=self.corpus,
            user__in=self.corpus.memberships.filter(role__gte=Role.ANNOTATOR).values("user"),
        )
        people = list(assignments.order_by("document").values_list("document", "user"))
        own = [document for document, user in people if user == self.user.pk]
        others = {document for document, _user in people} - set(own)
        return [*(Q(position__range=positions_of(d)) for d in own), ~Q(document__in=others)]

    def _waiting(self) -> PairQuerySet:
        pairs = waiting_for(self.corpus, self.user, self.task)
        return (
            pairs.filter(position__range=positions_of(self.document_id))
            if self.document_id
            else pairs
        )

    def _take(self, pairs: list[SentencePair]) -> list[SentencePair]:
        hand_out(these(pairs), self.user)
        for pair in pairs:
            pair.corpus, pair.claimed_by = self.corpus, self.user
        return pairs


def _locked(pairs: PairQuerySet, count: int) -> list[SentencePair]:
    return list(pairs.select_for_update(skip_locked=True, of=["self"])[:count])
