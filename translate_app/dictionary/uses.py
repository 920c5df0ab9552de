"""A dictionary counted on request from its links, so that it holds just what its reader may see.

It serves the word dictionary, and the phrase dictionary for visitors. The members' phrase
dictionary, with its classes, is counted ahead by `counting`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from corpus_app.db.bulk import batches
from corpus_app.db.digests import digest
from corpus_app.models import Audience, Corpus, PhraseLink, Revision, State
from corpus_app.text.pairs import phrase_key
from corpus_app.text.search import fold
from corpus_app.text.units import is_punctuation
from corpus_app.text.words import has_han
from translate_app.dictionary.counting import RECENT_REVISIONS, catch_up_for_page
from translate_app.dictionary.keys import KEY_COLUMNS, SPELLING_COLUMNS, usual_spellings
from translate_app.models import Entry, EntryKind, EntryNote, Tally, WordLink

# A tag that is proposed for fewer of a word's uses is more likely a mistake.
_SHARE_OF_USES = 0.2
# A page's worth.
_ARTICLES_REMEMBERED = 100
# A search that finds no more headwords counts only those, and so need not wait for a recount.
_MOST_COUNTED_APART = 5000
# Apart from the default cache, so that it never pushes out the counts of visitors' requests.
_counts = LocMemCache("dictionary", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 100}})

Result = TypeVar("Result")


class Sense(NamedTuple):
    key: str
    spelling: str
    times: int


class CountedReading(NamedTuple):
    text: str
    is_proposed: bool


class PartOfSpeech(NamedTuple):
    tag: str
    is_proposed: bool


class Article(NamedTuple):
    """All that is said of one headword. Each list is commonest first."""

    key: str
    spelling: str
    other_spellings: list[str]
    readings: list[CountedReading]
    senses: list[Sense]
    note: EntryNote | None
    tags: Sequence[PartOfSpeech] = ()

    @property
    def times(self) -> int:
        return sum(sense.times for sense in self.senses)


class StillCounting(Exception):
    """A search of phrases cannot be answered until the background job has counted the entries."""


def links_of_kind(kind: str) -> QuerySet[Any]:
    return WordLink.objects.all() if kind == EntryKind.WORDS else PhraseLink.objects.all()


@dataclass(frozen=True)
class Uses:
    corpus: Corpus
    kind: EntryKind
    side: int
    audience: Audience

    @property
    def links(self) -> QuerySet[Any]:
        return self._visible().filter(corpus=self.corpus)

    def _visible(self) -> QuerySet[Any]:
        """The same links, by a query that uses no index."""
        documents = self.corpus.documents.visible_to(self.audience)
        links = links_of_kind(self.kind).filter(document__in=documents)
        if self.audience is Audience.VISITORS:
            for side, column in enumerate(KEY_COLUMNS):
                links = links.exclude(**{f"{column}__in": self._hidden(side)})
        return links.exclude(source_key="").exclude(target_key="")

    def headwords(self, query: str = "") -> list[tuple[str, int]]:
        """Rows of (key, count). The query itself comes first, then the commonest."""
        if not query:
            return self._remembered("headwords", lambda: self._counted(self.links))
        found = self._holding(query)
        if len(found) > _MOST_COUNTED_APART:
            rows = self.headwords()
        else:
            rows = self._counted(self.links.filter(**{f"{KEY_COLUMNS[self.side]}__in": found}))
        same = phrase_key(query, self.corpus.profiles[self.side])
        return sorted((row for row in rows if row[0] in found), key=lambda row: row[0] != same)

    def articles(self, keys: Sequence[str]) -> list[Article]:
        """Of those keys that have a link."""
        if len(keys) <= _ARTICLES_REMEMBERED:
            return self._remembered(digest(keys), lambda: self._articles(list(keys)))
        return [article for batch in batches(keys) for article in self._articles(batch)]

    def _counted(self, links: QuerySet[Any]) -> list[tuple[str, int]]:
        counted = links.values_list(KEY_COLUMNS[self.side]).annotate(count=Count("*"))
        rows = (row for row in counted if not is_punctuation(row[0]))
        return sorted(rows, key=lambda row: (-row[1], row[0]))

    def _remembered(self, name: str, count: Callable[[], Result]) -> Result:
        """Counting a large corpus takes seconds, so a result is kept while its links stand."""
        key = f"{self.corpus.pk}-{self.kind}-{self.side}-{self.audience.name}-{name}"
        stamp, result = _counts.get(key, (None, None))
        if stamp != self._stamp:
            _counts.set(key, (self._stamp, result := count()))
        return cast(Result, result)

    @cached_property
    def _stamp(self) -> tuple[object, ...]:
        """Links come and go with a revision or a document. Word links come later, in a job."""
        latest = self.corpus.revisions.order_by("-pk").values_list("pk", flat=True)
        earlier = Revision.objects.filter(pair=OuterRef("pair"), version=OuterRef("version") - 1)
        moves_links = Q(Exists(earlier.filter(state=State.REVIEWED)))
        if self.kind == EntryKind.PHRASES:
            moves_links |= Q(state=State.REVIEWED)
        moving = Revision.objects.filter(moves_links, pk__in=latest[:RECENT_REVISIONS])
        return (
            self.corpus.code,
            moving.aggregate(Count("pk"), Sum("pk")),
            # This changes before a revision can have passed through the recent ones unseen.
            (latest.first() or 0) // RECENT_REVISIONS,
            Tally.objects.filter(corpus=self.corpus).values_list("last_word_link").first(),
            EntryNote.objects.filter(corpus=self.corpus).aggregate(Sum("pk"), Sum("version")),
            list(self.corpus.documents.visible_to(self.audience).values_list("pk", flat=True)),
        )

    def links_of(self, key: str, sense: str) -> QuerySet[Any]:
        return self.links.filter(**{KEY_COLUMNS[self.side]: key, KEY_COLUMNS[1 - self.side]: sense})

    def _articles(self, keys: list[str]) -> list[Article]:
        side, other = self.side, 1 - self.side
        links = self.links.filter(**{f"{KEY_COLUMNS[side]}__in": keys})
        columns = (
            KEY_COLUMNS[side],
            SPELLING_COLUMNS[side],
            KEY_COLUMNS[other],
            SPELLING_COLUMNS[other],
        )
        rows = defaultdict(list)
        for key, *row in links.values_list(*columns).annotate(count=Count("*")):
            rows[key].append(row)
        readings = self._readings(links)
        notes = EntryNote.objects.filter(
            corpus=self.corpus, kind=self.kind, side=side, key__in=keys
        )
        by_key = {note.key: note for note in notes}
        tags = self._tags(links) if self.kind == EntryKind.WORDS else {}
        return [
            _article(key, rows[key], readings[key], by_key.get(key))._replace(
                tags=tags.get(key, ())
            )
            for key in keys
            if key in rows
        ]

    def _tags(self, links: QuerySet[Any]) -> dict[str, list[PartOfSpeech]]:
        """All that people have given, and those proposed for a good share of the uses."""
        column = ("source_tag", "target_tag")[self.side]
        rows = links.exclude(**{column: ""}).values_list(KEY_COLUMNS[self.side], column)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        given = set()
        for key, tag, count in rows.annotate(n=Count("*")).order_by(column):
            counts[key][tag.rstrip("?")] += count
            given.add((key, tag))
        return {
            key: [
                PartOfSpeech(tag, (key, tag) not in given)
                for tag, count in own.most_common()
                if (key, tag) in given or count >= _SHARE_OF_USES * own.total()
            ]
            for key, own in counts.items()
        }

    def _readings(self, links: QuerySet[Any]) -> dict[str, list[CountedReading]]:
        """A proposed reading stands only where none is given."""
        found: dict[str, list[CountedReading]] = defaultdict(list)
        if self.kind == EntryKind.WORDS and not self.side:
            rows = links.exclude(reading="").values_list("source_key", "reading", "is_proposed")
            for key, text, is_proposed, _ in rows.annotate(n=Count("*")).order_by(
                "is_proposed", "-n", "reading"
            ):
                if not (is_proposed and found[key]):
                    found[key].append(CountedReading(text, is_proposed))
        return found

    def _holding(self, query: str) -> set[str]:
        """The keys that hold the query, or whose translation does. Some may be of unseen links."""
        folds = {side: fold(query, profile) for side, profile in enumerate(self.corpus.profiles)}
        folds = {side: key for side, key in folds.items() if key}
        column, found = KEY_COLUMNS[self.side], set[str]()
        if self.kind == EntryKind.WORDS:
            # Every link's text has to be read, which is ten times quicker in the table's order.
            for key in set(folds.values()):
                links = self._visible().filter(search_key__contains=key)
                found.update(links.values_list(column, flat=True).distinct())
            return found
        # Only the entries have their text folded for search.
        _, is_behind = catch_up_for_page(self.corpus)
        if is_behind:
            raise StillCounting
        for side, key in folds.items():
            entries = Entry.objects.filter(corpus=self.corpus, side=side, search_key__contains=key)
            keys = entries.values_list("key", flat=True)
            if side != self.side:
                links = self.links.filter(**{f"{KEY_COLUMNS[side]}__in": keys})
                keys = links.values_list(column, flat=True)
            found.update(keys)
        return found

    def _hidden(self, side: int) -> QuerySet[Any]:
        return EntryNote.objects.hidden(self.corpus, self.kind, side)


def _article(
    key: str, rows: list[list[Any]], readings: list[CountedReading], note: EntryNote | None
) -> Article:
    """`rows` hold a spelling, a translation's key and spelling, and a count."""
    spellings: Counter[str] = Counter()
    times: Counter[str] = Counter()
    for spelling, translation, _, count in rows:
        spellings[spelling or key] += count
        times[translation] += count
    spelled = usual_spellings((own, text, False, count) for _, own, text, count in rows)
    senses = [Sense(own, spelled[own], count) for own, count in times.items()]
    senses.sort(key=lambda sense: (-sense.times, sense.key))
    # Where a word is written both ways, its capital only opened a sentence.
    usual, *others = (
        text
        for text in sorted(spellings, key=lambda text: (-spellings[text], not has_han(text), text))
        if text == text.lower() or text.lower() not in spellings
    )
    return Article(key, usual, others, readings, senses, note)
