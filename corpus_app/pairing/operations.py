"""The pairing view's operations by name, as the page and the API ask for them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import assert_never

from django.contrib.auth.models import User

from corpus_app.models import Document
from corpus_app.pairing import by_hand
from corpus_app.pairing.again import pair_again
from corpus_app.pairing.steps import StepResult, undo_step
from corpus_app.pairs.revisions import StaleVersion, Write
from corpus_app.text.errors import InputError


class Operation(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    SHIFT_UP = "shift-up"
    SHIFT_DOWN = "shift-down"
    PIN = "pin"
    UNPIN = "unpin"
    PAIR_AGAIN = "pair-again"
    UNDO = "undo"


# About a screenful, which is the most that one key pins.
MOST_NEIGHBOURS = 30
_PAIRS_TAKEN = {
    **dict.fromkeys((Operation.SPLIT, Operation.PAIR_AGAIN), range(1, 2)),
    **dict.fromkeys((Operation.MERGE, Operation.SHIFT_UP, Operation.SHIFT_DOWN), range(2, 3)),
    **dict.fromkeys((Operation.PIN, Operation.UNPIN), range(1, MOST_NEIGHBOURS + 1)),
}


def carry_out(
    document: Document,
    user: User,
    operation: Operation,
    pairs: Sequence[tuple[int, int]],
    side: int,
    step: str,
) -> StepResult:
    """`pairs` are the id and version of each pair, in order. An undo takes `step`."""
    if operation is Operation.UNDO:
        return undo_step(document, user, step)
    if len(pairs) not in _PAIRS_TAKEN[operation]:
        raise InputError("That is the wrong number of pairs for this operation.")
    found = document.pairs.in_bulk([pk for pk, _ in pairs])
    if len(found) != len(pairs):
        raise InputError("That pair is not in this document.")
    writes = [Write(user, pk, version) for pk, version in pairs]
    match operation:
        case Operation.MERGE:
            return by_hand.merge(writes)
        case Operation.SPLIT:
            return by_hand.split(writes[0])
        case Operation.SHIFT_UP | Operation.SHIFT_DOWN:
            return by_hand.shift(writes, side, up=operation is Operation.SHIFT_UP)
        case Operation.PIN | Operation.UNPIN:
            return by_hand.pin(writes, is_pinned=operation is Operation.PIN)
        case Operation.PAIR_AGAIN:
            after = found[writes[0].pair_id]
            if after.version != writes[0].version:
                raise StaleVersion(after, writes[0].version)
            return pair_again(after, user)
        case _:
            assert_never(operation)
