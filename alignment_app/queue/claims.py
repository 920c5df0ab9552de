"""Claims, which keep two people from being handed the same pair."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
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
    if not _claim(this.filter(claimed_by=user), user, is_handed_out=True, was_opened=True):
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


def reserve(pairs: list[SentencePair], user: User) -> None:
    _claim(these(pairs), user, is_handed_out=False, is_in_run=True)
    for pair in pairs:
        pair.claimed_by = user


def hand_out(pairs: list[SentencePair], user: User) -> None:
    """The pairs are locked. One that was in someone else's run does not join this person's."""
    if taken_over := [pair for pair in pairs if pair.claimed_by_id != user.pk]:
        these(taken_over).update(is_in_run=None)
    _claim(these(pairs), user, is_handed_out=True, was_opened=True)
    for pair in pairs:
        pair.claimed_by = user


def _claim(pairs: PairQuerySet, user: User, **marks: bool) -> int:
    return pairs.update(claimed_by=user.pk, claimed_until=timezone.now() + CLAIM_LASTS, **marks)


def release(pairs: PairQuerySet) -> None:
    pairs.update(claimed_by=None, claimed_until=None, is_handed_out=False, is_in_run=None)


def has_lapsed() -> Q:
    return Q(claimed_until=None) | Q(claimed_until__lt=timezone.now())


def these(pairs: list[SentencePair]) -> PairQuerySet:
    return SentencePair.objects.filter(pk__in=[pair.pk for pair in pairs])
