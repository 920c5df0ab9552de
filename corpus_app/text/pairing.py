"""Pairing the sentences of a paragraph with those of its translation.

A pairing is a path through a grid whose cell (i, j) means that i source and j target sentences
are used up. Steps are scored on length, after Gale and Church, and on shared units. Only a band
of the grid around its diagonal is searched, so time grows linearly with the paragraph.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_app.text.languages import Profile
from corpus_app.text.units import units

# Sentences taken from each side. The last step stays in its row of the grid.
_STEPS = ((1, 1), (1, 2), (2, 1), (1, 0), (0, 1))
_BAND = 100
_SURE = 0.9

# Log weights, tuned on paragraphs put together from the benchmarks' training sentences.
_MERGE = -2.0
_SKIP = -3.5
_LENGTH_GAP = -3.0
_SHARED_UNIT = 1.6
_UNSHARED_UNIT = -0.5
_RATIO_PRIOR = 100.0
# Equal counts are evidence too: such a paragraph is taken as parallel unless some stretch of it
# pairs better in another way by this much.
_PARALLEL_MARGIN = 2.0

Scores = NDArray[np.float64]


class Pairing(NamedTuple):
    """The phrases of up to two sentences a side. One side is empty where nothing matches."""

    source: list[str]
    target: list[str]
    is_doubtful: bool


def pair_sentences(
    source: list[list[str]], target: list[list[str]], profile: Profile
) -> list[Pairing]:
    """Pair sentences in order, keeping every phrase.

    A pairing is doubtful unless it is one to one and nearly all likely paths agree on it.
    """
    if len(source) == len(target) <= 1:
        return [Pairing(list(s), list(t), False) for s, t in zip(source, target, strict=True)]
    grid = _Grid(source, target, profile)
    if len(source) == len(target) and grid.is_parallel():
        return [Pairing(list(s), list(t), False) for s, t in zip(source, target, strict=True)]
    forward = grid.forward()
    is_sure = forward + grid.backward() - forward[grid.last] > np.log(_SURE)
    pairings = []
    i, j, cell = len(source), len(target), grid.last
    while i or j:
        step = np.argmax(forward[grid.previous[cell]] + grid.scores[cell])
        (a, b), previous = _STEPS[step], grid.previous[cell, step]
        is_doubtful = not (a == b and is_sure[cell] and is_sure[previous])
        pairings.append(
            Pairing(list(chain(*source[i - a : i])), list(chain(*target[j - b : j])), is_doubtful)
        )
        i, j, cell = i - a, j - b, previous
    return pairings[::-1]


class _Side:
    """The units of the one or two sentences before each position: their number, and their set."""

    def __init__(
        self, sentences: list[list[str]], profile: Profile, bit_of: dict[str, int]
    ) -> None:
        lengths, sets = [0], [0]
        self.all_units = 0
        for sentence in sentences:
            keys = list(map(profile.unit_key, units(" ".join(sentence).replace("。", "."))))
            lengths.append(len(keys))
            sets.append(sum({1 << bit_of.setdefault(key, len(bit_of)) for key in keys}))
            self.all_units |= sets[-1]
        self.lengths = {1: np.array(lengths), 2: np.add(lengths, [0, *lengths[:-1]])}
        self.sets = {1: sets, 2: [a | b for a, b in zip(sets, [0, *sets], strict=False)]}


class _Grid:
    """The cells of the band, row after row, and one more that stands for all those outside it.

    `previous` and `scores` are (cells, steps): where each step into a cell comes from, and its
    log weight.
    """

    def __init__(self, source: list[list[str]], target: list[list[str]], profile: Profile) -> None:
        height, columns = len(source) + 1, len(target) + 1
        # Each row reaches the next, however steep the diagonal.
        self.width = min(columns, 2 * (_BAND + columns // height))
        diagonal = np.linspace(0, columns, height).astype(np.intp)
        self.firsts = (diagonal - self.width // 2).clip(0, columns - self.width)
        self.last = height * self.width - 1
        self.i = np.repeat(np.arange(height), self.width)
        self.j = (self.firsts[:, None] + np.arange(self.width)).ravel()
        self.previous = np.stack([self._cells(self.i - a, self.j - b) for a, b in _STEPS], axis=1)
        bit_of: dict[str, int] = {}
        sides = _Side(source, profile, bit_of), _Side(target, profile, bit_of)
        self.scores = np.stack([self._scores(*sides, a, b) for a, b in _STEPS], axis=1)

    def is_parallel(self) -> bool:
        """Of equal counts: whether no detour from the diagonal beats it by the margin."""
        best = np.full(self.last + 2, -np.inf)
        best[0] = 0
        diagonal = self._cells(*[np.arange(len(self.firsts))] * 2)
        straight = np.cumsum([0, *self.scores[diagonal[1:], 0]])
        for row, cell, score in zip(self._rows(), diagonal, straight, strict=True):
            arriving = best[self.previous[row, :-1]] + self.scores[row, :-1]
            best[row] = _with_skips(np.maximum(best[row], arriving.max(1)), np.maximum)
            if best[cell] > score + _PARALLEL_MARGIN:
                return False
            # Each detour is judged alone, so that small gains do not add up over a long paragraph.
            best[cell] = score
        return True

    def forward(self) -> Scores:
        """The log weight of all paths from the first cell to each cell."""
        totals = np.full(self.last + 2, -np.inf)
        totals[0] = 0
        for row in self._rows():
            arriving = totals[self.previous[row, :-1]] + self.scores[row, :-1]
            totals[row] = _with_skips(np.logaddexp(totals[row], np.logaddexp.reduce(arriving, 1)))
        return totals

    def backward(self) -> Scores:
        """The log weight of all paths from each cell to the last."""
        totals = np.full(self.last + 2, -np.inf)
        totals[self.last] = 0
        for row in reversed(self._rows()):
            totals[row] = _with_skips(totals[row][::-1])[::-1]
            leaving = totals[row, None] + self.scores[row, :-1]
            np.logaddexp.at(totals, self.previous[row, :-1], leaving)
        return totals

    def _rows(self) -> list[slice]:
        return [slice(start, start + self.width) for start in range(0, self.last + 1, self.width)]

    def _cells(self, i: NDArray[np.intp], j: NDArray[np.intp]) -> NDArray[np.intp]:
        column = j - self.firsts[i.clip(0)]
        is_inside = (i >= 0) & (column >= 0) & (column < self.width)
        return np.where(is_inside, i * self.width + column, self.last + 1)

    def _scores(self, source: _Side, target: _Side, a: int, b: int) -> Scores:
        if not (a and b):
            return np.full(len(self.i), _SKIP)
        # A short paragraph says little of how the languages' lengths compare, so lean to equal.
        ratio = (target.lengths[1].sum() + _RATIO_PRIOR) / (source.lengths[1].sum() + _RATIO_PRIOR)
        left, right = source.lengths[a][self.i] * ratio, target.lengths[b][self.j]
        length = (left + right) / 2
        gap = np.log1p((left - right) ** 2 / (length + 1))
        shared = np.array(
            [
                (units_here & units_there).bit_count()
                for units_here, first in zip(source.sets[a], self.firsts.tolist(), strict=True)
                for units_there in target.sets[b][first : first + self.width]
            ]
        )
        # Unshared units count against a step only as far as the two scripts share any.
        in_both, in_either = (
            source.all_units & target.all_units,
            source.all_units | target.all_units,
        )
        overlap = in_both.bit_count() / max(in_either.bit_count(), 1)
        scores: Scores = (
            _MERGE * (a != b)
            + _LENGTH_GAP * gap
            + _SHARED_UNIT * shared
            + _UNSHARED_UNIT * overlap * (length - shared)
        )
        return scores


def _with_skips(row: Scores, combine: np.ufunc = np.logaddexp) -> Scores:
    """Add to each cell the paths that reach it along its row, by skipping target sentences."""
    skips = _SKIP * np.arange(len(row))
    totals: Scores = combine.accumulate(row - skips) + skips
    return totals
