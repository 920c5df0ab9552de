"""Text as the model reads it: one character a unit, and the gaps that it may not decide.

A stretch is the text between two punctuation marks. Each is spaced on its own.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import regex

from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases, split_at_punctuation
from corpus_app.text.units import HAN, is_han, is_punctuation, pieces, units
from corpus_app.text.words import given_words, inside_words

# What may happen after a unit, as one character each.
OPEN, WORD_SPACE, NEVER_CUT, ALWAYS_CUT = "ownc"

NUMBER = "0"
# Planes 4 to 13 hold no characters, so they have room to stand for syllables and signs.
_SPARE_CODES = range(0x40000, 0xE0000)
# Where an author has put spaces, a run of up to this many units is taken as their phrase.
_LONGEST_GIVEN_PHRASE = 6

_ALL_HAN = regex.compile(rf"[{HAN}--\p{{M}}]+", regex.V1)
# Most lines hold only common characters and marks, and these patterns read them far faster.
_COMMON_HAN, _COMMON_MARKS = "\u4e00-\u9fff\U00020000-\U0002a6df", "，。；：！？、「」"
_COMMON_LINE = re.compile(f"[{_COMMON_HAN}{_COMMON_MARKS}]*")
_COMMON_PART = re.compile(f"([{_COMMON_HAN}]+)|(.)")
_COMMON_MARK = re.compile(f"[{_COMMON_MARKS}]")
_SET_LIKE_HAN = rf"[{HAN}ｅ]"
_GIVEN_SPACE = regex.compile(rf" (?:(?<={_SET_LIKE_HAN}\p{{M}}* )|(?={_SET_LIKE_HAN}))", regex.V1)
_OPENER = regex.compile(r"[\p{Ps}\p{Pi}\p{Sc}]")
_OPEN_ENDED = regex.compile(r"^[\p{Ps}\p{Pi}\p{Sc}]|[[\p{P}\p{Sm}]--[\p{Pe}\p{Pf}%％]]$", regex.V1)


class Stretch(NamedTuple):
    """Three sequences with one item a unit: its text, its symbol and the gap after it."""

    pieces: Sequence[str]
    symbols: str
    gaps: str


# A text, as its stretches and the punctuation marks between them.
Parts = list[Stretch | str]


def split_stretches(text: str, profile: Profile, reading: str = "") -> Parts:
    """Text to be spaced. The words of its given `reading` are closed to cuts."""
    parts = _parts(text, profile)
    if reading:
        return list(_with_whole_words(parts, inside_words(given_words(text, reading, profile))))
    return parts


def _parts(text: str, profile: Profile) -> Parts:
    if _COMMON_LINE.fullmatch(text):
        return [
            mark or Stretch(run, run, OPEN * (len(run) - 1) + ALWAYS_CUT)
            for run, mark in _COMMON_PART.findall(text)
        ]
    parts = [_GIVEN_SPACE.split(p) if " " in p else [p] for p in split_at_punctuation(text)]
    is_spaced = " " in text and any(len(runs) > 1 for runs in parts)
    return [
        runs[0] if len(runs) == 1 and _is_mark(runs[0]) else _stretch(runs, is_spaced, profile)
        for runs in parts
    ]


def _with_whole_words(parts: Parts, inside: set[int]) -> Iterator[Stretch | str]:
    """Close the gap before each unit that is `inside` a word, unless the author cut there."""
    start = 0
    for part in parts:
        if isinstance(part, str):
            yield part
        else:
            gaps = [
                NEVER_CUT if place in inside and gap != ALWAYS_CUT else gap
                for place, gap in enumerate(part.gaps, start + 1)
            ]
            yield part._replace(gaps="".join(gaps))
        start += len(units(part) if isinstance(part, str) else part.symbols)


def shows_spacing(stretches: list[str]) -> bool:
    """Whether they have a cut, or are short enough to need none."""
    return any(" " in stretch for stretch in stretches) or all(
        len(stretch.replace("-", "")) <= _LONGEST_GIVEN_PHRASE for stretch in stretches
    )


def phrase_stretches(phrases: Phrases, profile: Profile, *, is_spaced: bool) -> list[str]:
    """Each stretch of training text as `Rows` takes it, with its cuts if it is spaced."""
    between = " " if is_spaced else ""
    if _COMMON_LINE.fullmatch("".join(phrases)):
        parts = _COMMON_MARK.split(between.join(phrases))
    else:
        parts = between.join([_phrase_symbols(p, profile, is_spaced) for p in phrases]).split("\n")
    return [stretch for part in parts if (stretch := part.strip())]


@lru_cache(maxsize=1 << 16)
def _phrase_symbols(phrase: str, profile: Profile, with_hyphens: bool) -> str:
    """The symbols of a phrase, with a line break for each punctuation mark."""
    if _ALL_HAN.fullmatch(phrase):
        return phrase
    read = _hyphenated_symbols if with_hyphens else symbols_of
    parts = split_at_punctuation(phrase)
    return "".join("\n" if _is_mark(part) else read(part, profile) for part in parts)


def _hyphenated_symbols(text: str, profile: Profile) -> str:
    _, symbols, gaps = _run_stretch(text, False, profile)
    return "".join(s + "-" * (gap == NEVER_CUT) for s, gap in zip(symbols, gaps, strict=False))


def _is_mark(part: str) -> bool:
    return not part[0].isalnum() and is_punctuation(part)


def symbols_of(text: str, profile: Profile) -> str:
    return text if _ALL_HAN.fullmatch(text) else "".join(_symbol(u, profile) for u in units(text))


@lru_cache(maxsize=1 << 16)
def _symbol(unit: str, profile: Profile) -> str:
    if _ALL_HAN.match(unit):
        return unit[0]
    if unit[0].isdecimal():
        return NUMBER
    return chr(_SPARE_CODES[zlib.crc32(profile.unit_key(unit).encode()) % len(_SPARE_CODES)])


def _stretch(runs: list[str], is_spaced: bool, profile: Profile) -> Stretch:
    if len(runs) == 1:
        return _run_stretch(runs[0], is_spaced, profile)
    slices, symbols, gaps = zip(*(_run_stretch(r, is_spaced, profile) for r in runs), strict=True)
    return Stretch([*chain(*slices)], "".join(symbols), "".join(gaps))


def _run_stretch(run: str, is_spaced: bool, profile: Profile) -> Stretch:
    """Read text that has no boundary of the author's inside it, and one at its end."""
    slices: Sequence[str]
    if _ALL_HAN.fullmatch(run):
        slices, symbols, gaps = run, run, OPEN * (len(run) - 1)
    else:
        slices, symbols = pieces(run), symbols_of(run, profile)
        gaps = "".join([_gap(left, right) for left, right in pairwise(map(_shape, slices))])
    if is_spaced and len(symbols) <= _LONGEST_GIVEN_PHRASE:
        gaps = gaps.replace(OPEN, NEVER_CUT)
    return Stretch(slices, symbols, gaps + ALWAYS_CUT)


class _Shape(NamedTuple):
    is_han: bool
    has_space: bool
    holds_previous: bool
    holds_next: bool


@lru_cache(maxsize=1 << 16)
def _shape(piece: str) -> _Shape:
    """How a piece meets its neighbours. Hyphens and signs hold on; brackets on their inner side."""
    return _Shape(
        is_han=is_han(piece.lstrip("-")),
        has_space=piece.endswith(" "),
        holds_previous=is_punctuation(piece[0]) and not _OPENER.match(piece),
        holds_next=_OPEN_ENDED.search(piece) is not None,
    )


def _gap(left: _Shape, right: _Shape) -> str:
    if left.holds_next or right.holds_previous:
        return NEVER_CUT
    if left.has_space:
        return WORD_SPACE
    return OPEN if left.is_han or right.is_han else NEVER_CUT
