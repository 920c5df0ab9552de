"""A step is what one key does in the pairing view. It spares people's work, and can be undone."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from uuid import uuid4

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from corpus_app.db.bulk import short_transaction
from corpus_app.models import Document, Revision, SentencePair, State
from corpus_app.models.revisions import PAIRING_CHANGES
from corpus_app.pairs import undo
from corpus_app.pairs.revisions import take_turn
from corpus_app.text.errors import InputError

_SECONDS_A_TURN = 0.1


class StepResult(NamedTuple):
    step: str
    # The pair to go on from.
    pair_id: int
    # How many pairs were rewritten, and how many were left because someone got to them first.
    changed: int
    left: int = 0


def new_step() -> str:
    return uuid4().hex


def change_id(step: str, number: int = 0) -> str:
    """A step is one or more changes, each of which leaves both texts whole."""
    return f"{step}{undo.STEP_MARK}{number}"


def is_free(pair: SentencePair, user: User) -> bool:
    """Whether it holds nobody's work, so that its text may pass to a neighbour."""
    is_untouched = pair.links is None and pair.annotator_id is None and not pair.is_blind
    return pair.state == State.UNREVIEWED and is_untouched and not is_claimed_by_another(pair, user)


def is_claimed_by_another(pair: SentencePair, user: User) -> bool:
    is_live = pair.claimed_until is not None and pair.claimed_until > timezone.now()
    return is_live and pair.claimed_by_id not in (None, user.pk)


def in_turns(changes: Iterator[object]) -> None:
    """Run a generator that makes one change at a time, in transactions that keep nobody waiting."""
    while True:
        with short_transaction():
            until = time.monotonic() + _SECONDS_A_TURN
            if not any(time.monotonic() > until for _ in changes):
                return


def last_step(document: Document, user: User) -> str:
    """The person's latest step in the document of which anything can be undone, or ""."""
    own = _own_revisions(document, user)
    last = undo.last_changes(Revision.objects.filter(pair__in=own.values("pair")))
    held = document.pairs.filter(claimed_until__gt=timezone.now(), claimed_by__isnull=False)
    for pk in held.exclude(claimed_by=user).values_list("pk", flat=True):
        last.pop(pk, None)
    for change in _changes(own):
        if all(last.get(head.pair_id) == head for head in change):
            return change[0].request_id.partition(undo.STEP_MARK)[0]
    return ""


def undo_step(document: Document, user: User, step: str) -> StepResult:
    """Put back every change of the step whose pairs nobody has touched or claimed since."""
    own = _own_revisions(document, user).filter(request_id__startswith=step + undo.STEP_MARK)
    changes = _changes(own)
    restored: list[int] = []

    def take_back() -> Iterator[None]:
        for change in changes:
            take_turn(change[0].pair_id)
            pairs = undo.lock_changed(change)
            if undo.stands(change) and not any(
                is_claimed_by_another(pair, user) for pair in pairs.values()
            ):
                undo.take_back(change, pairs, user)
                restored.extend(reversed(pairs))
            yield

    in_turns(take_back())
    if not restored:
        raise InputError("That step can no longer be undone: its pairs have changed since.")
    left = {head.pair_id for change in changes for head in change}.difference(restored)
    return StepResult(step, restored[-1], len(set(restored)), len(left))


def _own_revisions(document: Document, user: User) -> QuerySet[Revision]:
    own = document.corpus.revisions.filter(author=user, action__in=PAIRING_CHANGES)
    return own.filter(pair__document=document, request_id__contains=undo.STEP_MARK)


def _changes(revisions: QuerySet[Revision]) -> list[list[undo.RevisionHead]]:
    """Newest first."""
    changes = defaultdict(list)
    for head in undo.heads_of(revisions):
        changes[head.request_id].append(head)
    return list(changes.values())[::-1]
