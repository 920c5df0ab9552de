"""What a query finds on one side of a corpus. Search and the dictionary share it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from django.db.models import Model, Q, QuerySet

from corpus_app.models import Audience, Corpus
from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.pairs import has_letters
from corpus_app.text.phrases import Phrases, tidy
from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.readings.spelling import sound_of
from corpus_app.text.search import Span, find, fold, read_as, stretches, units_with_spans
from corpus_app.text.units import is_syllable, units
from corpus_app.text.words import LayerWord, has_han
from corpus_app.variants.table import spellings_in
from corpus_app.words.layer import Sentence, words_of
from corpus_app.words.scripts import Wanted, loose_pattern, read_units
from corpus_app.words.training import converter_for

# The closest spellings, which are also tried in the other script, and searched for words inside.
_CLOSEST = 4

Row = TypeVar("Row", bound=Model)


class Found(NamedTuple):
    """The hits in one sentence. For a hit in the reading, `spans` has the text that it spells."""

    spans: list[Span]
    in_reading: list[Span]
    # Those of `spans` that rest on a proposed reading, or on proposed characters.
    proposed: list[Span]

    def __bool__(self) -> bool:
        return bool(self.spans or self.in_reading)


@dataclass(frozen=True)
class Query:
    corpus: Corpus
    side: int
    text: str
    audience: Audience
    exact_tones: bool = False
    whole_words: bool = False

    @cached_property
    def spellings(self) -> list[str]:
        return spellings_in(self.corpus, self.side, tidy(self.text))

    @cached_property
    def keys(self) -> list[str]:
        return [fold(spelling, self._profile) for spelling in self.spellings]

    @property
    def keys_inside(self) -> set[str]:
        """The search key of every run of units in the query."""
        return {key for text in self.spellings[:_CLOSEST] for key in stretches(text, self._profile)}

    @property
    def is_strict(self) -> bool:
        """Whether text that holds one of the keys may still be no hit."""
        return self.whole_words or (self.exact_tones and any(map(has_letters, self.spellings)))

    @cached_property
    def has_syllables(self) -> bool:
        return any(sound_of(unit) for text in self.spellings for unit in units(text))

    @property
    def may_be_in_other_script(self) -> bool:
        return self._profile is TAIWANESE and (self.has_syllables or self.has_han)

    def held_by(self, column: str) -> Q:
        """Rows whose folded text holds one of the spellings."""
        return Q(*((f"{column}__contains", key) for key in self.keys), _connector=Q.OR)

    def in_other_script(self, rows: QuerySet[Row], column: str) -> QuerySet[Row]:
        """Further rows that may hold the query in another script. `found_in` tells which do."""
        if not self.may_be_in_other_script:
            return rows.none()
        # A folded syllable has spaces around it, and a folded reading follows a line break.
        if not self.has_syllables:
            rows = rows.filter(Q((f"{column}__contains", " ")))
        pattern = loose_pattern(self.spellings[:_CLOSEST], self._converter)
        in_reading, in_text = f"{pattern}[^\n]*$", f"^[^\n]*{pattern}"
        matches = Q((f"{column}__regex", in_reading), (f"{column}__regex", in_text))
        return rows.filter(matches & ~self.held_by(column))

    def found_in(self, sentences: Sequence[Sentence]) -> list[Found]:
        """The hits in each sentence. Finding words is slow, so it is done only where needed."""
        asked = [n for n, each in enumerate(sentences) if self.whole_words or self._may_cross(each)]
        words: dict[int, list[LayerWord]] = {}
        if asked:
            layer = words_of(self.corpus, self.side, [sentences[n] for n in asked], self.audience)
            words = dict(zip(asked, layer, strict=True))
        return [self._found(sentence, words.get(n, [])) for n, sentence in enumerate(sentences)]

    @property
    def _profile(self) -> Profile:
        return self.corpus.profiles[self.side]

    @cached_property
    def has_han(self) -> bool:
        return any(map(has_han, self.spellings))

    @cached_property
    def _wanted(self) -> list[Wanted]:
        closest = self.spellings[:_CLOSEST]
        return [Wanted(text, self._converter, self.exact_tones) for text in closest]

    @cached_property
    def _converter(self) -> Converter:
        return converter_for(self.corpus, self.audience)

    def _may_cross(self, sentence: Sentence) -> bool:
        if self._profile is not TAIWANESE:
            return False
        text = " ".join(sentence.phrases)
        # Characters that a reading does not cover stand in it as they are.
        if self.has_syllables and has_han(sentence.reading or text):
            return True
        return self.has_han and has_letters(text) and any(map(sound_of, units(text)))

    def _found(self, sentence: Sentence, words: list[LayerWord]) -> Found:
        phrases, reading = sentence.phrases, sentence.reading
        in_reading = self._spelled_in([reading]) if reading else []
        given = self._spelled_in(phrases)
        if in_reading:
            given += read_as(phrases, reading, in_reading, self._profile)
        proposed: list[Span] = []
        if words and self._may_cross(sentence):
            text = read_units(phrases, words)
            for wanted in self._wanted:
                for span, is_proposed in wanted.places_in(text):
                    (proposed if is_proposed else given).append(span)
        spans = given + proposed
        if self.whole_words:
            spans = _whole_words(spans, phrases, words)
            in_reading = [
                hit
                for hit in in_reading
                if set(read_as(phrases, reading, [hit], self._profile)) & set(spans)
            ]
        spans = _apart(spans)
        return Found(spans, _apart(in_reading), [span for span in spans if span not in given])

    def _spelled_in(self, phrases: Phrases) -> list[Span]:
        folded = fold(" ".join(phrases), self._profile)
        return [
            span
            for spelling, key in zip(self.spellings, self.keys, strict=True)
            if key in folded
            for span in find(phrases, key, self._profile)
            if not self.exact_tones
            or self._tones(_units_in(span, phrases)) == self._tones(units(spelling))
        ]

    def _tones(self, found: Iterable[str]) -> list[str]:
        return [self._profile.unit_key(unit) for unit in found if is_syllable(unit)]


def _units_in(span: Span, phrases: Phrases) -> list[str]:
    return [unit for unit, at in units_with_spans(phrases) if span.start <= at.start < span.end]


def _whole_words(spans: list[Span], phrases: Phrases, words: list[LayerWord]) -> list[Span]:
    """The spans that neither begin nor end inside a word. `lâi--ah` counts as two words."""
    at = [span for _, span in units_with_spans(phrases)]
    bounds = []
    edges = [edge for span in spans for edge in span]
    for word in words:
        if word.end - word.start < 2 or not any(
            at[word.start].start < edge < at[word.end - 1].end for edge in edges
        ):
            continue
        parts = list(accumulate(len(syllable_spans(part)) for part in word.reading.split("--")))
        ends = enumerate(accumulate(word.counts), word.start + 1)
        cuts = {word.start, word.end, *(end for end, count in ends if count in parts[:-1])}
        bounds += [(at[start].start, at[end - 1].end) for start, end in pairwise(sorted(cuts))]
    return [s for s in spans if not any(start < edge < end for edge in s for start, end in bounds)]


def _apart(spans: list[Span]) -> list[Span]:
    """In order and without overlap. Of two that begin together, the longer stays."""
    kept: list[Span] = []
    for span in sorted(sorted(spans, reverse=True), key=lambda span: span.start):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept
