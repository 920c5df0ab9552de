"""Sparse tables that look up whole arrays of keys at once. A missing key has the value 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, factorize, find, paired

# Odd constants of multiplicative hashing (Knuth, TAOCP vol. 3, section 6.4).
_ROW_FACTOR, _COLUMN_FACTOR = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F
_SLOTS_PER_ENTRY = 8
_COLLISION = -1
_MERGE_EVERY = 1 << 21


class LookupTable(NamedTuple):
    keys: Ints  # (k,) sorted and unsigned. The first is 0, which stands for no key
    values: Floats  # (k, columns), zeros in the first row

    @classmethod
    def of_sums(cls, keys: Ints, columns: Sequence[Floats | Flags]) -> "LookupTable":
        """Add up each column (n,) over the rows that share one of `keys` (n,)."""
        keys, indices = np.unique(np.append(keys, np.uint64(0)), return_inverse=True)
        values = np.empty((len(keys), len(columns)), np.float32)
        for number, column in enumerate(columns):
            values[:, number] = np.bincount(indices[:-1], column, len(keys))
        values[0] = 0
        return cls(keys, values)

    def get(self, keys: Ints) -> Floats:
        """The values of `keys` (n,): (columns, n)."""
        return np.ascontiguousarray(self.values.take(find(self.keys, keys), axis=0, mode="clip").T)


@dataclass
class SparseMatrix:
    """Hashed: a probe is several times faster than a binary search, which settles collisions."""

    keys: Ints  # (k,) `paired(row, column)`, sorted and distinct
    values: Floats  # (k,)

    def __post_init__(self) -> None:
        # Entry 0 stands for every empty slot.
        self._keys, self._values = np.append(-1, self.keys), np.append(np.float32(0), self.values)
        self._bits = (_SLOTS_PER_ENTRY * len(self._keys)).bit_length()
        slots = self._slots_of(self.keys >> 32, self.keys & 0xFFFFFFFF)
        entries = np.arange(1, len(self._keys))
        self._entries = np.zeros(1 << self._bits, np.int32)
        self._entries[slots] = entries
        self._entries[slots[self._entries[slots] != entries]] = _COLLISION

    def get(self, rows: Ints, columns: Ints) -> Floats:
        """The values at `rows` and `columns`, in the shape to which those two broadcast."""
        keys, entries = paired(rows, columns), self._entries.take(self._slots_of(rows, columns))
        collided = np.flatnonzero(entries == _COLLISION)
        entries.put(collided, self._keys.searchsorted(keys.take(collided), side="right") - 1)
        return np.asarray(self._values.take(entries) * (self._keys.take(entries) == keys))

    def _slots_of(self, rows: Ints, columns: Ints) -> Ints:
        shift, mask = 64 - self._bits, (1 << self._bits) - 1
        return ((rows * _ROW_FACTOR >> shift) & mask) ^ ((columns * _COLUMN_FACTOR >> shift) & mask)


def sum_by_key(parts: Iterable[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    """Parts of keys (n,) and weights (n,) to the sorted distinct keys and their sums.

    Parts are merged along the way, so that memory follows the number of distinct keys.
    """
    held: list[tuple[Ints, Floats]] = [(np.empty(0, np.int64), np.empty(0, np.float32))]
    waiting = 0
    for part in parts:
        held.append(part)
        waiting += len(part[0])
        if waiting > max(_MERGE_EVERY, len(held[0][0])):
            held, waiting = [_merged(held)], 0
    return _merged(held)


def _merged(parts: list[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    keys, indices = factorize(np.concatenate([keys for keys, _ in parts]))
    return keys, np.bincount(indices, np.concatenate([w for _, w in parts])).astype(np.float32)
