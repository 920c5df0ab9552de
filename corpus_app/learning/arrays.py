"""Tools for flat numpy arrays: ragged rows laid end to end, and 64-bit keys."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])

MISSING = -1


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """Row sizes (n,) to (n + 1,): where each row starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each of n rows, end to end: (sum of sizes,)."""
    bounds = bounds_of(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def span_sums(values: NDArray[Any], starts: Ints, ends: Ints) -> NDArray[Any]:
    """`values[start:end].sum()` for each of n spans, which may be empty or overlap: (n,)."""
    running = np.zeros(len(values) + 1, np.result_type(values, np.int64))
    np.cumsum(values, dtype=running.dtype, out=running[1:])
    return np.asarray(running[ends] - running[starts])


def ahead(values: NDArray[Any], steps: int) -> NDArray[Any]:
    """For each of `values` (n,), the one so many places on, or back if negative. It wraps round."""
    steps %= len(values)
    return np.concatenate((values[steps:], values[:steps]))


def concatenated(parts: Sequence[Columns]) -> Columns:
    """Named tuples of arrays as one, each array joined along its first axis."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def rows_of(columns: Columns, rows: Ints | Flags | slice) -> Columns:
    """The same rows of each array of a named tuple."""
    return type(columns)(*(column[rows] for column in columns))


def find(keys: Ints, wanted: Ints) -> Ints:
    """The index of each of `wanted` (n,) among the sorted `keys`, or MISSING: (n,)."""
    if not len(keys):
        return np.full(len(wanted), MISSING)
    # Searching in order is several times faster, as it keeps to the processor's cache.
    order, indices = np.argsort(wanted), np.empty(len(wanted), np.intp)
    indices[order] = np.searchsorted(keys[:-1], wanted[order])
    return np.where(keys[indices] == wanted, indices, MISSING)


def factorize(keys: Ints) -> tuple[Ints, Ints]:
    """`np.unique(keys, return_inverse=True)` in about half the memory: its indices are 32-bit."""
    order = np.argsort(keys)
    keys = keys[order]
    is_new, indices = _is_new(keys), np.empty(len(keys), np.int32)
    indices[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys[is_new], indices


def distinct(keys: Ints) -> Ints:
    """`np.unique(keys)`, many times faster, by sorting `keys` (n,) in place."""
    keys.sort()
    return keys[_is_new(keys)]


def paired(high: Ints, low: Ints) -> Ints:
    """Two arrays of 31-bit ids, broadcast, as keys that sort by `high`. `>> 32` gives it back."""
    return high.astype(np.int64, copy=False) << 32 | low


def hash_rows(*columns: Ints | Flags | int) -> Ints:
    """A key (n,) for each row of these columns, each (n,) or a constant."""
    keys = np.zeros(1, np.int64)
    for column in columns:
        keys = (keys + column + 1) * 0x2545F4914F6CDD1D
        keys ^= keys >> 29
    return keys


def hash_spans(tokens: Ints, starts: Ints, ends: Ints) -> Ints:
    """A key (n,) for each of n spans `tokens[start:end]`."""
    keys, rows, offset = np.zeros(len(starts), np.int64), np.flatnonzero(ends > starts), 0
    while len(rows):
        keys[rows] = hash_rows(keys[rows], tokens[starts[rows] + offset])
        offset += 1
        rows = rows[starts[rows] + offset < ends[rows]]
    return keys


def _is_new(keys: Ints) -> Flags:
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    return is_new
