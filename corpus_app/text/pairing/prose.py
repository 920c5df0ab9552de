"""A text to be paired, as callers give it and as arrays."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, bounds_of
from corpus_app.text.characters import standard_character
from corpus_app.text.languages import PLAIN, plain_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_han, is_punctuation, units

# How a sentence ends.
COMMA, COLON, SEMICOLON, FULL_STOP, QUESTION = range(5)
_ENDINGS = {",": COMMA, ":": COLON, ";": SEMICOLON, "?": QUESTION} | dict.fromkeys(
    ".。!", FULL_STOP
)
# Words that begin alike are often one word: in two forms, or in two related languages.
_LETTERS_COMPARED = 5


class Prose(NamedTuple):
    """One language's sentences. A *place* is the number of sentences before it."""

    sentences: Sequence[Phrases]
    # The same sentences with romanized Taiwanese written in Han, to be compared in their stead.
    in_han: Sequence[Phrases] | None = None
    # The places where a paragraph ends.
    breaks: Collection[int] = ()
    # By place, the second at which a subtitle ends.
    times: Mapping[int, float] = {}
    # (sentences, d), from an encoder that gives a sentence and its translation like vectors.
    vectors: Floats | None = None


class EncodedProse:
    """Arrays (sentences + 1,) are by place, and tell of the sentence that ends there."""

    def __init__(self, prose: Prose, ids: dict[str, int]) -> None:
        """`ids` numbers the keys of both languages, and gains those that it lacks."""
        self.prose, self.size = prose, len(prose.sentences)
        found = [units(" ".join(phrases)) for phrases in prose.in_han or prose.sentences]
        self.keys = list(map(keys_of, found))
        # All the units but punctuation, end to end, and how many of them lie before each place.
        self.units = np.array([ids.setdefault(k, len(ids)) for k in chain(*self.keys)], np.int64)
        self.bounds = bounds_of(list(map(len, self.keys)))
        # Likewise for the size limits: phrases, which spacing may make of any unit, and characters.
        self.sizes = (
            bounds_of([max(map(len, both)) for both in zip(prose.sentences, found, strict=True)]),
            # One more, for the space that may come between two sentences.
            bounds_of([sum(map(len, phrases)) + 1 for phrases in prose.sentences]),
        )
        self.endings = np.array([FULL_STOP, *map(_ending, found)])
        self.is_break = np.isin(np.arange(self.size + 1), list(prose.breaks))
        self.times = np.full(self.size + 1, np.nan)
        self.times[list(prose.times)] = list(prose.times.values())


def keys_of(found: Sequence[str]) -> list[str]:
    """What units are compared by. Punctuation is left out."""
    return list(filter(None, map(_key, found)))


@lru_cache(maxsize=1 << 16)
def _key(unit: str) -> str:
    if is_han(unit):
        return standard_character(unit)
    if is_punctuation(unit):
        return ""
    key = PLAIN.search_key(unit)
    return key[:_LETTERS_COMPARED] if key.isalpha() else key


def _ending(found: Sequence[str]) -> int:
    for unit in reversed(found):
        if _key(unit):
            break
        if (mark := plain_key(unit)) in _ENDINGS:
            return _ENDINGS[mark]
    return FULL_STOP
