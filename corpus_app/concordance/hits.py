"""What a search found in each pair, and how it was translated there."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus_app.concordance.search import Search
from corpus_app.models import SentencePair, State
from corpus_app.pairs.proposals import linked
from corpus_app.text.pairs import Pair, entry_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.search import Span, find, read_as

SUMMARIZED = 1000


class Hit(NamedTuple):
    pair: SentencePair
    # With the pair's own links or, where it has none, the proposed ones.
    work: Pair
    # By side. A match in the reading also stands here, as the text that is read that way.
    spans: tuple[list[Span], list[Span]]
    in_reading: list[Span]

    @property
    def is_proposal(self) -> bool:
        return self.pair.links is None and bool(self.work.links)

    @property
    def is_draft(self) -> bool:
        return bool(self.pair.links) and self.pair.state != State.REVIEWED

    def linked_to(self, side: int, spans: Iterable[Span]) -> list[int]:
        """The positions on the other side that are linked to spans of `side`."""
        touched = {position for span in spans for position in span.positions}
        return sorted({link[1 - side] for link in self.work.links if link[side] in touched})


class Rendering(NamedTuple):
    """The phrases that held a hit, and those linked to them, as dictionary keys."""

    side: int
    phrase: str
    translation: str
    reviewed: int
    unreviewed: int


class Summary(NamedTuple):
    # Commonest first.
    renderings: list[Rendering]
    # Whether the search may have found more than the `SUMMARIZED` pairs that were counted.
    is_partial: bool


def hits_in(search: Search, pairs: Sequence[SentencePair]) -> list[Hit]:
    works = linked(search.corpus, [pair.stored for pair in pairs])
    return [_hit(search, pair, work) for pair, work in zip(pairs, works, strict=True)]


def summarize(search: Search) -> Summary:
    pairs = list(search.pairs().only("source", "target", "links", "reading", "state")[:SUMMARIZED])
    every: Counter[tuple[int, str, str]] = Counter()
    reviewed: Counter[tuple[int, str, str]] = Counter()
    for hit in hits_in(search, pairs):
        keys = [_keys(hit, side, span) for side in search.sides for span in hit.spans[side]]
        every.update(keys)
        reviewed.update(keys if hit.pair.state == State.REVIEWED else ())
    rows = [Rendering(*k, reviewed[k], count - reviewed[k]) for k, count in every.most_common()]
    return Summary(rows, len(pairs) == SUMMARIZED)


def _keys(hit: Hit, side: int, span: Span) -> tuple[int, str, str]:
    own, other, _ = hit.work.turned() if side else hit.work
    return side, entry_key(own, span.positions), entry_key(other, hit.linked_to(side, [span]))


def _hit(search: Search, pair: SentencePair, work: Pair) -> Hit:
    def found(phrases: Phrases, side: int) -> list[Span]:
        key, profile = search.keys[side], search.corpus.profiles[side]
        return find(phrases, key, profile) if phrases and side in search.sides else []

    source, target = found(work.source, 0), found(work.target, 1)
    in_reading = found([pair.reading] if pair.reading else [], 0)
    if in_reading and not source:
        source = read_as(work.source, pair.reading, in_reading)
    return Hit(pair, work, (source, target), in_reading)
