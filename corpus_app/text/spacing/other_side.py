"""Evidence from the translation: a gap is likelier to be cut if the matching gap there is.

Each unit gets one partner on the other side. A full word alignment spaced no better than this,
and takes several times as long.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead
from corpus_app.learning.lookup import SparseMatrix

# The time for a pair grows with the square of its length, so longer ones get no partners.
_MOST_ROWS = 400
_CELLS_PER_BATCH = 1 << 15
_FEWEST_MEETINGS = 3
# What the likeness of the two units before and after adds to that of a pair of units.
_NEIGHBOUR_WEIGHTS = 0.5, 0.25
_SHARPNESS = 3
# Log odds: the most that a model's view of a gap counts, and what a person's or a rule's does.
_SUREST, _SETTLED = 3, 7
# The share of the matching gap's log odds that is added, and of a gap's own that is taken off,
# where both its units lead to the same gap and where one does.
_BOTH_UNITS, _ONE_UNIT = (0.25, 0.2), (0.26, 0.08)
# Units whose partners are apart tend to be in different phrases.
_APART = 0.25


class Partners(NamedTuple):
    rows: Ints  # (rows,) the row of the other side that each row matches best
    weights: Floats  # (rows,) how surely, from 0 to 1


def learn_likeness(linked: Iterable[tuple[str, str]]) -> SparseMatrix:
    """How well each unit translates each other, from the symbols of linked phrases: a cosine."""
    together: Counter[tuple[str, str]] = Counter()
    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for source, target in ((set(source), set(target)) for source, target in linked):
        sources.update(source)
        targets.update(target)
        together.update((s, t) for s in source - target for t in target - source)
    entries = sorted(
        (ord(s) << 32 | ord(t), (count - _FEWEST_MEETINGS / 2) / (sources[s] * targets[t]) ** 0.5)
        for (s, t), count in together.items()
        if count >= _FEWEST_MEETINGS
    )
    keys, values = zip(*entries, strict=True)
    return SparseMatrix(np.array(keys, np.int64), np.sqrt(values, dtype=np.float32))


def find_partners(codes: Ints, starts: Ints, sizes: Ints, likeness: SparseMatrix) -> Partners:
    """For the rows `codes` (rows,) of sentences whose `starts` and `sizes` are (pairs, 2)."""
    partners = Partners(np.arange(len(codes)), np.zeros(len(codes), np.float32))
    for pairs in _batches(sizes):
        # Each side is (its longest sentence, pairs), padded with a sentence's last row.
        places = [np.arange(size.max())[:, None] for size in sizes[pairs].T]
        present = [place < size for place, size in zip(places, sizes[pairs].T, strict=True)]
        rows = [starts[pairs, s] + np.minimum(places[s], sizes[pairs, s] - 1) for s in (0, 1)]
        source, target = codes[rows[0]][:, None], codes[rows[1]][None]
        is_real = present[0][:, None] & present[1]
        alike = (likeness.get(source, target) + (source == target)) * is_real
        scores = alike.copy()
        for step, weight in enumerate(_NEIGHBOUR_WEIGHTS, 1):
            scores[step:, step:] += weight * alike[:-step, :-step]
            scores[:-step, :-step] += weight * alike[step:, step:]
        scale = np.sqrt(sizes[pairs].max(axis=1))
        along = [((places[s] + 0.5) * scale / sizes[pairs, s]).astype(np.float32) for s in (0, 1)]
        weights = np.exp(_SHARPNESS * scores - abs(along[0][:, None] - along[1])) * is_real
        weights /= np.sqrt(weights.sum(axis=0) + 1) * np.sqrt(weights.sum(axis=1) + 1)[:, None]
        for side in 0, 1:
            own, best = rows[side][present[side]], weights.argmax(axis=1 - side)
            partners.rows[own] = (starts[pairs, 1 - side] + best)[present[side]]
            partners.weights[own] = weights.max(axis=1 - side)[present[side]]
    return partners


def other_side_biases(partners: Partners, cuts: Floats, is_open: Flags, is_inner: Flags) -> Floats:
    """Log odds to add to each gap, given the probabilities of `cuts`. All are (rows,).

    A gap `is_open` if the model decides it, and `is_inner` unless it is beside punctuation.
    """
    cuts = cuts.clip(1e-3, 1 - 1e-3)
    own = np.log(cuts / (1 - cuts))
    views = np.where(is_open, own.clip(-_SUREST, _SUREST), np.sign(own) * _SETTLED) * is_inner
    # The gap after the partner of the unit on the left, and before that of the unit on the right.
    left, right = partners.rows, ahead(partners.rows, 1) - 1
    by_left, by_right = partners.weights, ahead(partners.weights, 1)
    biases: Floats = np.where(
        left == right,
        np.sqrt(by_left * by_right) * (_BOTH_UNITS[0] * views[left] - _BOTH_UNITS[1] * own),
        _ONE_UNIT[0] * (by_left * views[left] + by_right * views[right])
        + (by_left + by_right) * (_APART - _ONE_UNIT[1] * own),
    )
    return biases


def _batches(sizes: Ints) -> Iterator[Ints]:
    """The indices of pairs of about one length, given the `sizes` (pairs, 2) of their sides."""
    longest = sizes.max(axis=1)
    pairs = np.flatnonzero((sizes.min(axis=1) > 0) & (longest <= _MOST_ROWS))
    pairs = pairs[np.argsort(-longest[pairs], kind="stable")]
    while len(pairs):
        count = _CELLS_PER_BATCH // longest[pairs[0]] ** 2 + 1
        yield pairs[:count]
        pairs = pairs[count:]
