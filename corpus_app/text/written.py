"""A sentence as it was written, which its phrases alone cannot give back.

Spacing keeps every character but the spaces. So a pair keeps the text that it was imported from,
and that says where the spaces go, for as much of it as the phrases still hold.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Indel

from corpus_app.text.phrases import Phrases, length_of, run_together
from corpus_app.text.words import has_han


def as_written(phrases: Phrases, original: str | None) -> str:
    """The phrases with the original's spaces. New text gets one where words would run together."""
    if not original:
        return run_together(phrases)
    old, new = original.replace(" ", ""), "".join(phrases).replace(" ", "")
    if old == new and all(phrase in original for phrase in phrases):
        return original
    old_spaces, spaces = _spaces(original), _spaces(run_together(phrases))
    boundaries = set(accumulate(length_of([phrase]) for phrase in phrases))
    for old_start, start, length in Indel.opcodes(old, new).as_matching_blocks():
        for place in range(start + 1, start + length):
            # Between the letters of a phrase, a space is spelling, which a person may correct.
            if place in boundaries or not _are_letters(new[place - 1 : place + 1]):
                spaces.discard(place)
                if place - start + old_start in old_spaces:
                    spaces.add(place)
    return " ".join(new[a:b] for a, b in pairwise([0, *sorted(spaces), len(new)]))


def worth_keeping(original: str, phrases: Phrases) -> str | None:
    """The original, or None if the phrases alone give it back, as with text all in Han."""
    return original if " " in original or original not in ("", run_together(phrases)) else None


def share_out(original: str, parts: Sequence[Phrases]) -> list[str]:
    """The stretch of the text that each part holds. Together the parts hold all of it."""
    places = [*(place for place, own in enumerate(original) if own != " "), len(original)]
    ends = accumulate(map(length_of, parts), initial=0)
    cuts = [places[min(end, len(places) - 1)] for end in ends]
    return [original[start:end].strip() for start, end in pairwise(cuts)]


def _spaces(text: str) -> set[int]:
    """For each space, how many other characters stand before it."""
    return set(accumulate(map(len, text.split()[:-1])))


def _are_letters(text: str) -> bool:
    return text.isalnum() and not has_han(text)
