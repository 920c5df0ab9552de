"""Helpers for rows of different lengths that are laid end to end in one array."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])


def bounds_of(sizes: Ints) -> Ints:
    """Where each row starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each row, end to end."""
    bounds = bounds_of(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def span_sums(values: NDArray[Any], starts: Ints, ends: Ints) -> NDArray[Any]:
    """`values[start:end].sum()` for each span. Spans may be empty, and may overlap."""
    running = np.zeros(len(values) + 1, np.result_type(values, np.int64))
    np.cumsum(values, dtype=running.dtype, out=running[1:])
    return np.asarray(running[ends] - running[starts])


def joined(parts: Sequence[Columns]) -> Columns:
    """Named tuples of arrays, end to end."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def rows_of(columns: Columns, rows: Ints | Flags | slice) -> Columns:
    """The same rows of each array of a named tuple."""
    return type(columns)(*(column[rows] for column in columns))


def find(keys: Ints, wanted: Ints) -> Ints:
    """The place of each wanted value among sorted `keys`, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
