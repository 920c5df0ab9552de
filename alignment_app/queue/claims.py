"""Claims, which keep two people from being handed the same pair."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone

from alignment_app.models import Skip
from corpus_app.models import PairQuerySet, SentencePair

CLAIM_LASTS = timedelta(minutes=30)


@transaction.atomic
def open_pair(pair: SentencePair, user: User) -> None:
    """Note that someone went straight to a pair. That renews their claim, but makes none.

    Looking at a pair must not keep it out of anyone's queue.
    """
    corpus, this = pair.corpus, these([pair])
    if not hand_out(this.filter(claimed_by=user), user):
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
    until = timezone.now() + CLAIM_LASTS
    pairs.update(claimed_by=user, claimed_until=until, is_handed_out=False, is_in_run=True)


def hand_out(pairs: PairQuerySet, user: User) -> int:
    return pairs.update(
        is_in_run=Case(When(claimed_by=user, then=F("is_in_run"))),
        claimed_by=user,
        claimed_until=timezone.now() + CLAIM_LASTS,
        is_handed_out=True,
        was_opened=True,
    )


def release(pairs: PairQuerySet) -> None:
    pairs.update(claimed_by=None, claimed_until=None, is_handed_out=False, is_in_run=None)


def has_lapsed() -> Q:
    return Q(claimed_until=None) | Q(claimed_until__lt=timezone.now())


def these(pairs: list[SentencePair]) -> PairQuerySet:
    return SentencePair.objects.filter(pk__in=[pair.pk for pair in pairs])
