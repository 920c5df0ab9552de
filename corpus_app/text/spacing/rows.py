"""Many stretches laid end to end in flat arrays, with a key for each n-gram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead, factorize
from corpus_app.learning.lookup import LookupTable

LONGEST_NGRAM = 5
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def code_points(stretches: Sequence[str]) -> Ints:
    """The characters of the stretches, end to end, with a 0 before and after each stretch."""
    return np.frombuffer(("\0" + "\0\0".join(stretches) + "\0").encode("utf-32-le"), dtype="<u4")


def stretches_of(is_edge: Flags) -> tuple[Ints, Ints]:
    """The first row and the length of each stretch, (stretches,), given the edges (rows,)."""
    edges = np.flatnonzero(is_edge)
    return edges[::2] + 1, edges[1::2] - edges[::2] - 1


def word_keys(words: str) -> Ints:
    """The key (words,) that `Rows` gives each of these symbols, which have spaces between them."""
    codes = code_points([words.replace(" ", "\0")])
    edges = np.flatnonzero(codes == 0)
    starts, lengths = edges[:-1] + 1, np.diff(edges) - 1
    keys = np.zeros(len(starts), np.uint64)
    for n in range(1, lengths.max() + 1):
        keys = np.where(
            lengths >= n, _mixed(keys, codes.take(starts + n - 1, mode="clip"), n), keys
        )
    return keys


def _mixed(keys: Ints, codes: Ints, n: int) -> Ints:
    keys = (keys + codes + np.uint64(n)) * _ODD_MULTIPLIER
    return keys ^ keys >> np.uint64(29)


class Rows:
    """One row a unit, and an edge row before and after each stretch.

    A row also stands for the gap after its unit. Takes symbols, with a space for each cut and a
    hyphen for each gap that the spelling closes.
    `starts` and `lengths` are (stretches,), and every other array is (rows,).
    """

    def __init__(self, stretches: Sequence[str]) -> None:
        codes = code_points(stretches)
        is_space, is_hyphen = codes == ord(" "), codes == ord("-")
        is_row = ~(is_space | is_hyphen)
        self.codes = codes[is_row]
        self.is_joined: Flags = ahead(is_hyphen, 1)[is_row]
        self.is_edge: Flags = self.codes == 0
        self.is_cut: Flags = ahead(is_space, 1)[is_row] | self.is_edge | ahead(self.is_edge, 1)
        self.starts, self.lengths = stretches_of(self.is_edge)
        self.keys = self._ngram_keys()
        self._distinct: dict[int, tuple[Ints, Ints]] = {}

    def look_up(self, table: LookupTable, n: int) -> Floats:
        """The table's values for the n-gram at each row: (columns, rows)."""
        if n not in self._distinct:
            self._distinct[n] = factorize(self.keys[n])
        keys, indices = self._distinct[n]
        return table.get(keys).take(indices, axis=1)

    def spread(self, values: ArrayLike) -> NDArray[Any]:
        """Values (stretches,) repeated for each row: (rows,)."""
        return np.repeat(values, self.lengths + 2)

    def stretch_keys(self) -> Ints:
        """A hash (stretches,) of each stretch."""
        return np.add.reduceat(self.keys[3], self.starts - 1)

    def _ngram_keys(self) -> dict[int, Ints]:
        """For each n, a hash (rows,) of the n rows from each on, or 0 if they leave a stretch."""
        keys = {}
        mixed: Ints = np.zeros(len(self.codes), np.uint64)
        is_valid = ~self.is_edge
        for n in range(1, LONGEST_NGRAM + 1):
            mixed = _mixed(mixed, ahead(self.codes, n - 1), n)
            if n == 2:
                is_valid = is_valid | ~ahead(self.is_edge, 1)
            elif n > 2:
                is_valid = is_valid & ~ahead(self.is_edge, n - 2)
            keys[n] = mixed * is_valid
        return keys
