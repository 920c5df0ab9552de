"""A sentence's words, and those that its given reading makes of it."""

from typing import NamedTuple

import regex

from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.readings.matching import Word, match, syllable_spans
from corpus_app.text.units import HAN, is_punctuation, units

_HAN = regex.compile(HAN, regex.V1)


class LayerWord(NamedTuple):
    """`units(" ".join(phrases))[start:end]`. Punctuation is in no word."""

    start: int
    end: int
    written: str
    reading: str  # as it was given or spelled, or proposed in Tâi-lô; empty if there is none
    counts: tuple[int, ...]  # of the reading's syllables, for each unit
    han: str  # proposed, where the word has romanized Taiwanese; otherwise as written
    is_proposed: bool  # its reading and its bounds come from a model
    confidence: float  # that a proposed reading is right; otherwise 1


def given_words(text: str, reading: str, profile: Profile) -> list[Word] | None:
    """The words that have been read, in order, or None if the reading does not match the text.

    A word that nobody has read stands in the reading as it is written, and is left out here.
    """
    if not reading:
        return []
    words = match(text, reading) if profile is TAIWANESE else _match_by_count(text, reading)
    if words and has_han(reading):
        return [word for word in words if not has_han(word.reading)]
    return words


def inside_words(words: list[Word] | None) -> set[int]:
    """The places of units that continue a word, so that no phrase may begin with them."""
    return {place for word in words or () for place in range(word.start + 1, word.end)}


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def _match_by_count(text: str, reading: str) -> list[Word] | None:
    """For a language whose sounds are unknown: a syllable for each unit, joined by hyphens."""
    places = [place for place, unit in enumerate(units(text)) if not is_punctuation(unit)]
    spans = syllable_spans(reading)
    if len(places) != len(spans):
        return None
    words: list[Word] = []
    done = 0
    for place, (start, end) in zip(places, spans, strict=True):
        word = Word(place, place + 1, reading[start:end], (1,))
        if words and words[-1].end == place and reading[done:start] in ("-", "--"):
            last = words.pop()
            word = Word(last.start, word.end, last.reading + reading[done:end], (*last.counts, 1))
        words.append(word)
        done = end
    return words
