"""What a search found in each pair, and how it was translated there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus_app.concordance.search import READ, Search
from corpus_app.models import SentencePair, State
from corpus_app.pairs.proposals import first_pairs, linked
from corpus_app.text.languages import Profiles
from corpus_app.text.pairs import Pair, entry_key, entry_spelling
from corpus_app.text.search import Span
from corpus_app.words.layer import Sentence
from corpus_app.words.query import Found

SUMMARIZED = 1000


class Hit(NamedTuple):
    pair: SentencePair
    # With the pair's own links or, where it has none, the proposed ones.
    work: Pair
    # By side.
    found: tuple[Found, Found]

    @property
    def spans(self) -> tuple[list[Span], list[Span]]:
        return self.found[0].spans, self.found[1].spans

    @property
    def is_by_proposed_reading(self) -> bool:
        return any(found.proposed for found in self.found)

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
    # How many pairs were counted, if the search may have found more.
    limit: int | None

    def pair_ids(self, key: RenderingKey) -> frozenset[int]:
        return next((row.pair_ids for row in self.renderings if row.key == key), frozenset())


def hits_in(search: Search, pairs: Sequence[SentencePair]) -> list[Hit]:
    works = linked(search.corpus, [pair.stored for pair in pairs])
    found = [[Found([], [], [])] * len(pairs)] * 2
    for side, query in search.queries.items():
        found[side] = query.found_in([Sentence.of(pair, side) for pair in pairs])
    return list(map(Hit, pairs, works, zip(found[0], found[1], strict=True)))


def summarize(search: Search) -> Summary:
    pairs, is_cut_short = first_pairs(search.pairs().only(*READ, "links", "state"), SUMMARIZED)
    rows: dict[RenderingKey, Rendering] = {}
    for hit in hits_in(search, pairs):
        for side in search.sides:
            for span in hit.spans[side]:
                found = _rendering(hit, side, span, search.corpus.profiles)
                row = rows.setdefault(found.key, found)
                is_reviewed = hit.pair.state == State.REVIEWED
                (row.reviewed if is_reviewed else row.unreviewed).add(hit.pair.pk)
    commonest_first = sorted(rows.values(), key=lambda row: -len(row.pair_ids))
    return Summary(commonest_first, len(pairs) if is_cut_short else None)


def _rendering(hit: Hit, side: int, span: Span, profiles: Profiles) -> Rendering:
    sentences = hit.work.source, hit.work.target
    own = sentences[side], span.positions, profiles[side]
    other = sentences[1 - side], hit.linked_to(side, [span]), profiles[1 - side]
    key = RenderingKey(side, entry_key(*own), entry_key(*other))
    return Rendering(key, entry_spelling(*own), entry_spelling(*other))
