"""Finding romanized Taiwanese in Han text, and Han in romanized text.

A loose pattern picks the texts that might hold a query. Each is then read in its own context, which
keeps out the words that merely could sound the same.
"""

import re
import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.readings.spelling import Syllable, parse, sound_of
from corpus_app.text.search import Span, fold, units_with_spans
from corpus_app.text.units import is_han, units
from corpus_app.text.words import LayerWord

# The start of a long query narrows the search enough.
_UNITS_IN_PATTERN = 6
_MOST_CHOICES = 200

# For each converter in use, by its id, the pattern of each unit that has been searched for.
_patterns: dict[int, dict[str, str]] = {}


class Unit(NamedTuple):
    """One unit of a text, with its sound and its Han character, be they given or proposed."""

    span: Span
    key: str
    is_han: bool
    # The key of the character that is written, or proposed.
    han: str
    sound: Syllable | None
    is_sound_proposed: bool


def loose_pattern(spellings: Sequence[str], converter: Converter) -> str:
    """Matches the fold of any text that has each unit of a spelling, in either script."""
    if id(converter) not in _patterns:
        weakref.finalize(converter, _patterns.pop, id(converter), None)
    known = _patterns.setdefault(id(converter), {})
    starts = [_searched(text)[:_UNITS_IN_PATTERN] for text in spellings]
    patterns = (
        "".join(known.get(unit) or _unit_pattern(unit, converter, known) for unit in start)
        for start in starts
    )
    return f"(?:{'|'.join(patterns)})"


def _unit_pattern(unit: str, converter: Converter, known: dict[str, str]) -> str:
    others = []
    if is_han(unit):
        others = converter.likely_readings(unit, 0, 1, limit=_MOST_CHOICES)
    elif sound := sound_of(unit):
        tones = [sound.tone] if _has_tone(unit) else range(1, 10)
        for toned in filter(parse, (f"{sound.letters}{tone}" for tone in tones)):
            others += converter.likely_han(toned, 0, 1, limit=_MOST_CHOICES)
    keys = {fold(text, TAIWANESE) for text in (unit, *others)}
    pattern = f"(?:{'|'.join(map(re.escape, sorted(filter(None, keys))))})"
    if others:
        known[unit] = pattern
    return pattern


def read_units(phrases: Phrases, words: Sequence[LayerWord]) -> list[Unit]:
    found = []
    for text, span in units_with_spans(phrases):
        key = fold(text, TAIWANESE)
        found.append(Unit(span, key, is_han(text), key, sound_of(text), False))
    for word in words:
        syllables = [word.reading[start:end] for start, end in syllable_spans(word.reading)]
        characters, done = units(word.han), 0
        for offset, count in enumerate(word.counts):
            unit = found[word.start + offset]
            if unit.is_han and count == 1 and syllables[done:]:
                sound = sound_of(syllables[done])
                unit = unit._replace(sound=sound, is_sound_proposed=word.is_proposed)
            elif len(characters) == len(word.counts):
                unit = unit._replace(han=fold(characters[offset], TAIWANESE))
            found[word.start + offset] = unit
            done += count
    return [unit for unit in found if unit.key]


class Wanted:
    """One spelling of a query, to be looked for unit by unit."""

    def __init__(self, spelling: str, converter: Converter, exact_tones: bool) -> None:
        self._exact_tones = exact_tones
        typed = _searched(spelling)
        self._keys = [fold(unit, TAIWANESE) for unit in typed]
        self._typed = typed
        self._converter = converter

    def places_in(self, text: Sequence[Unit]) -> Iterator[tuple[Span, bool]]:
        """Each hit, and whether it rests on a proposal."""
        size = len(self._keys)
        for start in range(len(text) - size + 1):
            if all(self._fits(n, text[start + n], len(text)) for n in range(size)):
                run = text[start : start + size]
                is_proposed = any(
                    unit.key != key and (unit.is_sound_proposed or not unit.is_han)
                    for unit, key in zip(run, self._keys, strict=True)
                )
                yield Span(run[0].span.start, run[-1].span.end), is_proposed

    def _fits(self, number: int, unit: Unit, text_size: int) -> bool:
        typed, key = self._typed[number], self._keys[number]
        if not (sound := sound_of(typed)):
            return key in (unit.key, unit.han) or self._sounds_alike(number, unit, text_size)
        if not unit.sound or unit.sound.letters != sound.letters:
            return False
        # A proposed reading is weak evidence, so a tone that was typed must match it too.
        tone_counts = self._exact_tones or (unit.is_sound_proposed and _has_tone(typed))
        return not tone_counts or unit.sound.tone == sound.tone

    def _sounds_alike(self, number: int, unit: Unit, text_size: int) -> bool:
        """Whether a typed character is read as a romanized syllable, and that says enough.

        One syllable has many homophones, so the character that is proposed in context decides,
        unless there is no context, or the converter leaves it in letters as the corpus does.
        """
        if unit.is_han or not unit.sound:
            return False
        is_enough = len(self._typed) > 1 or text_size == 1 or unit.han == unit.key
        return is_enough and unit.sound == self._sounds[number]

    @cached_property
    def _sounds(self) -> list[Syllable | None]:
        [words] = self._converter.propose_readings([running_text(self._typed)])
        sounds: list[Syllable | None] = [None] * len(self._typed)
        for word in words:
            if set(word.counts) == {1}:
                for place, syllable in zip(
                    range(word.start, word.end), units(word.text), strict=False
                ):
                    sounds[place] = sound_of(syllable)
        return sounds


def _searched(text: str) -> list[str]:
    return [unit for unit in units(text) if fold(unit, TAIWANESE)]


def _has_tone(unit: str) -> bool:
    sound = sound_of(unit)
    return sound is not None and (sound.tone not in (1, 4) or unit[-1].isdigit())
