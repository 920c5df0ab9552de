"""The one rule for when a proposal stands in for a pair's links."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases


class StoredPair(NamedTuple):
    source: Phrases
    target: Phrases
    # None where nobody has given links. An empty list is a person's choice of no links.
    links: Sequence[Link] | None

    @property
    def needs_proposal(self) -> bool:
        return self.links is None and bool(self.source and self.target)


def with_proposals(
    pairs: Sequence[StoredPair], propose: Callable[[list[Pair]], Iterable[Sequence[Link]]]
) -> list[Pair]:
    """Each pair with its own links, or else with proposed ones."""
    unlinked = [Pair(pair.source, pair.target) for pair in pairs if pair.needs_proposal]
    proposals = iter(propose(unlinked) if unlinked else ())
    return [
        Pair(pair.source, pair.target, next(proposals) if pair.needs_proposal else pair.links or ())
        for pair in pairs
    ]
