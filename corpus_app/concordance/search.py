"""Finding the pairs that hold a string."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from corpus_app.concordance.shortlist import Shortlist
from corpus_app.db.paging import ById, has_id_in
from corpus_app.models import Audience, Corpus, PairQuerySet, SentencePair
from corpus_app.models.pairs import SEARCH_COLUMNS
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold
from corpus_app.words.layer import Sentence
from corpus_app.words.query import Query

MAX_QUERY_LENGTH = 200
# Tones, word bounds and other scripts are checked pair by pair, in at most this many a language.
MOST_READ = 2000
# The fields that a search reads.
READ = "source", "target", "reading", "source_spacing", "target_spacing"
_LISTED = 1000


@dataclass(frozen=True)
class Search:
    corpus: Corpus
    query: str
    # None looks in both languages.
    side: int | None = None
    # Text that the side facing the hit must hold.
    opposite: str = ""
    state: str = ""
    document_id: int | None = None
    # Narrows the search to these pairs.
    pair_ids: frozenset[int] | None = None
    exact_tones: bool = False
    whole_words: bool = False

    @cached_property
    def queries(self) -> dict[int, Query]:
        """For each side that is searched."""
        options = self.exact_tones, self.whole_words
        return {
            side: Query(self.corpus, side, self.query, Audience.MEMBERS, *options)
            for side in self.sides
        }

    @property
    def is_strict(self) -> bool:
        return self.exact_tones or self.whole_words

    @property
    def is_correctable(self) -> bool:
        """A correction changes every hit in a pair, also those that the options leave unlit."""
        return not self.is_blank and not self.is_strict

    @cached_property
    def keys(self) -> list[str]:
        """The query as each side's language folds it."""
        return [fold(tidy(self.query), profile) for profile in self.corpus.profiles]

    @property
    def is_blank(self) -> bool:
        return not all(self.keys)

    @property
    def sides(self) -> tuple[int, ...]:
        return (0, 1) if self.side is None else (self.side,)

    @property
    def is_partial(self) -> bool:
        """Whether there were more pairs to read than `MOST_READ`."""
        return self._found[1]

    def pairs(self) -> PairQuerySet:
        """In the corpus's order."""
        return self._found[0].all()

    def matches(self) -> ById[SentencePair]:
        return ById(self.pairs(), _LISTED)

    def among(self, pairs: PairQuerySet) -> PairQuerySet:
        """Those that hold one of the query's spellings, whatever the tones and word bounds."""
        return self._filtered(pairs).filter(Q(*map(self._holds, self.sides), _connector=Q.OR))

    @cached_property
    def _found(self) -> tuple[PairQuerySet, bool]:
        if self.is_blank:
            return SentencePair.objects.none(), False
        shortlist = Shortlist(self.corpus)
        ids = shortlist.holding({key for query in self.queries.values() for key in query.keys})
        read: set[int] = set()
        is_partial = False
        for side, query in self.queries.items():
            unsure = self._unsure(query, shortlist, ids)
            is_partial |= len(unsure) > MOST_READ
            found = query.found_in([Sentence.of(pair, side) for pair in unsure[:MOST_READ]])
            read.update(pair.pk for pair, hits in zip(unsure, found, strict=False) if hits)
        sure = [self._holds(side) for side, query in self.queries.items() if not query.is_strict]
        if not sure:
            return self._pairs(read), is_partial
        pairs = self._pairs(None if ids is None else ids | read)
        return pairs.filter(Q(*sure, has_id_in(read), _connector=Q.OR)), is_partial

    def _unsure(
        self, query: Query, shortlist: Shortlist, ids: set[int] | None
    ) -> list[SentencePair]:
        """The first pairs that must be read to tell whether they hold the query."""
        side = query.side
        kinds = []
        if query.may_be_in_other_script and (other := _other_script(query, shortlist)) != set():
            pairs = self._pairs(other).filter(self._facing[side])
            kinds.append(query.in_other_script(pairs, SEARCH_COLUMNS[side]))
        if query.is_strict:
            kinds.append(self._pairs(ids).filter(self._holds(side)))
        found = [pair for kind in kinds for pair in kind.only(*READ, "position")[: MOST_READ + 1]]
        return sorted(found, key=lambda pair: pair.position)

    def _pairs(self, ids: set[int] | None) -> PairQuerySet:
        if ids is None:
            return self._filtered(SentencePair.objects.of(self.corpus))
        # The ids are this corpus's. Filtering by it too would have SQLite walk its whole index.
        return self._filtered(SentencePair.objects.filter(has_id_in(ids)).shown())

    def _filtered(self, pairs: PairQuerySet) -> PairQuerySet:
        pairs = pairs.standing()
        if self.pair_ids is not None:
            pairs = pairs.filter(has_id_in(self.pair_ids))
        if self.state:
            pairs = pairs.filter(state=self.state)
        if self.document_id:
            pairs = pairs.filter(document=self.document_id)
        return pairs

    def _holds(self, side: int) -> Q:
        return self.queries[side].held_by(SEARCH_COLUMNS[side]) & self._facing[side]

    @cached_property
    def _facing(self) -> dict[int, Q]:
        """For a hit on each side, what the other side must hold."""
        return {
            side: Query(self.corpus, 1 - side, self.opposite, Audience.MEMBERS).held_by(
                SEARCH_COLUMNS[1 - side]
            )
            for side in self.sides
        }


def _other_script(query: Query, shortlist: Shortlist) -> set[int] | None:
    """The pairs that have text in the script that the query is not in, or None if they are many."""
    if not query.has_syllables:
        return shortlist.romanized(query.side)
    return None if query.has_han else shortlist.unread(query.side)
