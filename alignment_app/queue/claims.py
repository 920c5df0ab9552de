"""Claims, which keep two people from being handed the same pair."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from alignment_app.models import Skip
from alignment_app.queue.tasks import Task, waiting_for
from corpus_app.models import PairQuerySet, SentencePair

CLAIM_LASTS = timedelta(minutes=30)


@transaction.atomic
def open_pair(pair: SentencePair, user: User) -> None:
    """Claim a pair that someone went straight to, unless another person has it open.

    Looking at a pair that waits for someone else must not keep it out of their queue.
    """
    corpus, this = pair.corpus, these([pair])
    is_for_them = any(waiting_for(corpus, user, task).contains(pair) for task in Task)
    free = this.filter(has_lapsed() | Q(is_handed_out=False) | Q(claimed_by=user))
    if not (is_for_them and hand_out(free, user)):
        this.update(was_opened=True)
    # It may have been respaced in the moment before it was marked as opened.
    pair.refresh_from_db()
    pair.corpus = corpus


@transaction.atomic
def skip(pair_id: int, user: User) -> None:
    # Made anew, so that a pair skipped twice goes to the end of the skipped ones.
    Skip.objects.filter(pair_id=pair_id, user=user).delete()
    Skip.objects.bulk_create([Skip(pair_id=pair_id, user=user)], ignore_conflicts=True)
    release(SentencePair.objects.filter(pk=pair_id, claimed_by=user))


def reserve(pairs: PairQuerySet, user: User) -> None:
    pairs.update(claimed_by=user, claimed_until=timezone.now() + CLAIM_LASTS, is_handed_out=False)


def hand_out(pairs: PairQuerySet, user: User) -> int:
    until = timezone.now() + CLAIM_LASTS
    return pairs.update(claimed_by=user, claimed_until=until, is_handed_out=True, was_opened=True)


def release(pairs: PairQuerySet) -> None:
    pairs.update(claimed_by=None, claimed_until=None, is_handed_out=False)


def has_lapsed() -> Q:
    return Q(claimed_until=None) | Q(claimed_until__lt=timezone.now())


def these(pairs: list[SentencePair]) -> PairQuerySet:
    return SentencePair.objects.filter(pk__in=[pair.pk for pair in pairs])
