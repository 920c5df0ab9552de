"""The folded form in which text is stored for search, and in which a query looks for it.

A fold drops spaces, hyphens, case, width, accents and tones, and writes each character in its
standard form. It spells each syllable by the language's profile: Taiwanese POJ becomes Tâi-lô.
It puts a space on each side of every syllable, so that a plain substring test does not find
`gua` inside `guan`.
"""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from corpus_app.text.characters import standard_character
from corpus_app.text.languages import TAIWANESE, Profile, plain_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.matching import match, syllable_spans
from corpus_app.text.units import is_han, is_punctuation, is_syllable, unit_spans, units

_SPECIAL = {"臺": "台"} | dict.fromkeys("-‐·", "")
# Stands for a letter, which cannot be folded without the rest of its syllable.
_LETTER = "\0"
# No fold holds one, so no query matches from the end of a sentence into its reading.
_BEFORE_READING = "\n"
UNITS_SEARCHED_INSIDE = 40


class Caret(NamedTuple):
    """Before one character of one phrase."""

    phrase: int
    offset: int


class Span(NamedTuple):
    """A stretch of a sentence. `end` is in the last phrase that the stretch touches."""

    start: Caret
    end: Caret

    @property
    def positions(self) -> range:
        return range(self.start.phrase, self.end.phrase + 1)


def search_key(phrases: Phrases, profile: Profile, reading: str = "") -> str:
    """The same however the side is spaced, so that automatic respacing leaves it true."""
    key = fold(" ".join(phrases), profile)
    return key + _BEFORE_READING + fold(reading, profile) if reading else key


def fold(text: str, profile: Profile) -> str:
    folded = text.translate(_CHARACTERS)
    if _LETTER not in folded:
        return folded
    return "".join(_fold_word(word, profile) for word in text.split())


def folded_units(text: str, profile: Profile) -> list[str]:
    """The fold of each unit. Joined together, they give `fold(text)`."""
    return [key for unit in units(text) if (key := _fold_unit(unit, profile))]


def stretches(query: str, profile: Profile) -> set[str]:
    """The fold of every run of units in a query, for looking up the words inside it."""
    parts = folded_units(query, profile)[:UNITS_SEARCHED_INSIDE]
    return {"".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}


def find(phrases: Phrases, key: str, profile: Profile) -> list[Span]:
    """Where a folded query stands in a sentence, from left to right and without overlap."""
    keys = [fold(phrase, profile) for phrase in phrases]
    ends = list(accumulate(map(len, keys)))

    def character_at(index: int) -> tuple[Caret, Caret]:
        position = bisect_right(ends, index)
        start, end = _origins(phrases[position], profile)[index - ends[position]]
        return Caret(position, start), Caret(position, end)

    spans: list[Span] = []
    for hit in re.finditer(re.escape(key), "".join(keys)) if key else ():
        span = Span(character_at(hit.start())[0], character_at(hit.end() - 1)[1])
        # One character may fold to several, as … does to three dots.
        if not spans or spans[-1].end <= span.start:
            spans.append(span)
    return spans


def read_as(phrases: Phrases, reading: str, spans: list[Span], profile: Profile) -> list[Span]:
    """The spans of the text that these spans of its reading stand for, if the two match."""
    written, spoken = _syllables(phrases), syllable_spans(reading)
    if len(written) != len(spoken):
        # As in 拍毋見 `phàng-kìnn`. Each unit is listed once for each syllable that it has.
        words = match(" ".join(phrases), reading) if profile is TAIWANESE else None
        at = [span for _, span in units_with_spans(phrases)]
        counts = (each for word in words or () for each in enumerate(word.counts, word.start))
        written = [at[place] for place, count in counts for _ in range(count)]
    found = []
    for start, end in spans if len(written) == len(spoken) else ():
        inside = [n for n, (left, _) in enumerate(spoken) if start.offset <= left < end.offset]
        if inside:
            found.append(Span(written[inside[0]].start, written[inside[-1]].end))
    return found


def units_with_spans(phrases: Phrases) -> list[tuple[str, Span]]:
    return [
        (phrase[start:end], Span(Caret(position, start), Caret(position, end)))
        for position, phrase in enumerate(phrases)
        for start, end in unit_spans(phrase)
    ]


def _syllables(phrases: Phrases) -> list[Span]:
    return [span for unit, span in units_with_spans(phrases) if not is_punctuation(unit)]


@lru_cache(maxsize=4096)
def _origins(phrase: str, profile: Profile) -> list[tuple[int, int]]:
    """For each character of a phrase's fold, the slice of the phrase that it came from."""
    if _LETTER not in phrase.translate(_CHARACTERS):
        return [(n, n + 1) for n, character in enumerate(phrase) for _ in fold(character, profile)]
    origins: list[tuple[int, int]] = []
    for start, end in unit_spans(phrase):
        unit = phrase[start:end]
        if _LETTER in unit.translate(_CHARACTERS):
            origins += [(start, end)] * len(_fold_unit(unit, profile))
        else:
            origins += [(start + left, start + right) for left, right in _origins(unit, profile)]
    return origins


@lru_cache(maxsize=1 << 16)
def _fold_word(word: str, profile: Profile) -> str:
    return "".join(folded_units(word, profile))


@lru_cache(maxsize=1 << 16)
def _fold_unit(unit: str, profile: Profile) -> str:
    folded = unit.translate(_CHARACTERS)
    if _LETTER not in folded:
        return folded
    # Full-width letters become a syllable only once they are narrowed.
    syllable = unit if is_syllable(unit) else plain_key(unit)
    return f" {profile.search_key(syllable)} "


class _Characters(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        narrow = "".join(unicodedata.normalize("NFKC", character).lower().split())
        if character.isalpha() and (is_syllable(character) or is_syllable(narrow)):
            self[code] = _LETTER
        elif unicodedata.category(character) in ("Mn", "Cc"):
            self[code] = ""
        else:
            standard = (standard_character(part) if is_han(part) else part for part in narrow)
            self[code] = "".join(_SPECIAL.get(part, part) for part in standard)
        return self[code]


_CHARACTERS = _Characters()
