"""Finding the pairs that hold a string."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from corpus_app.concordance.shortlist import shortlist
from corpus_app.db.paging import ById
from corpus_app.models import Corpus, PairQuerySet, SentencePair
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold

MAX_QUERY_LENGTH = 200
_COLUMNS = "source_search__contains", "target_search__contains"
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

    def pairs(self) -> PairQuerySet:
        """In the corpus's order."""
        if self.is_blank:
            return SentencePair.objects.none()
        pairs = SentencePair.objects.of(self.corpus)
        if (ids := shortlist(self.corpus, set(self.keys))) is not None:
            # These are the corpus's own. Saying so would have SQLite walk its whole index.
            pairs = SentencePair.objects.filter(pk__in=ids).shown()
        return self.among(pairs)

    def among(self, pairs: PairQuerySet) -> PairQuerySet:
        pairs = pairs.standing()
        if self.pair_ids is not None:
            pairs = pairs.filter(pk__in=self.pair_ids)
        if self.state:
            pairs = pairs.filter(state=self.state)
        if self.document_id:
            pairs = pairs.filter(document=self.document_id)
        found = Q()
        for side in self.sides:
            opposite = fold(tidy(self.opposite), self.corpus.profiles[1 - side])
            facing = {_COLUMNS[1 - side]: opposite} if opposite else {}
            found |= Q(**{_COLUMNS[side]: self.keys[side]}, **facing)
        return pairs.filter(found)

    def matches(self) -> ById[SentencePair]:
        return ById(self.pairs(), _LISTED)
