"""How often the corpus gives a symbol a label beside each neighbour, across words too."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import MISSING, Ints, find, hash_rows


class NeighbourCounts(NamedTuple):
    keys: Ints  # sorted
    counts: Ints

    @classmethod
    def of(cls, symbols: Ints, labels: Ints) -> "NeighbourCounts":
        keys = _keys(symbols, np.arange(len(symbols)), labels)
        return cls(*np.unique(keys, return_counts=True))

    def without(self, symbols: Ints, labels: Ints) -> "NeighbourCounts":
        """The counts as they would be without some whole lines of the corpus."""
        rows = find(self.keys, _keys(symbols, np.arange(len(symbols)), labels))
        own = np.bincount(rows[rows != MISSING], minlength=len(self.keys))
        return NeighbourCounts(self.keys, self.counts - own)

    def get(self, symbols: Ints, at: Ints, labels: Ints) -> Ints:
        """(2, n): for `labels` (n,) at the places `at`, with the left and the right neighbour."""
        rows = find(self.keys, _keys(symbols, at, labels))
        return np.where(rows == MISSING, 0, self.counts[rows]).reshape(2, -1)


def _keys(symbols: Ints, at: Ints, labels: Ints) -> Ints:
    pairs = hash_rows(symbols[at], labels)
    return np.concatenate(
        [hash_rows(pairs, step, symbols.take(at + step, mode="wrap")) for step in (-1, 1)]
    )
