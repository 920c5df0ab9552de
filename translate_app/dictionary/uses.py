"""A dictionary counted on request from its links, so that it holds just what its reader may see.

It serves the word dictionary, and the phrase dictionary for visitors. The members' phrase
dictionary, with its classes, is counted ahead by `counting`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Case, Count, Q, QuerySet, When

from corpus_app.db.bulk import batches
from corpus_app.models import Audience, Corpus, PhraseLink
from corpus_app.text.pairs import phrase_key
from corpus_app.text.search import fold
from corpus_app.text.words import has_han
from translate_app.dictionary.keys import KEY_COLUMNS, SPELLING_COLUMNS, usual_spellings
from translate_app.models import Entry, EntryKind, EntryNote, WordLink

# A tag that is proposed for fewer of a word's uses is more likely a mistake.
_SHARE_OF_USES = 0.2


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


@dataclass(frozen=True)
class Uses:
    corpus: Corpus
    kind: EntryKind
    side: int
    audience: Audience

    @property
    def links(self) -> QuerySet[Any]:
        model = WordLink if self.kind == EntryKind.WORDS else PhraseLink
        documents = self.corpus.documents.visible_to(self.audience)
        links = model.objects.filter(corpus=self.corpus, document__in=documents)
        if self.audience is Audience.VISITORS:
            for side, column in enumerate(KEY_COLUMNS):
                links = links.exclude(**{f"{column}__in": self._hidden(side)})
        return links.exclude(source_key="").exclude(target_key="")

    def headwords(self, query: str = "") -> QuerySet[Any]:
        """Rows of (key, count). The query itself comes first, then the commonest."""
        own, links = KEY_COLUMNS[self.side], self.links
        if self.kind == EntryKind.PHRASES:
            marks = Entry.objects.filter(corpus=self.corpus, side=self.side, is_punctuation=True)
            links = links.exclude(**{f"{own}__in": marks.values("key")})
        if query:
            links = links.filter(**{f"{own}__in": links.filter(self._holding(query)).values(own)})
        is_other = Case(
            When(**{own: phrase_key(query, self.corpus.profiles[self.side])}, then=0), default=1
        )
        counted: QuerySet[Any] = links.values_list(own).annotate(count=Count("*"))
        return counted.order_by(is_other, "-count", own)

    def articles(self, keys: Sequence[str]) -> list[Article]:
        """Of those keys that have a link."""
        return [article for batch in batches(keys) for article in self._articles(batch)]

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

    def _holding(self, query: str) -> Q:
        holding = Q(pk=0)
        for side, profile in enumerate(self.corpus.profiles):
            if not (key := fold(query, profile)):
                continue
            if self.kind == EntryKind.WORDS:
                holding |= Q(search_key__contains=key)
            else:
                entries = Entry.objects.filter(
                    corpus=self.corpus, side=side, search_key__contains=key
                )
                holding |= Q(**{f"{KEY_COLUMNS[side]}__in": entries.values("key")})
        return holding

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
