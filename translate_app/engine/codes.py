"""64-bit codes that stand for rows of numbers, and are far cheaper to sort and to keep."""

import numpy as np

from translate_app.engine.ragged import Flags, Ints


def mix(*columns: Ints | Flags | int) -> Ints:
    """One code for each row of these columns."""
    code = np.zeros(1, np.int64)
    for column in columns:
        code = (code + column + 1) * 0x2545F4914F6CDD1D
        code ^= code >> 29
    return code


def span_codes(tokens: Ints, starts: Ints, ends: Ints) -> Ints:
    """One code for each `tokens[start:end]`."""
    codes, rows, offset = np.zeros(len(starts), np.int64), np.flatnonzero(ends > starts), 0
    while len(rows):
        codes[rows] = mix(codes[rows], tokens[starts[rows] + offset])
        offset += 1
        rows = rows[starts[rows] + offset < ends[rows]]
    return codes


def numbered(codes: Ints) -> tuple[Ints, Ints]:
    """The different codes in order, and the place of each code among them.

    This takes about half the memory of `np.unique`, whose places are 64-bit.
    """
    order = np.argsort(codes)
    codes = codes[order]
    is_new = _differs(codes)
    places = np.empty(len(codes), np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return codes[is_new], places


def distinct(codes: Ints) -> Ints:
    """Sorts `codes` in place. `np.unique` hashes them, which is many times slower."""
    codes.sort()
    return codes[_differs(codes)]


def paired(high: Ints, low: Ints) -> Ints:
    """Two numbers as one that sorts by the first. `>> 32` gives that back."""
    return high.astype(np.int64) << 32 | low


def _differs(codes: Ints) -> Flags:
    is_new = np.ones(len(codes), bool)
    is_new[1:] = codes[1:] != codes[:-1]
    return is_new
