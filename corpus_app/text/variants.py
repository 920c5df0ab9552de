"""Other ways to write a query, which folding alone does not make the same as it."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, islice, pairwise, product
from typing import NamedTuple

import regex

from corpus_app.text.characters import other_forms
from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.readings.spelling import parse, sound_of
from corpus_app.text.search import UNITS_SEARCHED_INSIDE, fold
from corpus_app.text.units import is_syllable, units
from corpus_app.text.words import has_han

# Each costs one more pass over the text.
MOST_SPELLINGS = 16
_MOST_REPLACED = 3
_LONGEST_WORD, _LONGEST_SYLLABLE = 40, 10
# With these dialect vowels, English words such as `chair` would pass for syllables.
_DIALECT_VOWEL = regex.compile("ir|er|ee")
_HYPHENS = regex.compile(r"(?<=\w)-+(?=\w)")


class _Replacement(NamedTuple):
    """Of a query's units, from `start` to `end`."""

    start: int
    end: int
    text: str


def spellings(query: str, profile: Profile, variants: Iterable[tuple[str, str]] = ()) -> list[str]:
    """The query, then its other spellings, the closest first. No two have the same fold."""
    others = chain(
        other_forms(query) if has_han(query) else [],
        _rehyphenated(query) if profile is TAIWANESE else [],
        _with_variants(units(query), profile, [*profile.variants, *variants]),
    )
    by_key = {fold(query, profile): query}
    for text in others:
        if len(by_key) < MOST_SPELLINGS:
            by_key.setdefault(fold(text, profile), text)
    return [text for key, text in by_key.items() if key]


def _rehyphenated(query: str) -> Iterator[str]:
    """`tsiahpng` as `tsiah png`, and `tsiah-png` as `tsiahpng`."""
    found = units(query)
    cuts = product(*(_cut_into_syllables(unit) or [unit] for unit in found))
    yield from map(" ".join, islice(cuts, MOST_SPELLINGS // 2))
    closed = _HYPHENS.sub("", query)
    # `gu-a` is not `gua`.
    if not any(sound_of(unit) for unit in units(closed) if unit not in found):
        yield closed


def _cut_into_syllables(word: str) -> list[str]:
    """The ways with the fewest syllables: `sinang` is `si nang` or `sin ang`."""
    if not is_syllable(word) or len(word) > _LONGEST_WORD or sound_of(word):
        return []
    letters = regex.findall(r"\X", word.lower())
    ways: dict[int, list[list[str]]] = {0: [[]]}
    for end in range(1, len(letters) + 1):
        longer = [
            [*way, piece]
            for start in range(max(0, end - _LONGEST_SYLLABLE), end)
            if (syllable := parse(piece := "".join(letters[start:end])))
            and not _DIALECT_VOWEL.search(syllable.final)
            for way in ways[start]
        ]
        fewest = min(map(len, longer), default=0)
        ways[end] = [way for way in longer if len(way) == fewest][:MOST_SPELLINGS]
    return [" ".join(way) for way in ways[len(letters)]]


def _with_variants(
    found: list[str], profile: Profile, variants: list[tuple[str, str]]
) -> Iterator[str]:
    """With one word replaced, the longest first, then with two and with three."""
    families: dict[str, list[str]] = {}
    for word, variant in variants:
        families.setdefault(word, [word]).append(variant)
    others: dict[str, list[str]] = {}
    for family in families.values():
        for one in family:
            rest = [other for other in family[:MOST_SPELLINGS] if other != one]
            others.setdefault(fold(one, profile), []).extend(rest)
    keys = [fold(unit, profile) for unit in found[:UNITS_SEARCHED_INSIDE]]
    possible = (
        _Replacement(start, start + size, text)
        for size in range(len(keys), 0, -1)
        for start in range(len(keys) - size + 1)
        for text in others.get("".join(keys[start : start + size]), ())
    )
    replacements = list(islice(possible, MOST_SPELLINGS))
    for count in range(1, _MOST_REPLACED + 1):
        for chosen in map(sorted, combinations(replacements, count)):
            if all(left.end <= right.start for left, right in pairwise(chosen)):
                parts = list(found)
                for start, end, text in reversed(chosen):
                    parts[start:end] = [text]
                yield " ".join(parts)
