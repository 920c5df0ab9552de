"""A sparse table over pairs of ids, made for looking up whole arrays at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Odd constants of multiplicative hashing (Knuth, TAOCP vol. 3, section 6.4).
_ROW_FACTOR, _COLUMN_FACTOR = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F
_SLOTS_PER_ENTRY = 8
_EMPTY, _SHARED = 0, -1
_MERGE_EVERY = 1 << 21


def codes_of(rows: Ints, columns: Ints) -> Ints:
    """One integer for each pair of ids. Ids are below 2**31."""
    return (rows << 32) | columns


class Table:
    """Values under sorted, distinct codes. Any other code has the value 0.

    A hash finds nearly every cell in one probe, several times faster than a binary search,
    which is left for the few slots that entries share.
    """

    def __init__(self, codes: Ints, values: Floats) -> None:
        self.codes, self.values = codes, values
        # Entry 0 stands for every empty slot.
        self._codes = np.append(-1, codes)
        self._values = np.append(np.float32(0), values)
        self._bits = (_SLOTS_PER_ENTRY * len(self._codes)).bit_length()
        slots = self._slots_of(codes >> 32, codes & 0xFFFFFFFF)
        entries = np.arange(1, len(self._codes))
        self._entries = np.full(1 << self._bits, _EMPTY, np.int32)
        self._entries[slots] = entries
        self._entries[slots[self._entries[slots] != entries]] = _SHARED

    def get(self, rows: Ints, columns: Ints) -> Floats:
        """The values of `rows` against `columns`, which are broadcast together."""
        codes = codes_of(rows, columns)
        entries = self._entries.take(self._slots_of(rows, columns))
        shared = np.flatnonzero(entries == _SHARED)
        entries.put(shared, self._codes.searchsorted(codes.take(shared), side="right") - 1)
        values: Floats = self._values.take(entries) * (self._codes.take(entries) == codes)
        return values

    def _slots_of(self, rows: Ints, columns: Ints) -> Ints:
        shift, mask = 64 - self._bits, (1 << self._bits) - 1
        return ((rows * _ROW_FACTOR >> shift) & mask) ^ ((columns * _COLUMN_FACTOR >> shift) & mask)


def summed(parts: Iterable[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    """Add up weights by code, merging along the way so that memory follows the distinct codes."""
    held: list[tuple[Ints, Floats]] = [(np.empty(0, np.int64), np.empty(0, np.float32))]
    waiting = 0
    for part in parts:
        held.append(part)
        waiting += len(part[0])
        if waiting > max(_MERGE_EVERY, len(held[0][0])):
            held, waiting = [_merged(held)], 0
    return _merged(held)


def _merged(parts: list[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    codes, places = np.unique(np.concatenate([part[0] for part in parts]), return_inverse=True)
    weights = np.concatenate([part[1] for part in parts])
    return codes, np.bincount(places, weights).astype(np.float32)
