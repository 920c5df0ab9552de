"""A sentence in the form that the rules read: one key and one character for each unit."""

from functools import lru_cache
from typing import NamedTuple, Self

from corpus_app.text.characters import standard_character
from corpus_app.text.languages import Profile, plain_key
from corpus_app.text.units import is_han, is_syllable, unit_spans, units

NUMBER, LETTERS = "0", "a"


class Span(NamedTuple):
    """The units of a sentence from `start` up to `end`."""

    start: int
    end: int


class Sentence(NamedTuple):
    text: str  # as written
    keys: list[str]
    # For patterns: each Han character or mark, with NUMBER or LETTERS for any other unit.
    outline: str

    @classmethod
    def of(cls, text: str, profile: Profile, in_han: str = "") -> Self:
        """`in_han` is the text with its romanized syllables in Han, unit for unit."""
        keys = keys_of(in_han or text, profile)
        if in_han not in ("", text) and len(keys) != len(units(text)):
            keys = keys_of(text, profile)
        return cls(text, keys, "".join(map(_outlined, keys)))

    def written(self, span: Span) -> str:
        spans = unit_spans(self.text)
        text = self.text[spans[span.start][0] : spans[span.end - 1][1]]
        # A space between Han characters only divides phrases.
        is_all_han = all(is_han(self.text[start]) for start, _ in spans[span.start : span.end])
        return text.replace(" ", "") if is_all_han else text


def keys_of(text: str, profile: Profile) -> list[str]:
    """The same for simplified and traditional characters, and for Tâi-lô and POJ."""
    return [_key(unit, profile) for unit in units(text)]


@lru_cache(maxsize=1 << 16)
def _key(unit: str, profile: Profile) -> str:
    if not is_han(unit):
        return profile.unit_key(unit)
    character = standard_character(plain_key(unit))
    return next((word for word, variant in profile.variants if variant == character), character)


@lru_cache(maxsize=1 << 16)
def _outlined(key: str) -> str:
    return NUMBER if key[0].isdecimal() else LETTERS if is_syllable(key) else key[0]
