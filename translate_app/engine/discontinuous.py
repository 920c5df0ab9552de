"""Entries with a gap, such as `ga~講 → 告訴`, and the detours that they add to a lattice.

Such an entry is two halves. What the first half's source becomes is written before the
translation of the gap, and what the second's becomes after it. Where only the target has a gap
(`告訴 → ga~講`), the second half has no source.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.text.pairs import Group, Link
from translate_app.engine.ragged import Flags, Ints, joined, rows_of

# Source start and end, then target start and end.
Spans = tuple[int, int, int, int]
# The most units in a gap, which never holds punctuation.
LONGEST_GAP = 8


class Pattern(NamedTuple):
    """The entry `entry` opens it and the next entry closes it."""

    entry: int
    before: list[int]
    after: list[int]


class Arcs(NamedTuple):
    """Position p of the input is node 2p + 1, or node 2p while a discontinuous entry is open."""

    origin: Ints
    destination: Ints
    entry: Ints


def unbroken(group: Group) -> Spans | None:
    """A group's spans, in phrases, if neither of its sides has a gap."""
    source, target = group
    return (*_span(source), *_span(target)) if _is_run(source) and _is_run(target) else None


def around_gap(group: Group, links: Sequence[Link]) -> list[Spans]:
    """The two halves of a group, in phrases. Nothing if it is not wrapped round one filling."""
    source, target = group
    if _is_run(source):
        filling = [s for s, t in links if target[0] < t < target[-1] and t not in target]
        if min(filling, default=None) != source[-1] + 1:
            return []
    else:
        filling = [s for s in range(source[0], source[-1]) if s not in source]
    middle = min((t for s, t in links if s in filling), default=target[-1] + 1)
    halves = [
        [
            [p for p in side if (p < cut) == is_first]
            for side, cut in ((source, min(filling)), (target, middle))
        ]
        for is_first in (True, False)
    ]
    if not all(_is_run(side) for half in halves for side in half):
        return []
    return [(*_span(left), *_span(right)) for left, right in halves]


def with_detours(
    arcs: Arcs, patterns: Sequence[Pattern], ids: Ints, may_cut: Flags, is_mark: Flags
) -> Arcs:
    """Add, for each match, its two halves and a copy of the arcs in its gap.

    `arcs` is sorted by destination. Matches share the side nodes, so one that overlaps an earlier
    match is left out.
    """
    by_first_unit: dict[int, list[Pattern]] = {}
    for pattern in patterns:
        by_first_unit.setdefault(pattern[1][0], []).append(pattern)
    added = [arcs]
    units, free = ids.tolist(), 0
    for start in np.flatnonzero(np.isin(ids, list(by_first_unit)) & may_cut).tolist():
        for entry, before, after in by_first_unit[units[start]]:
            gap = start + len(before)
            if start < free or units[start:gap] != before or not may_cut[gap]:
                continue
            room = int(np.append(is_mark[gap : gap + LONGEST_GAP], True).argmax())
            ends = [
                end
                for end in range(gap + 1, gap + room + 1)
                if units[end : end + len(after)] == after
                and may_cut[end]
                and may_cut[end + len(after)]
            ]
            if not ends:
                continue
            free = ends[-1] + len(after)
            low, high = np.searchsorted(arcs.destination, [2 * gap + 2, 2 * ends[-1] + 2])
            inside = low + np.flatnonzero(arcs.origin[low:high] > 2 * gap)
            halves = [(2 * start + 1, 2 * gap, entry)]
            halves += [(2 * end, 2 * (end + len(after)) + 1, entry + 1) for end in ends]
            added.append(Arcs(*np.array(halves).T))
            added.append(
                Arcs(arcs.origin[inside] - 1, arcs.destination[inside] - 1, arcs.entry[inside])
            )
    arcs = joined(added)
    return rows_of(arcs, np.argsort(arcs.destination, kind="stable"))


def _is_run(positions: Sequence[int]) -> bool:
    return not positions or positions[-1] - positions[0] + 1 == len(positions)


def _span(positions: Sequence[int]) -> tuple[int, int]:
    return (positions[0], positions[-1] + 1) if positions else (0, 0)
