"""What a search found in each pair, and how it was translated there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus_app.concordance.search import Search
from corpus_app.models import SentencePair, State
from corpus_app.pairs.proposals import linked
from corpus_app.text.languages import Profiles
from corpus_app.text.pairs import Pair, entry_key, entry_spelling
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


class RenderingKey(NamedTuple):
    """The dictionary keys of the phrases that hold a hit, and of those linked to them."""

    side: int
    phrase: str
    translation: str


@dataclass
class Rendering:
    """One row of “How it was translated”, spelled as in the first of its pairs."""

    key: RenderingKey
    phrase: str
    translation: str
    # The ids of its pairs.
    reviewed: set[int] = field(default_factory=set)
    unreviewed: set[int] = field(default_factory=set)

    @property
    def pair_ids(self) -> frozenset[int]:
        return frozenset(self.reviewed | self.unreviewed)


class Summary(NamedTuple):
    # Commonest first.
    renderings: list[Rendering]
    # Whether the search may have found more than the `SUMMARIZED` pairs that were counted.
    is_partial: bool

    def pair_ids(self, key: RenderingKey) -> frozenset[int]:
        return next((row.pair_ids for row in self.renderings if row.key == key), frozenset())


def hits_in(search: Search, pairs: Sequence[SentencePair]) -> list[Hit]:
    works = linked(search.corpus, [pair.stored for pair in pairs])
    return [_hit(search, pair, work) for pair, work in zip(pairs, works, strict=True)]


def summarize(search: Search) -> Summary:
    pairs = list(search.pairs().only("source", "target", "links", "reading", "state")[:SUMMARIZED])
    rows: dict[RenderingKey, Rendering] = {}
    for hit in hits_in(search, pairs):
        for side in search.sides:
            for span in hit.spans[side]:
                found = _rendering(hit, side, span, search.corpus.profiles)
                row = rows.setdefault(found.key, found)
                is_reviewed = hit.pair.state == State.REVIEWED
                (row.reviewed if is_reviewed else row.unreviewed).add(hit.pair.pk)
    commonest_first = sorted(rows.values(), key=lambda row: -len(row.pair_ids))
    return Summary(commonest_first, len(pairs) == SUMMARIZED)


def _rendering(hit: Hit, side: int, span: Span, profiles: Profiles) -> Rendering:
    sentences = hit.work.source, hit.work.target
    own = sentences[side], span.positions, profiles[side]
    other = sentences[1 - side], hit.linked_to(side, [span]), profiles[1 - side]
    key = RenderingKey(side, entry_key(*own), entry_key(*other))
    return Rendering(key, entry_spelling(*own), entry_spelling(*other))


def _hit(search: Search, pair: SentencePair, work: Pair) -> Hit:
    def found(phrases: Phrases, side: int) -> list[Span]:
        key, profile = search.keys[side], search.corpus.profiles[side]
        return find(phrases, key, profile) if phrases and side in search.sides else []

    source, target = found(work.source, 0), found(work.target, 1)
    in_reading = found([pair.reading] if pair.reading else [], 0)
    if in_reading and not source:
        source = read_as(work.source, pair.reading, in_reading)
    return Hit(pair, work, (source, target), in_reading)
