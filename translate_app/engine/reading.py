"""Text as the engine sees it: units, the gaps between them, and numbers for both."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
import regex

from corpus_app.text.phrases import Phrases, is_romanized, split_at_punctuation, split_at_spaces
from corpus_app.text.romanization import unit_key
from corpus_app.text.units import HAN, is_punctuation, is_syllable, units
from translate_app.engine.ragged import Flags, Ints
from translate_app.engine.trie import EDGE, UNKNOWN

Item = TypeVar("Item")

_HAN_NUMERALS = frozenset("〇零一二三四五六七八九十百千萬億兆兩")
_SYMBOLS = frozenset("#$%&*+-./:=?@\\^_|~")
# Spaces beside Latin words are a habit of many writers, and say nothing of phrases.
_WIDE = rf"[{HAN}\u3001-\u303f\uff01-\uff60]"
_PHRASE_SPACE = regex.compile(rf"{_WIDE} {_WIDE}", regex.V1)


class Gap(IntEnum):
    """What stands before a unit."""

    NONE = 0
    HYPHEN = 1
    NEUTRAL_TONE = 2
    WORD = 3
    PHRASE = 4


class Kind(IntEnum):
    HAN = 0
    HAN_NUMERAL = 1
    MARK = 2
    # The kinds from here on make up names, codes and addresses.
    SYMBOL = 3
    NUMBER = 4
    SYLLABLE = 5


class Sentence(NamedTuple):
    units: list[str]
    gaps: list[Gap]
    is_romanized: bool

    def keys(self) -> list[str]:
        """What the units are looked up by.

        Among Han characters a capital marks a name, so `Ma` is not the syllable `ma`.
        """
        if self.is_romanized:
            return [unit_key(unit) for unit in self.units]
        return [unit if unit[0].isupper() else unit_key(unit) for unit in self.units]

    def spellings(self) -> list[str]:
        """The units as a translation may use them: without the capital that opens a sentence."""
        if self.is_romanized and self.units and self.units[0] == self.units[0].capitalize():
            return [self.units[0].lower(), *self.units[1:]]
        return self.units

    def part(self, start: int, end: int) -> "Sentence":
        return Sentence(self.units[start:end], self.gaps[start:end], self.is_romanized)


class Line(NamedTuple):
    """A line to translate."""

    phrases: list[str]
    sentence: Sentence
    # Its spaces tell where phrases end or, in romanized text, where words do.
    is_spaced: bool


class Text(NamedTuple):
    """Sentences end to end, with an edge before each and after the last."""

    ids: Ints
    gaps: Ints

    def edges(self) -> Ints:
        return np.flatnonzero(self.ids == EDGE)

    def breaks(self) -> Flags:
        """Whether a word or a phrase starts at each position."""
        return self.gaps >= Gap.WORD

    def part(self, start: int, end: int) -> "Text":
        return Text(self.ids[start:end], self.gaps[start:end])


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        # No word is empty or white space, so these two can stand for EDGE and UNKNOWN.
        self.words = list(dict.fromkeys(["", " ", *words]))
        self.ids = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, rows: Iterable[Sequence[str]]) -> Ints:
        return np.array([self.ids.get(word, UNKNOWN) for word in with_edges(rows, "")], np.int32)


def with_edges(rows: Iterable[Sequence[Item]], edge: Item) -> list[Item]:
    flat = [edge]
    for row in rows:
        flat += row
        flat.append(edge)
    return flat


def gaps_of(sentences: Iterable[Sentence]) -> Ints:
    return np.array(with_edges((sentence.gaps for sentence in sentences), Gap.PHRASE))


def kinds_of(found: Sequence[str]) -> Ints:
    return np.fromiter(map(_kind, found), np.int64, len(found))


def read_line(text: str) -> Line:
    """`text` is tidy."""
    romanized = is_romanized(text)
    phrases = split_at_punctuation(text) if romanized else split_at_spaces(text)
    is_spaced = romanized or _PHRASE_SPACE.search(text) is not None
    return Line(phrases, read_sentence(phrases), is_spaced)


def read_sentence(phrases: Phrases) -> Sentence:
    found: list[str] = []
    gaps: list[Gap] = []
    for phrase in phrases:
        phrase_units, phrase_gaps = read_phrase(phrase)
        found += phrase_units
        gaps += phrase_gaps
    return Sentence(found, gaps, is_romanized("".join(phrases)))


def size_of(phrases: Phrases) -> int:
    return sum(len(read_phrase(phrase)[0]) for phrase in phrases)


def phrase_bounds(phrases: Phrases, start: int = 0) -> list[int]:
    """In units, where each phrase starts, and then where the last one ends."""
    return list(accumulate((len(read_phrase(phrase)[0]) for phrase in phrases), initial=start))


@lru_cache(maxsize=1 << 16)
def phrase_key(phrase: str) -> str:
    """What a phrase is looked up by: the keys of its units, with spaces between."""
    return " ".join(map(unit_key, read_phrase(phrase)[0]))


def phrases_key(phrases: Phrases) -> str:
    return "\t".join(map(phrase_key, phrases))


def unit_spans(text: str, found: Iterable[str]) -> list[tuple[int, int]]:
    """Where in `text` each of its units starts and ends."""
    spans, end = [], 0
    for unit in found:
        start = text.index(unit, end)
        end = start + len(unit)
        spans.append((start, end))
    return spans


@lru_cache(maxsize=1 << 16)
def read_phrase(phrase: str) -> tuple[list[str], list[Gap]]:
    found = units(phrase)
    gaps = [Gap.PHRASE if place == 0 else Gap.NONE for place in range(len(found))]
    if sum(map(len, found)) < len(phrase):
        spans = unit_spans(phrase, found)
        if phrase.startswith("--") and spans and spans[0][0]:
            gaps[0] = Gap.NEUTRAL_TONE
        for place in range(1, len(found)):
            gaps[place] = _gap(phrase[spans[place - 1][1] : spans[place][0]])
    return found, gaps


def _gap(text: str) -> Gap:
    if "--" in text:
        return Gap.NEUTRAL_TONE
    if " " in text or "·" in text:
        return Gap.WORD
    return Gap.HYPHEN if text else Gap.NONE


@lru_cache(maxsize=1 << 16)
def _kind(unit: str) -> Kind:
    if is_punctuation(unit):
        return Kind.SYMBOL if unit in _SYMBOLS else Kind.MARK
    if unit[0].isdecimal():
        return Kind.NUMBER
    if unit in _HAN_NUMERALS:
        return Kind.HAN_NUMERAL
    return Kind.SYLLABLE if is_syllable(unit) else Kind.HAN
