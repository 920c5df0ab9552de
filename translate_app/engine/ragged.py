"""Helpers for rows of different lengths that are laid end to end in one array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def bounds_of(sizes: Ints) -> Ints:
    """Where each row starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each row, end to end."""
    bounds = bounds_of(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def span_sums(values: NDArray[Any], starts: Ints, ends: Ints) -> NDArray[Any]:
    """`values[start:end].sum()` for each span. Spans may be empty, and may overlap."""
    running = np.concatenate([[0], np.cumsum(values, dtype=np.result_type(values, np.int64))])
    return np.asarray(running[ends] - running[starts])


def find(keys: Ints, wanted: Ints) -> Ints:
    """The place of each wanted value among sorted `keys`, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
