"""Rough points of contact between two texts, which say where a pairing is worth searching for.

A *point* (i, j) is a place in the source and a place in the target.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from corpus_app.learning.arrays import Floats, Ints, distinct, hash_rows, paired, ranges
from corpus_app.text.pairing.prose import EncodedProse

_RARE = 3
# An anchor is believed if the one before or after it is this near, and nearly in step with it.
_NEAR, _IN_STEP = 20, 4
# Units that are added to both sides, since a short text says little of how lengths compare.
_RATIO_PRIOR = 100
_ANCHORS_A_DELAY = 15


def find_anchors(source: EncodedProse, target: EncodedProse, pins: Ints) -> Ints:
    """Points (n, 2) in order, none of them across one of `pins` (p, 2).

    Of the rare strings that both texts have, chance matches are scattered, and true ones form a
    long chain.
    """
    points = _matches(source, target)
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


def delays(source: EncodedProse, target: EncodedProse, anchors: Ints) -> Floats:
    """By source place (places,), how many seconds later the target's subtitles come.

    It is the median at the `anchors` (n, 2) nearby, since two releases of a film drift apart.
    """
    lags = target.times[anchors[:, 1]] - source.times[anchors[:, 0]]
    places, lags = anchors[np.isfinite(lags), 0], lags[np.isfinite(lags)]
    if not len(lags):
        return np.zeros(source.size + 1)
    padded = np.pad(lags, _ANCHORS_A_DELAY // 2, "reflect")
    medians = np.median(sliding_window_view(padded, _ANCHORS_A_DELAY), axis=1)
    return np.asarray(np.interp(range(source.size + 1), places, medians))


def _matches(source: EncodedProse, target: EncodedProse) -> Ints:
    """The distinct points (n, 2) that follow a rare n-gram on both sides."""
    (left, rows), (right, columns) = _grams(source), _grams(target)
    own, first = left.searchsorted(left), right.searchsorted(left)
    here, there = left.searchsorted(left, "right") - own, right.searchsorted(left, "right") - first
    is_rare = (here <= _RARE) & (there <= _RARE)
    # In a text that repeats itself nothing is rare. There, what both sides have equally often,
    # and not much more often than is usual, is matched first to first, second to second and so on.
    nth = np.arange(len(left)) - own
    usual = here[(here == there) & (nth == 0)]
    is_even = ~is_rare & (here == there) & (here <= _RARE * np.median(np.append(usual, 1)))
    counts = np.where(is_rare, there, is_even)
    found = distinct(paired(rows.repeat(counts), columns[ranges(first + nth * is_even, counts)]))
    return np.column_stack([found >> 32, found & 0xFFFFFFFF])


def _grams(text: EncodedProse) -> tuple[Ints, Ints]:
    """The sorted keys (n,) of all runs of one to three units, and the place (n,) after each."""
    places = np.repeat(np.arange(1, text.size + 1), np.diff(text.bounds))
    one = text.units
    runs = [one], [one[:-1], one[1:]], [one[:-2], one[1:-1], one[2:]]
    keys = np.concatenate([hash_rows(len(run), *run) for run in runs])
    order = np.argsort(keys, kind="stable")
    return keys[order], np.concatenate([places, places[1:], places[2:]])[order]
