"""A query with its filters, and its hits and counts as pages, the API and downloads take them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus_app.learning.arrays import MISSING, Flags, Ints, hash_rows
from corpus_app.models import Corpus
from corpus_app.text.errors import InputError
from corpus_app.text.queries import counts
from corpus_app.text.queries.index import SideIndex, WordIndex
from corpus_app.text.queries.language import Term, parse_query
from corpus_app.text.queries.matching import Hits, find_hits, linked_to
from corpus_app.text.syntax.trees import TAGS
from corpus_app.variants.table import spellings_in

MAX_WINDOW = 10
# With their variants, shared among the words of a query. This bounds its cost.
_MOST_SPELLINGS = 64
_WORDS_SORTED_BY = 3


class LinkFilter(models.TextChoices):
    CROSSING = "crossing", _("With a change of word order")
    UNLINKED = "unlinked", _("With no counterpart")


class HitOrder(models.TextChoices):
    CORPUS = "corpus", _("In corpus order")
    LEFT = "left", _("By the words before")
    HIT = "hit", _("By the hit")
    RIGHT = "right", _("By the words after")


@dataclass(frozen=True)
class Query:
    query: str = ""
    side: int = 0
    linked_to: str = ""
    links: str = ""
    reviewed: bool = False
    document: int | None = None
    column: str = ""
    value: str = ""
    sample: int | None = None
    seed: int = 1
    order: str = HitOrder.CORPUS
    # How many words before and after a hit are its collocates.
    before: int = 3
    after: int = 3


class Line(NamedTuple):
    """A hit in its context."""

    pair: int
    document: int
    is_reviewed: bool
    left: list[str]
    words: list[str]
    right: list[str]
    readings: list[str]
    tags: list[str]
    # The other side's words, each with whether it is linked to the hit.
    translation: list[tuple[str, bool]]

    @property
    def translated_words(self) -> list[str]:
        return [word for word, _ in self.translation]

    @property
    def linked_words(self) -> list[str]:
        return [word for word, is_linked in self.translation if is_linked]


class CountedItem(NamedTuple):
    text: str
    reading: str
    tag: str
    times: int
    score: float


class Results:
    def __init__(self, corpus: Corpus, index: WordIndex, query: Query) -> None:
        self.corpus, self.index, self.query = corpus, index, query
        self.side, self._other = index.sides[query.side], index.sides[1 - query.side]
        self.hits = self._filtered(self._find(query.side, query.query or "_"))
        # Before any sample is drawn.
        self.total = len(self.hits.starts)
        if query.sample and query.sample < self.total:
            # By a hash of each hit, so that a seed draws the same ones after edits elsewhere.
            rows = self.side.rows[self.hits.starts]
            places = self.hits.starts - self.side.bounds[rows]
            lots = hash_rows(query.seed, index.rows.pair[rows], places)
            self.hits = self.hits.where(np.argpartition(lots, query.sample)[: query.sample])

    def __len__(self) -> int:
        return len(self.hits.starts)

    def __getitem__(self, page: slice) -> list[Line]:
        return list(map(self.line, *self.in_order(page.stop).where(page)))

    def in_order(self, most: int) -> Hits:
        """At least the first so many. The rest are never sorted."""
        hits = self.hits
        if 0 < most < len(self):
            first = next(self._sort_keys(hits))
            hits = hits.where(first <= np.partition(first, most)[most])
        return hits.where(np.lexsort(list(self._sort_keys(hits))[::-1]))

    def line(self, start: int, end: int) -> Line:
        side, other, rows = self.side, self._other, self.index.rows
        row = side.rows[start]
        types = side.tokens.type[start:end]
        groups = set(side.tokens.group[start:end].tolist()) - {MISSING}
        first, last = other.bounds[row : row + 2]
        are_linked = [group in groups for group in other.tokens.group[first:last].tolist()]
        return Line(
            *(int(rows.pair[row]), int(rows.document[row]), bool(rows.is_reviewed[row])),
            side.words(side.bounds[row], start),
            side.words(start, end),
            side.words(end, side.bounds[row + 1]),
            [side.readings[own] for own in types],
            [_tag(side, own) for own in types],
            list(zip(other.words(first, last), are_linked, strict=True)),
        )

    def frequencies(self) -> "CountedList":
        return CountedList(self.side, counts.frequencies(self.side, self.hits, self._scope))

    def collocates(self) -> "CountedList":
        window = self.query.before, self.query.after
        return CountedList(self.side, counts.collocates(self.side, self.hits, self._scope, *window))

    @cached_property
    def _scope(self) -> Flags:
        """Which pairs are searched."""
        query, rows = self.query, self.index.rows
        scope = rows.is_reviewed >= query.reviewed
        if query.document:
            scope &= rows.document == query.document
        if query.column:
            scope &= self.index.with_cell(query.column, query.value)
        return np.asarray(scope)

    def _find(self, side: int, query: str) -> Hits:
        terms = parse_query(query)
        each = _MOST_SPELLINGS // max(1, sum(len(term.spellings) for term in terms))
        terms = [self._with_variants(side, term, each) for term in terms]
        own = self.index.sides[side]
        if any(term.tags for term in terms) and (own.types.tag == MISSING).all():
            raise InputError("This corpus has no tags yet. An admin can load a treebank.")
        return find_hits(own, terms, self.corpus.profiles[side])

    def _with_variants(self, side: int, term: Term, most: int) -> Term:
        spellings = (
            spelling._replace(text=text)
            for spelling in term.spellings
            # A mark that search ignores has no spellings, and a term with none fits any word.
            for text in spellings_in(self.corpus, side, spelling.text)[:most] or [spelling.text]
        )
        return term._replace(spellings=tuple(spellings))

    def _filtered(self, hits: Hits) -> Hits:
        query, side = self.query, self.side
        if not self._scope.all():
            hits = hits.where(self._scope[side.rows[hits.starts]])
        if query.links == LinkFilter.CROSSING:
            hits = hits.where(hits.holding(side.tokens.is_crossing))
        if query.links == LinkFilter.UNLINKED:
            is_translated = self._other.lengths[side.rows[hits.starts]] > 0
            hits = hits.where(is_translated & ~hits.holding(side.tokens.group != MISSING))
        if query.linked_to:
            others = self._find(1 - query.side, query.linked_to)
            hits = hits.where(hits.holding(linked_to(self.index, query.side, others)))
        return hits

    def _sort_keys(self, hits: Hits) -> Iterator[Ints]:
        """The one that counts most comes first."""
        side, rows = self.side, self.side.rows[hits.starts]
        first, step = {
            HitOrder.LEFT.value: (hits.starts - 1, -1),
            HitOrder.HIT.value: (hits.starts, 1),
            HitOrder.RIGHT.value: (hits.ends, 1),
        }.get(self.query.order, (hits.starts, 0))
        for places in (first + step * n for n in range(_WORDS_SORTED_BY) if step):
            is_inside = (side.bounds[rows] <= places) & (places < side.bounds[rows + 1])
            types = side.tokens.type.take(places, mode="clip")
            yield side.types.rank[types] * is_inside
            # A rank knows only how a word begins, so this keeps "then" apart from "there".
            yield side.types.entry[types] * is_inside
        yield self.index.rows.position[rows]
        yield hits.starts


class CountedList:
    """Its items are only spelled out when they are asked for."""

    def __init__(self, side: SideIndex, found: counts.Counts) -> None:
        self._side, self._found = side, found

    def __len__(self) -> int:
        return len(self._found.times)

    def __getitem__(self, page: slice) -> list[CountedItem]:
        return list(map(self._item, *(column[page].tolist() for column in self._found)))

    def _item(self, number: int, start: int, end: int, count: int, score: float) -> CountedItem:
        side = self._side
        types: Sequence[int] = side.tokens.type[start:end].tolist() or [number]
        return CountedItem(
            " ".join(side.written[own] for own in types),
            " ".join(side.readings[own] for own in types).strip(),
            " ".join(_tag(side, own) for own in types).strip(),
            count,
            round(score, 2),
        )


def _tag(side: SideIndex, number: int) -> str:
    tag = int(side.types.tag[number])
    return "" if tag == MISSING else TAGS[tag]
