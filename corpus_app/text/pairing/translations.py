"""How well the units of some sentences explain those of their translation.

The measure is IBM Model 1 against the units' plain frequencies, as in Moore (2002), so it is 0
where nothing is known of a unit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Floats, Ints, paired, ranges
from corpus_app.learning.lookup import SparseMatrix, sum_by_key
from corpus_app.text.pairing.lattice import LARGEST_GROUP
from corpus_app.text.pairing.prose import EncodedProse
from corpus_app.text.pairs import Pair

# How often a unit that both texts use stands for itself, and how many sightings that is worth.
_SAME_UNIT, _PRIOR_SIGHTINGS = 0.6, 3.0
# Added to the size of the text, so that a short one has no frequent units.
_UNSEEN_UNITS = 500
_UNEXPLAINED = 0.15
_PLACES_AT_A_TIME = 24


class Translations(NamedTuple):
    """One direction: the probability of an observed unit, for a given unit of the other side."""

    given: EncodedProse
    observed: EncodedProse
    table: SparseMatrix  # by (given, observed). A row sums to at most 1
    rest: Floats  # (keys,) what each row leaves, to be shared out by frequency
    frequency: Floats  # (keys,) on the observed side

    def explain(self, i: Ints, j: Ints, down: Ints, across: Ints) -> Floats:
        """The log likelihood ratio (n, k) of the k groups that end at each of n points.

        Points are (given place, observed place). Groups reach back by `down` and `across` (k,).
        """
        found = np.empty((len(i), len(down)), np.float32)
        order = i.argsort(kind="stable")
        cuts = np.flatnonzero(np.diff(i[order] // _PLACES_AT_A_TIME)) + 1
        for own in np.split(order, cuts):
            top, left = i[own].min(), max(j[own].min() - LARGEST_GROUP, 0)
            sums = self._running_scores(np.arange(top, i[own].max() + 1), left, j[own].max())
            rows = ((down - 1) * sums.shape[1] + (i[own] - top)[:, None]) * sums.shape[2]
            ends = j[own, None] - left
            found[own] = sums.take(rows + ends) - sums.take(rows + np.maximum(ends - across, 0))
        return found

    def _running_scores(self, places: Ints, left: int, right: int) -> Floats:
        """(group size, places, right - left + 1), summed over observed sentences from `left`."""
        bounds = self.observed.bounds[left : right + 1]
        keys, columns = np.unique(self.observed.units[bounds[0] : bounds[-1]], return_inverse=True)
        edges = self.given.bounds[np.arange(places[0] - LARGEST_GROUP, places[-1] + 1).clip(0)]
        given, rows = np.unique(self.given.units[edges[0] : edges[-1]], return_inverse=True)
        ratios = self._rows(given, keys) / self.frequency[keys] + self.rest[given, None]
        # Row p of these is the sum over the given sentences before `edges[p]`.
        totals = _running_counts(rows, edges, len(given)) @ ratios
        ends = np.arange(len(places)) + LARGEST_GROUP
        starts = ends - np.arange(1, LARGEST_GROUP + 1)[:, None]
        sums = (totals[ends] - totals[starts]).clip(0)
        lengths = (edges[ends] - edges[starts]).clip(1).astype(np.float32)[..., None]
        scores = np.log(_UNEXPLAINED + (1 - _UNEXPLAINED) * sums / lengths)
        return np.asarray(scores @ _running_counts(columns, bounds, len(keys)).T)

    def _rows(self, given: Ints, observed: Ints) -> Floats:
        """The table at the sorted `given` (g,) and `observed` (o,): (g, o)."""
        starts, ends = (self.table.keys.searchsorted((given + n) << 32) for n in (0, 1))
        entries = ranges(starts, ends - starts)
        keys = self.table.keys[entries] & 0xFFFFFFFF
        columns = observed.searchsorted(keys)
        is_wanted = np.append(observed, -1)[columns] == keys
        rows = np.repeat(np.arange(len(given)), ends - starts)
        found = np.zeros((len(given), len(observed)), np.float32)
        found[rows[is_wanted], columns[is_wanted]] = self.table.values[entries[is_wanted]]
        return found


def learn(
    texts: Sequence[EncodedProse], ids: dict[str, int], examples: Sequence[Pair]
) -> tuple[Translations, Translations]:
    """The source explaining the target, and the reverse. `examples` hold keys, and may be none."""
    # The keys are folded already, and this language's profile leaves them as they are.
    lexicon = Lexicon.train(("zh", "zh"), examples)
    # Keys that neither text has get the last id.
    own_id = np.array([ids.get(key, len(ids)) for key in lexicon.ids] + [len(ids)])
    linked = own_id[lexicon.counts.keys >> 32], own_id[lexicon.counts.keys & 0xFFFFFFFF]
    counts = [np.bincount(text.units, minlength=len(ids) + 1) for text in texts]
    same = np.flatnonzero(counts[0] * counts[1])

    def direction(side: int) -> Translations:
        here, there = counts[side], counts[1 - side]
        prior = _PRIOR_SIGHTINGS * _SAME_UNIT * (there[same] / here[same]).clip(max=1)
        keys, weights = sum_by_key(
            [
                (paired(linked[side], linked[1 - side]), lexicon.counts.values),
                (paired(same, same), prior),
            ]
        )
        seen = np.bincount(own_id, lexicon.occurrences[side], len(here))
        totals = np.maximum(seen + _PRIOR_SIGHTINGS, np.bincount(keys >> 32, weights, len(here)))
        table = SparseMatrix(keys, (weights / totals[keys >> 32]).astype(np.float32))
        rest = (1 - np.bincount(keys >> 32, table.values, len(here))).astype(np.float32)
        frequency = ((there + 0.5) / (there.sum() + _UNSEEN_UNITS)).astype(np.float32)
        return Translations(texts[side], texts[1 - side], table, rest, frequency)

    return direction(0), direction(1)


def _running_counts(keys: Ints, bounds: Ints, size: int) -> Floats:
    """The count (p, size) of each of `size` keys, from the first of `bounds` (p,) to each."""
    places = np.repeat(np.arange(1, len(bounds)), np.diff(bounds))
    counts = np.bincount(places * size + keys, minlength=len(bounds) * size)
    return counts.reshape(len(bounds), size).cumsum(axis=0, dtype=np.float32)
