"""Rough points of contact between two texts, which say where a pairing is worth searching for.

A *point* (i, j) is a place in the source and a place in the target.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from corpus_app.learning.arrays import Ints, distinct, paired
from corpus_app.text.pairing.prose import EncodedProse

# An anchor is believed if the one before or after it is this near, and nearly in step with it.
_NEAR, _IN_STEP = 20, 4
# Units that are added to both sides, since a short text says little of how lengths compare.
_RATIO_PRIOR = 100


def find_anchors(source: EncodedProse, target: EncodedProse, pins: Ints) -> Ints:
    """Points (n, 2) in order, none of them across one of `pins` (p, 2).

    A unit, or two in a row, that both texts have equally often is matched first to first,
    second to second and so on. Chance matches are scattered, and true ones form a long chain.
    """
    (left, rows), (right, columns) = _grams(source), _grams(target)
    found = distinct(paired(rows[_is_balanced(left, right)], columns[_is_balanced(right, left)]))
    points = np.column_stack([found >> 32, found & 0xFFFFFFFF])
    before = [np.searchsorted(pins[:, side], points[:, side]) for side in (0, 1)]
    points = points[before[0] == before[1]]
    points = points[np.lexsort((-points[:, 1], points[:, 0]))]
    chain = points[longest_rise(points[:, 1].tolist())]
    down, across = np.diff(chain, axis=0).T
    links = np.flatnonzero((down <= _NEAR) & (abs(down - across) <= _IN_STEP))
    return np.asarray(chain[np.union1d(links, links + 1)])


def longest_rise(values: Sequence[int]) -> list[int]:
    """The indices of a longest strictly increasing subsequence, by patience sorting."""
    tops: list[int] = []
    piles = []
    for value in values:
        piles.append(pile := bisect_left(tops, value))
        tops[pile : pile + 1] = [value]
    found: list[int] = []
    for index in reversed(range(len(values))):
        if piles[index] == len(tops) - len(found) - 1:
            found.append(index)
    return found[::-1]


def length_ratio(source: EncodedProse, target: EncodedProse, points: Ints) -> float:
    """Target units to a source unit, between those `points` (n, 2) that skip no passage."""
    left, right = np.diff(source.bounds[points[:, 0]]), np.diff(target.bounds[points[:, 1]])
    kept = (left <= 3 * right) & (right <= 3 * left)
    return float((right[kept].sum() + _RATIO_PRIOR) / (left[kept].sum() + _RATIO_PRIOR))


def _grams(text: EncodedProse) -> tuple[Ints, Ints]:
    """The sorted keys (n,) of each unit and each two in a row, and the place (n,) after each."""
    places = np.repeat(np.arange(1, text.size + 1), np.diff(text.bounds))
    keys = np.concatenate([text.units, paired(text.units[:-1] + 1, text.units[1:])])
    order = np.argsort(keys, kind="stable")
    return keys[order], np.concatenate([places, places[1:]])[order]


def _is_balanced(keys: Ints, others: Ints) -> Ints:
    """The indices of those sorted `keys` that the sorted `others` hold equally often."""
    here, there = (a.searchsorted(keys, "right") - a.searchsorted(keys) for a in (keys, others))
    return np.flatnonzero(here == there)
