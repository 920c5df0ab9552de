"""The spans of linked groups: one if a group is unbroken, or two halves round its gap."""

from collections.abc import Sequence

from corpus_app.text.pairs import Group, Link

# Source start and end, then target start and end.
Spans = tuple[int, int, int, int]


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


def _is_run(positions: Sequence[int]) -> bool:
    return not positions or positions[-1] - positions[0] + 1 == len(positions)


def _span(positions: Sequence[int]) -> tuple[int, int]:
    return (positions[0], positions[-1] + 1) if positions else (0, 0)
