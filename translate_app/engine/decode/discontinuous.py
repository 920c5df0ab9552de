"""Entries with a gap, such as `ga~講 → 告訴`, and the detours that they add to a lattice.

Such an entry is two halves. What the first half's source becomes is written before the
translation of the gap, and what the second's becomes after it. Where only the target has a gap
(`告訴 → ga~講`), the second half has no source.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Ints, concatenated, rows_of

# The most units in a gap, which never holds punctuation.
LONGEST_GAP = 8


class GappedSource(NamedTuple):
    entry: int  # of the first half. The next entry is the second half
    before: list[int]  # the source units before the gap
    after: list[int]


class Arcs(NamedTuple):
    """Position p of the input is node 2p + 1, or node 2p while a discontinuous entry is open."""

    origin: Ints  # (arcs,) nodes
    destination: Ints
    entry: Ints  # (arcs,) indices into the phrase table


def with_detours(
    arcs: Arcs, patterns: Sequence[GappedSource], ids: Ints, may_cut: Flags, is_mark: Flags
) -> Arcs:
    """Add, for each match, its two halves and a copy of the arcs in its gap.

    `arcs` is sorted by destination, and the other arrays are (positions,). Matches share the even
    nodes, so one that overlaps an earlier match is left out.
    """
    by_first_unit: dict[int, list[GappedSource]] = {}
    for pattern in patterns:
        by_first_unit.setdefault(pattern[1][0], []).append(pattern)
    added, units, free = [arcs], ids.tolist(), 0

    def is_at(start: int, half: list[int]) -> bool:
        end = start + len(half)
        return bool(units[start:end] == half and may_cut[start] and may_cut[end])

    for start in np.flatnonzero(np.isin(ids, list(by_first_unit)) & may_cut).tolist():
        for entry, before, after in by_first_unit[units[start]]:
            gap = start + len(before)
            if start < free or not is_at(start, before):
                continue
            room = int(np.append(is_mark[gap : gap + LONGEST_GAP], True).argmax())
            ends = [e for e in range(gap + 1, gap + room + 1) if is_at(e, after)]
            if not ends:
                continue
            free = ends[-1] + len(after)
            low, high = np.searchsorted(arcs.destination, [2 * gap + 2, 2 * ends[-1] + 2])
            inside = low + np.flatnonzero(arcs.origin[low:high] > 2 * gap)
            halves = [(2 * start + 1, 2 * gap, entry)]
            halves += [(2 * end, 2 * (end + len(after)) + 1, entry + 1) for end in ends]
            origin, destination, entries = rows_of(arcs, inside)
            added += [Arcs(*np.array(halves).T), Arcs(origin - 1, destination - 1, entries)]
    arcs = concatenated(added)
    return rows_of(arcs, np.argsort(arcs.destination, kind="stable"))
