"""Candidate terms: the longest strings that recur, ranked by mutual information.

A string's score is log2(N f(xy) / (f(x) f(y))) at the cut into x and y where that is least,
with N the number of units. Strings of n units are numbered from those of n - 1, so each length
costs one sort of the places where a shorter string still recurs.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Ints
from corpus_app.text.languages import Profile
from corpus_app.text.units import is_han, is_syllable, pieces, units

MAX_UNITS = 8
# A string is only a part of a longer one that accounts for this share of its occurrences.
_ABSORBED = 0.75
# The threshold grows with the text, or the list would be all rare names.
_LEAST_COUNT = 3
_UNITS_A_FURTHER_COUNT = 100_000


class Candidate(NamedTuple):
    text: str
    occurrences: int
    score: float


class Recurring(NamedTuple):
    score: float
    occurrences: int
    place: int  # of its first occurrence
    size: int


def recurring_strings(sentences: Iterable[str], profile: Profile, limit: int) -> list[Candidate]:
    """The best first. No string crosses a mark or a number, and a repeated sentence counts once."""
    texts = list(dict.fromkeys(sentences))
    symbols, starts = numbered(map(profile.unit_key, units(text)) for text in texts)
    threshold = _LEAST_COUNT + int(np.count_nonzero(symbols)) // _UNITS_A_FURTHER_COUNT
    scored = longest_recurring(symbols, threshold)
    # A long sentence may hold hundreds of them.
    pieces_of = cache(pieces)
    best = []
    for score, count, place, size in sorted(scored, key=lambda s: (-s[0], -s[1], s[2]))[:limit]:
        sentence = int(np.searchsorted(starts, place, side="right")) - 1
        start = place - starts[sentence]
        text = "".join(pieces_of(texts[sentence])[start : start + size])
        best.append(Candidate(text.strip(" -"), count, score))
    return best


def longest_recurring(symbols: Ints, threshold: int) -> list[Recurring]:
    """The strings of two or more `numbered` units that occur at least `threshold` times."""
    total = int(np.count_nonzero(symbols))
    places = np.flatnonzero(symbols)
    numbers = np.zeros(len(places), np.int64)
    # counts[n, p] is how often the n units from place p occur: (MAX_UNITS + 2, units).
    counts = np.zeros((MAX_UNITS + 2, len(symbols)), np.int32)
    levels = []
    for size in range(1, MAX_UNITS + 2):
        last = symbols[places + size - 1]
        places, codes = places[last > 0], (numbers * (symbols.max() + 1) + last)[last > 0]
        _, first, numbers, found = np.unique(
            codes, return_index=True, return_inverse=True, return_counts=True
        )
        counts[size, places] = found[numbers]
        recurs = found[numbers] >= threshold
        levels.append((size, places[first], places[recurs], numbers[recurs]))
        places, numbers = places[recurs], numbers[recurs]

    scored: list[Recurring] = []
    for size, firsts, places, numbers in levels[1:-1]:
        longer = np.maximum(counts[size + 1, places], counts[size + 1, places - 1])
        absorbed = numbers[longer >= _ABSORBED * counts[size, places]]
        kept = firsts[np.setdiff1d(numbers, absorbed)]
        halves = [
            counts[cut, kept].astype(float) * counts[size - cut, kept + cut]
            for cut in range(1, size)
        ]
        scores = np.log2(float(total) * counts[size, kept] / np.max(halves, axis=0))
        columns = scores.round(2).tolist(), counts[size, kept].tolist(), kept.tolist()
        scored += [Recurring(*row, size) for row in zip(*columns, strict=True)]
    return scored


def numbered(sentences: Iterable[Iterable[str]]) -> tuple[Ints, Ints]:
    """All keys as numbers, with 0 for a break and after each sentence, and where each starts."""
    number_of: dict[str, int] = {}
    symbols, starts = [0], []
    for keys in sentences:
        starts.append(len(symbols))
        for key in keys:
            if key not in number_of:
                number_of[key] = len(number_of) + 1 if is_han(key) or is_syllable(key) else 0
            symbols.append(number_of[key])
        symbols.append(0)
    return np.array(symbols, np.int64), np.array(starts, np.int64)
