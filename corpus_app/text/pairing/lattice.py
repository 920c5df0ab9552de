"""The pairings that are considered, as paths through a band of points, and sums over them.

A step takes some sentences from each side, or skips one. A long untranslated passage is a *gap*:
a state that is costly to enter and to leave, and in which skipping is cheap.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, bounds_of, ranges

LARGEST_GROUP = 5
_SIZES = range(1, LARGEST_GROUP + 1)
_GROUPS = [(a, b) for a in _SIZES for b in _SIZES if a + b <= 7]
# The sentences that each step takes from the source and from the target: (steps,) each.
DOWN, ACROSS = np.array(_GROUPS + [(1, 0), (0, 1)] * 4).T
PAIR = slice(0, len(_GROUPS))
SKIP, LEAVE_GAP, ENTER_GAP, IN_GAP = (slice(n, n + 2) for n in range(PAIR.stop, len(DOWN), 2))
_STEPS = np.arange(len(DOWN))
_FROM_GAP = np.isin(_STEPS, np.r_[LEAVE_GAP, IN_GAP])
_INTO_GAP = np.isin(_STEPS, np.r_[ENTER_GAP, IN_GAP])

# The band holds the rectangle between anchors this many apart, widened by a margin of sentences.
_ANCHORS_APART, _MARGIN = 2, 1
# Where anchors are few, it keeps this near to the straight line between them.
_REACH = 50
_POINTS_AT_A_TIME = 50_000


class Band(NamedTuple):
    """Rows (r,) of points. A *stretch* runs from one pin to the next, and has rows of its own."""

    stretch: Ints
    i: Ints
    first: Ints  # j
    last: Ints


def lattices(pins: Ints, anchors: Ints) -> Iterator["PairingLattice"]:
    """All the stretches between `pins` (p, 2), several at a time, around `anchors` (n, 2)."""
    heights = np.diff(pins[:, 0]) + 1
    stretch, i = np.repeat(np.arange(len(heights)), heights), ranges(pins[:-1, 0], heights)
    rows, columns = in_order(pins, anchors).T
    before = rows.searchsorted(i - _MARGIN) - _ANCHORS_APART
    after = rows.searchsorted(i + _MARGIN, "right") + _ANCHORS_APART - 1
    first = np.maximum(
        columns.take(before, mode="clip") - _MARGIN,
        np.interp(i - _REACH, rows, columns).astype(int) - _REACH,
    )
    last = np.minimum(
        columns.take(after, mode="clip") + _MARGIN,
        np.interp(i + _REACH, rows, columns).astype(int) + _REACH,
    )
    first, last = (j.clip(pins[stretch, 1], pins[stretch + 1, 1]) for j in (first, last))
    starts = bounds_of(heights)[:-1]
    _, cuts = np.unique(bounds_of(last - first + 1)[starts] // _POINTS_AT_A_TIME, return_index=True)
    for start, end in pairwise([*starts[cuts], len(i)]):
        own = slice(start, end)
        yield PairingLattice(Band(stretch[own] - stretch[start], i[own], first[own], last[own]))


def in_order(pins: Ints, anchors: Ints) -> Ints:
    points = np.concatenate([pins, anchors])
    return np.asarray(points[points.sum(axis=1).argsort()])


class PairingLattice:
    """Points (n,) are sorted by how far they are into their stretch, so that one numpy call
    advances every stretch by a sentence. `scores` (n, steps) are the log weights of the steps
    that arrive at each point.
    """

    def __init__(self, band: Band) -> None:
        widths = band.last - band.first + 1
        row, j = np.repeat(np.arange(len(widths)), widths), ranges(band.first, widths)
        self.size = len(j)
        bounds = band.stretch[row].searchsorted(np.arange(band.stretch[-1] + 2))
        depth = band.i[row] + j
        depth -= depth[bounds[:-1]][band.stretch[row]]
        order = depth.argsort(kind="stable")
        rank = np.append(order.argsort(), self.size).astype(np.int32)
        row = row[order]
        self.i, self.j, self.stretch = band.i[row], j[order], band.stretch[row]
        self.starts, self.ends = rank[bounds[:-1]], rank[bounds[1:] - 1]
        self._levels = [slice(*ends) for ends in pairwise(bounds_of(np.bincount(depth)).tolist())]
        # (n, steps): where each step comes from and where it leads. n stands for no point.
        self.previous = np.empty((self.size, len(DOWN)), np.int32)
        self._next = np.full((self.size + 1, len(DOWN)), self.size, np.int32)
        row_starts = bounds_of(widths)
        for step, (down, across) in enumerate(zip(DOWN, ACROSS, strict=True)):
            above = (row - down).clip(0)
            offset = self.j - across - band.first[above]
            is_inside = (row >= down) & (band.stretch[above] == self.stretch)
            is_inside &= (offset >= 0) & (offset < widths[above])
            self.previous[:, step] = found = rank[
                np.where(is_inside, row_starts[above] + offset, -1)
            ]
            self._next[found, step] = np.arange(self.size)

    def posteriors(self, scores: Floats) -> tuple[Floats, float]:
        """The probability (n, steps) of each step, and the log weight of all paths."""
        nodes = 2 * self.previous + _FROM_GAP
        forward = self._sweep(self.starts, self._levels, nodes, scores, np.logaddexp)
        order, following = _FROM_GAP.argsort(kind="stable"), self._next[:-1]
        leaving = scores[following.clip(max=self.size - 1), _STEPS][:, order]
        onward = (2 * following + _INTO_GAP)[:, order]
        backward = self._sweep(self.ends, self._levels[::-1], onward, leaving, np.logaddexp)
        totals = forward[self.ends, 0]
        found = forward.take(nodes) + scores
        found += (backward[:-1] - totals[self.stretch, None])[:, _INTO_GAP.astype(int)]
        return np.exp(found, dtype=np.float32), float(totals.sum())

    def best_path(self, scores: Floats) -> Ints:
        """The points at which its steps arrive, in the order of the text. Gaps must be barred."""
        nodes = 2 * self.previous + _FROM_GAP
        best = self._sweep(self.starts, self._levels, nodes, scores, np.maximum)
        steps = (best.take(nodes[:, : SKIP.stop]) + scores[:, : SKIP.stop]).argmax(axis=1)
        previous, path = self.previous[np.arange(self.size), steps].tolist(), []
        for start, point in zip(self.starts[::-1].tolist(), self.ends[::-1].tolist(), strict=True):
            while point != start:
                path.append(point)
                point = previous[point]
        return np.array(path[::-1], np.int64)

    def _sweep(
        self, origins: Ints, levels: list[slice], nodes: Ints, scores: Floats, combine: np.ufunc
    ) -> Floats:
        """The weight (n + 1, 2) of all paths from `origins` to each point, outside a gap and in.

        `nodes` (n, steps) are flat indices into it, and their last four steps belong to the gap.
        """
        totals = np.full((self.size + 1, 2), -np.inf)
        # An origin is reached by a step of its own, from one more node that weighs nothing.
        totals[-1, 1] = 0
        nodes = np.minimum(nodes, 2 * self.size)
        nodes[origins, 0], scores = 2 * self.size + 1, scores.copy()
        scores[origins, 0] = 0
        states = np.array([0, ENTER_GAP.start])
        for level in levels:
            combine.reduceat(
                totals.take(nodes[level]) + scores[level], states, 1, None, totals[level]
            )
        totals[-1] = -np.inf
        return totals
