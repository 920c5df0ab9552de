"""Which pairs a person gets next. A pair is claimed as it is handed out, so no two get the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from alignment_app.models import Skip
from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.models.pairs import positions_of

CLAIM_LASTS = timedelta(minutes=30)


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
    state: State = State.UNREVIEWED
    # A person who reloads wants their pair back. A program that asks again wants another.
    repeats_claims: bool = True

    @transaction.atomic
    def claim(self, count: int = 1, after: SentencePair | None = None) -> list[SentencePair]:
        for candidates in self._candidates(after, resume=count == 1):
            pairs = list(candidates.select_for_update(skip_locked=True, of=["self"])[:count])
            if pairs:
                _claim(SentencePair.objects.filter(pk__in=[pair.pk for pair in pairs]), self.user)
                for pair in pairs:
                    pair.corpus = self.corpus
                return pairs
        return []

    def next_pair(self, after: SentencePair | None = None) -> SentencePair | None:
        return next(iter(self.claim(1, after)), None)

    def _candidates(self, after: SentencePair | None, resume: bool) -> Iterator[PairQuerySet]:
        """Where to look, best first."""
        free = SentencePair.objects.of(self.corpus).filter(state=self.state)
        free = free.filter(_is_free(self.user if self.repeats_claims else None))
        if self.document_id:
            free = free.filter(position__range=positions_of(self.document_id))
        fresh = free.exclude(Exists(Skip.objects.filter(user=self.user, pair=OuterRef("pk"))))
        if self.order == Order.DOCUMENT:
            if after:
                yield fresh.filter(position__gt=after.position)
            elif resume and self.repeats_claims:
                yield fresh.filter(claimed_by=self.user).order_by("-claimed_until", "position")
            yield fresh
        else:
            yield fresh.order_by(
                "confidence" if self.order == Order.DOUBTFUL else "-confidence", "pk"
            )
        yield free.filter(skips__user=self.user).order_by("skips__pk")


@transaction.atomic
def open_pair(pair: SentencePair, user: User) -> None:
    """Claim a pair that someone went straight to, unless another person has it."""
    this = SentencePair.objects.filter(pk=pair.pk)
    if not _claim(this.unreviewed().filter(_is_free(user)), user):
        this.update(was_opened=True)
    # It may have been respaced in the moment before it was marked as opened.
    pair.refresh_from_db(
        fields=["source", "target", "links", "state", "version", "claimed_by", "claimed_until"]
    )


@transaction.atomic
def skip(pair_id: int, user: User) -> None:
    # Made anew, so that a pair skipped twice goes to the end of the skipped ones.
    Skip.objects.filter(pair_id=pair_id, user=user).delete()
    Skip.objects.bulk_create([Skip(pair_id=pair_id, user=user)], ignore_conflicts=True)
    claimed = SentencePair.objects.filter(pk=pair_id, claimed_by=user)
    claimed.update(claimed_by=None, claimed_until=None)


def _is_free(claimant: User | None) -> Q:
    lapsed = Q(claimed_until=None) | Q(claimed_until__lt=timezone.now())
    return lapsed | Q(claimed_by=claimant) if claimant else lapsed


def _claim(pairs: PairQuerySet, user: User) -> int:
    until = timezone.now() + CLAIM_LASTS
    return pairs.update(claimed_by=user, claimed_until=until, was_opened=True)
