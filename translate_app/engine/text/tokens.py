"""Text as the engine sees it: units, the separators between them, and ids for both."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
import regex

from corpus_app.learning.arrays import Flags, Ints
from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases, is_romanized, split_at_punctuation, split_at_spaces
from corpus_app.text.units import HAN, is_punctuation, is_syllable, units
from translate_app.engine.text.trie import EOS, UNKNOWN

Item = TypeVar("Item")

_HAN_NUMERALS = frozenset("〇零一二三四五六七八九十百千萬億兆兩")
_SYMBOLS = frozenset("#$%&*+-./:=?@\\^_|~")
# Spaces beside Latin words are a habit of many writers, and say nothing of phrases.
WIDE = rf"[{HAN}\u3001-\u303f\uff01-\uff60]"
_PHRASE_SPACE = regex.compile(rf"{WIDE} {WIDE}", regex.V1)


class Separator(IntEnum):
    """What stands before a unit."""

    NONE = 0
    HYPHEN = 1
    NEUTRAL_TONE = 2
    WORD = 3
    PHRASE = 4


class UnitKind(IntEnum):
    HAN = 0
    HAN_NUMERAL = 1
    MARK = 2
    # The kinds from here on make up names, codes and addresses.
    SYMBOL = 3
    NUMBER = 4
    SYLLABLE = 5


class UnitSequence(NamedTuple):
    units: list[str]
    separators: list[Separator]
    is_romanized: bool

    def keys(self, profile: Profile) -> list[str]:
        """What the units are looked up by.

        Among Han characters a capital marks a name, so `Ma` is not the syllable `ma`.
        """
        if self.is_romanized:
            return [profile.unit_key(unit) for unit in self.units]
        return [unit if unit[0].isupper() else profile.unit_key(unit) for unit in self.units]

    def spellings(self) -> list[str]:
        """The units as a translation may use them: without the capital that opens a sentence."""
        if self.is_romanized and self.units and self.units[0] == self.units[0].capitalize():
            return [self.units[0].lower(), *self.units[1:]]
        return self.units

    def part(self, start: int, end: int) -> "UnitSequence":
        return UnitSequence(self.units[start:end], self.separators[start:end], self.is_romanized)


class InputLine(NamedTuple):
    """A line to translate."""

    phrases: list[str]
    sentence: UnitSequence
    is_spaced: bool  # its spaces tell where phrases end or, in romanized text, where words do


class EncodedText(NamedTuple):
    """Sentences end to end, with EOS before each and after the last."""

    ids: Ints  # (positions,)
    separators: Ints  # (positions,) the Separator before each unit

    def eos_positions(self) -> Ints:
        return np.flatnonzero(self.ids == EOS)

    def breaks(self) -> Flags:
        """(positions,): whether a word or a phrase starts there."""
        return self.separators >= Separator.WORD


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        # No word is empty or white space, so these two can stand for EOS and UNKNOWN.
        self.words = list(dict.fromkeys(["", " ", *words]))
        self.ids = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, rows: Iterable[Sequence[str]]) -> Ints:
        """The `EncodedText.ids` of these sentences."""
        return np.array([self.ids.get(word, UNKNOWN) for word in with_eos(rows, "")], np.int32)


def with_eos(rows: Iterable[Sequence[Item]], eos: Item) -> list[Item]:
    flat = [eos]
    for row in rows:
        flat += row
        flat.append(eos)
    return flat


def kinds_of(found: Sequence[str]) -> Ints:
    """The UnitKind (units,) of each unit."""
    return np.fromiter(map(_kind, found), np.int64, len(found))


def tokenize_line(text: str) -> InputLine:
    """`text` is tidy."""
    romanized = is_romanized(text)
    phrases = split_at_punctuation(text) if romanized else split_at_spaces(text)
    is_spaced = romanized or _PHRASE_SPACE.search(text) is not None
    return InputLine(phrases, tokenize(phrases), is_spaced)


def tokenize(phrases: Phrases) -> UnitSequence:
    found: list[str] = []
    separators: list[Separator] = []
    for phrase_units, before in map(tokenize_phrase, phrases):
        found += phrase_units
        separators += before
    return UnitSequence(found, separators, is_romanized("".join(phrases)))


def phrase_bounds(phrases: Phrases, start: int = 0) -> list[int]:
    """In units, where each phrase starts, and then where the last one ends."""
    return list(accumulate((len(tokenize_phrase(phrase)[0]) for phrase in phrases), initial=start))


@lru_cache(maxsize=1 << 16)
def phrase_key(phrase: str, profile: Profile) -> str:
    """What a phrase is looked up by: the keys of its units, with spaces between."""
    return " ".join(map(profile.unit_key, tokenize_phrase(phrase)[0]))


def phrases_key(phrases: Phrases, profile: Profile) -> str:
    return "\t".join([phrase_key(phrase, profile) for phrase in phrases])


def unit_spans(text: str, found: Iterable[str]) -> list[tuple[int, int]]:
    """Where in `text` each of its units starts and ends."""
    spans, end = [], 0
    for unit in found:
        start = text.index(unit, end)
        end = start + len(unit)
        spans.append((start, end))
    return spans


@lru_cache(maxsize=1 << 16)
def tokenize_phrase(phrase: str) -> tuple[list[str], list[Separator]]:
    found = units(phrase)
    separators = [Separator.PHRASE if place == 0 else Separator.NONE for place in range(len(found))]
    if sum(map(len, found)) < len(phrase):
        spans = unit_spans(phrase, found)
        if phrase.startswith("--") and spans and spans[0][0]:
            separators[0] = Separator.NEUTRAL_TONE
        for place in range(1, len(found)):
            separators[place] = _separator(phrase[spans[place - 1][1] : spans[place][0]])
    return found, separators


def _separator(text: str) -> Separator:
    if "--" in text:
        return Separator.NEUTRAL_TONE
    if " " in text or "·" in text:
        return Separator.WORD
    return Separator.HYPHEN if text else Separator.NONE


@lru_cache(maxsize=1 << 16)
def _kind(unit: str) -> UnitKind:
    if is_punctuation(unit):
        return UnitKind.SYMBOL if unit in _SYMBOLS else UnitKind.MARK
    if unit[0].isdecimal():
        return UnitKind.NUMBER
    if unit in _HAN_NUMERALS:
        return UnitKind.HAN_NUMERAL
    return UnitKind.SYLLABLE if is_syllable(unit) else UnitKind.HAN
