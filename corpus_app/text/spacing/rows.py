"""Many stretches laid end to end in flat arrays, and tables keyed by their n-grams."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]

LONGEST_NGRAM = 5
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def ahead(values: NDArray[Any], steps: int) -> NDArray[Any]:
    """For each row, the value so many rows on (or back, if negative), wrapping at the ends."""
    steps %= len(values)
    return np.concatenate((values[steps:], values[:steps]))


def code_points(stretches: Sequence[str]) -> NDArray[np.uint32]:
    """The characters of the stretches, with a 0 before and after each stretch."""
    return np.frombuffer(("\0" + "\0\0".join(stretches) + "\0").encode("utf-32-le"), dtype="<u4")


class Rows:
    """One row a unit, and an edge row before and after each stretch.

    A row also stands for the gap after its unit. Takes symbols, with a space for each cut.
    """

    def __init__(self, stretches: Sequence[str]) -> None:
        codes = code_points(stretches)
        is_space = codes == ord(" ")
        self.codes = codes[~is_space]
        self.is_edge: Flags = self.codes == 0
        self.is_cut: Flags = ahead(is_space, 1)[~is_space] | self.is_edge | ahead(self.is_edge, 1)
        edges = np.flatnonzero(self.is_edge)
        self.starts: Integers = edges[::2] + 1
        self.lengths: Integers = edges[1::2] - self.starts
        self.keys = self._ngram_keys()

    def spread(self, values: ArrayLike) -> NDArray[Any]:
        """One value a stretch, as one a row."""
        return np.repeat(values, self.lengths + 2)

    def stretch_keys(self) -> Keys:
        return np.add.reduceat(self.keys[3], self.starts - 1)

    def _ngram_keys(self) -> dict[int, Keys]:
        """For each n, a hash of the n rows from each row on, or 0 if they leave their stretch."""
        keys = {}
        mixed = np.zeros(len(self.codes), np.uint64)
        is_valid = ~self.is_edge
        for n in range(1, LONGEST_NGRAM + 1):
            mixed = (mixed + ahead(self.codes, n - 1) + np.uint64(n)) * _ODD_MULTIPLIER
            mixed ^= mixed >> np.uint64(29)
            if n == 2:
                is_valid = is_valid | ~ahead(self.is_edge, 1)
            elif n > 2:
                is_valid = is_valid & ~ahead(self.is_edge, n - 2)
            keys[n] = mixed * is_valid
        return keys


class Table(NamedTuple):
    """Sorted `keys` (k,) and their `values` (k, columns). Key 0 comes first and holds zeros."""

    keys: Keys
    values: Floats

    @classmethod
    def of_sums(cls, keys: Keys, columns: Sequence[NDArray[Any]]) -> "Table":
        """Add up each column, (rows,), over the rows that share a key."""
        distinct, index = np.unique(np.append(keys, np.uint64(0)), return_inverse=True)
        values = np.empty((len(distinct), len(columns)), np.float32)
        for number, column in enumerate(columns):
            values[:, number] = np.bincount(index[:-1], column, len(distinct))
        values[0] = 0
        return cls(distinct, values)

    def look_up(self, keys: Keys) -> Floats:
        """The values of each key, (columns, rows), with zeros for a key that is not there."""
        return np.ascontiguousarray(self.values.take(find(self.keys, keys), axis=0).T)


def find(sorted_keys: Keys, keys: Keys) -> Integers:
    """The position of each key, or 0 where it is missing."""
    # Searching in order is several times faster, as it keeps to the processor's cache.
    order = np.argsort(keys)
    positions = np.empty(len(keys), np.intp)
    positions[order] = np.searchsorted(sorted_keys[:-1], keys[order])
    found: Integers = positions * (sorted_keys[positions] == keys)
    return found
