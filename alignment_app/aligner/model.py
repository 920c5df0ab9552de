"""The aligner as the rest of the product sees it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alignment_app.aligner.lcs import lcs_links
from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Link, Pair

# How often a plain LCS link is right.
_LCS_PRECISION = 0.97


class Proposal(NamedTuple):
    links: list[Link]
    # The chance that each link is right.
    link_confidence: list[float]
    # The chance that the pair needs no edit.
    confidence: float
    # Links that are not proposed but are worth a look, with their chances.
    near_misses: list[tuple[Link, float]]


class Doubt(NamedTuple):
    """A reviewed pair that disagrees with the rest of the corpus."""

    # Its place among the pairs that were checked.
    position: int
    # From 0 to 1: how strongly the aligner disagrees with the most disputed link.
    score: float
    suggested: list[Link]


class Aligner:
    @classmethod
    def train(cls, unreviewed: Iterable[Pair], reviewed: Sequence[Pair]) -> "Aligner":
        return cls()

    def propose(self, pairs: Sequence[Pair], recent: Sequence[Pair] = ()) -> list[Proposal]:
        found = (lcs_links(pair.source, pair.target) for pair in pairs)
        return [
            Proposal(links, [_LCS_PRECISION] * len(links), _LCS_PRECISION ** len(links), [])
            for links in found
        ]

    def doubts(self, reviewed: Sequence[Pair]) -> list[Doubt]:
        """The likely mistakes among the reviewed pairs of the training, worst first."""
        return [
            Doubt(position, _LCS_PRECISION, proposal.links)
            for position, proposal in enumerate(self.propose(reviewed))
            if not set(proposal.links) <= set(reviewed[position].links)
        ]

    def to_arrays(self) -> Arrays:
        return {}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Aligner":
        return cls()
