"""Many stretches laid end to end in flat arrays, with a key for each n-gram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpus_app.learning.arrays import Flags, Ints, ahead

LONGEST_NGRAM = 5
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def code_points(stretches: Sequence[str]) -> Ints:
    """The characters of the stretches, end to end, with a 0 before and after each stretch."""
    return np.frombuffer(("\0" + "\0\0".join(stretches) + "\0").encode("utf-32-le"), dtype="<u4")


class Rows:
    """One row a unit, and an edge row before and after each stretch.

    A row also stands for the gap after its unit. Takes symbols, with a space for each cut.
    `starts` and `lengths` are (stretches,), and every other array is (rows,).
    """

    def __init__(self, stretches: Sequence[str]) -> None:
        codes = code_points(stretches)
        is_space = codes == ord(" ")
        self.codes = codes[~is_space]
        self.is_edge: Flags = self.codes == 0
        self.is_cut: Flags = ahead(is_space, 1)[~is_space] | self.is_edge | ahead(self.is_edge, 1)
        edges = np.flatnonzero(self.is_edge)
        self.starts: Ints = edges[::2] + 1
        self.lengths: Ints = edges[1::2] - self.starts
        self.keys = self._ngram_keys()

    def spread(self, values: ArrayLike) -> NDArray[Any]:
        """Values (stretches,) repeated for each row: (rows,)."""
        return np.repeat(values, self.lengths + 2)

    def stretch_keys(self) -> Ints:
        """A hash (stretches,) of each stretch."""
        return np.add.reduceat(self.keys[3], self.starts - 1)

    def _ngram_keys(self) -> dict[int, Ints]:
        """For each n, a hash (rows,) of the n rows from each on, or 0 if they leave a stretch."""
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
