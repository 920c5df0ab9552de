"""How close proposed links are to reference links."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus_app.text.pairs import Link


class Scores(NamedTuple):
    pairs: int
    precision: float
    recall: float
    clean: float  # the share of pairs whose links are all right
    edits: float  # links to add or remove, per pair


def score(proposed: Iterable[Iterable[Link]], reference: Iterable[Iterable[Link]]) -> Scores:
    """Score the links of each pair in turn. A share of nothing counts as 1: none was wrong."""
    pairs = [(set(ours), set(theirs)) for ours, theirs in zip(proposed, reference, strict=True)]
    right = sum(len(ours & theirs) for ours, theirs in pairs)
    return Scores(
        pairs=len(pairs),
        precision=_share(right, sum(len(ours) for ours, _ in pairs)),
        recall=_share(right, sum(len(theirs) for _, theirs in pairs)),
        clean=_share(sum(ours == theirs for ours, theirs in pairs), len(pairs)),
        edits=sum(len(ours ^ theirs) for ours, theirs in pairs) / max(len(pairs), 1),
    )


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 1.0
