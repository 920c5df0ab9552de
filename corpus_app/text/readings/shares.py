"""A reading taken apart into each unit's share of it, and put together again."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.joining import NARROW, opens
from corpus_app.text.readings.matching import Word, syllable_spans
from corpus_app.text.units import is_punctuation, unit_spans, units
from corpus_app.text.words import given_words, has_han

NEUTRAL = "--"
# What stands before a syllable: spaces and punctuation, hyphens, and the flag of some corpora.
_BEFORE = regex.compile(r"(.*?)([-‐‑·]*)([01]?)", regex.DOTALL)


class Share(NamedTuple):
    """One unit that is not punctuation, and its part of the reading.

    A text's shares end with one that has no unit, for what follows the last syllable.
    """

    unit: str
    marks: str  # the text's punctuation before the unit
    gap: str  # the reading's spaces and punctuation before the syllables
    joiner: str  # the hyphens before them
    # The unit itself if nobody has read it. Empty for 毋 in the contraction 拍毋見 `phàng-kìnn`.
    syllables: str

    @property
    def is_unread(self) -> bool:
        return has_han(self.syllables)


def shares_of(phrases: Phrases, reading: str, profile: Profile) -> list[Share] | None:
    """None if the reading does not match the text."""
    if not reading:
        return unread_shares(phrases)
    words = given_words(" ".join(phrases), reading, profile)
    return None if words is None else shares_by_words(phrases, reading, words)


def shares_by_words(phrases: Phrases, reading: str, words: Iterable[Word]) -> list[Share] | None:
    """For a reading that is already matched. A unit in none of the words stands for itself."""
    counted = {word.start + n: count for word in words for n, count in enumerate(word.counts)}
    places = [n for n, unit in enumerate(units(" ".join(phrases))) if not is_punctuation(unit)]
    counts, spans = [counted.get(place, 1) for place in places], syllable_spans(reading)
    if sum(counts) != len(spans):
        return None
    spans.append((len(reading), len(reading)))
    shares, done = [], 0
    bounds = pairwise(accumulate([*counts, 1], initial=0))
    for share, (first, after) in zip(unread_shares(phrases), bounds, strict=True):
        gap = joiner = syllables = ""
        if first < after:
            start, end = spans[first][0], spans[after - 1][1]
            gap, joiner, flag = _before(reading[done:start])
            syllables, done = flag + reading[start:end], end
        shares.append(share._replace(gap=gap, joiner=joiner, syllables=syllables))
    return shares


def unread_shares(phrases: Phrases) -> list[Share]:
    """Each unit as it is written, with the text's punctuation in its Western form."""
    text = " ".join(phrases)
    shares: list[Share] = []
    marks, done = "", 0
    for start, end in [*unit_spans(text), (len(text), len(text))]:
        unit = text[start:end]
        if unit and is_punctuation(unit):
            marks += unit
        else:
            narrow = "".join(NARROW.get(mark, mark) for mark in marks)
            cut = next((n for n, mark in enumerate(narrow) if opens(mark)), len(narrow))
            gap = f"{narrow[:cut]} {narrow[cut:]}" if shares and narrow else narrow
            shares.append(Share(unit, marks, gap, _before(text[done:start])[1], unit))
            marks = ""
        done = end
    return shares


def reading_of(shares: Sequence[Share]) -> str:
    """The shares as running text. No hyphen joins an unread character, which would hide a word."""
    reading, follows_unread = "", True
    for share in shares:
        if share.unit and not share.syllables:
            continue
        if share.is_unread:
            between = share.gap if share.gap.strip() else "" if follows_unread else " "
        elif follows_unread:
            between = (share.gap or " ") + NEUTRAL * (share.joiner == NEUTRAL)
        else:
            between = share.gap + share.joiner or " "
        reading += between + share.syllables
        follows_unread = share.is_unread
    return reading.strip()


def phrase_ranges(phrases: Phrases) -> list[range]:
    """Which shares each phrase has."""
    sizes = (sum(not is_punctuation(unit) for unit in units(phrase)) for phrase in phrases)
    return [range(start, end) for start, end in pairwise(accumulate(sizes, initial=0))]


def _before(text: str) -> tuple[str, str, str]:
    found = _BEFORE.fullmatch(text)
    assert found
    return found[1], found[2], found[3]
