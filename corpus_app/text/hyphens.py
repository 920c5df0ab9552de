"""Cutting and splicing a phrase, so that no hyphen is doubled or left hanging."""

from collections.abc import Iterable
from itertools import pairwise

from corpus_app.text.phrases import joined, tidy
from corpus_app.text.units import pieces, units

_HYPHENS = "-‐‑·"
# Marks the syllable after it as neutral in tone, and so belongs to that syllable.
_NEUTRAL = "--"


def cut_phrase(phrase: str, cuts: Iterable[int]) -> list[str]:
    """Cut after so many units. A boundary takes the place of the space or hyphen there."""
    parts, bare = pieces(phrase), units(phrase)
    inside = sorted({cut for cut in cuts if 0 < cut < len(parts)})
    if not inside:
        return [phrase]
    for cut in inside:
        piece, unit = parts[cut - 1], bare[cut - 1]
        parts[cut - 1] = piece[: piece.index(unit) + len(unit)]
    return [tidy("".join(parts[a:b])) for a, b in pairwise([0, *inside, len(parts)])]


def edge_hyphens(text: str) -> tuple[str, str, str]:
    """The hyphens that text starts with, the text between, and the hyphens that it ends with."""
    core = text.strip(_HYPHENS)
    start = text.index(core)
    return text[:start], core, text[start + len(core) :]


def hyphens_around(before: str, after: str) -> tuple[str, str]:
    """The hyphens that join a stretch of a phrase to the text before it and after it."""
    return before[len(before.rstrip(_HYPHENS)) :], after[: len(after) - len(after.lstrip(_HYPHENS))]


def with_last_hyphens(before: str, hyphens: str) -> str:
    """Make the start of a phrase end in these hyphens, or in a space if there are none."""
    stem = before.rstrip(_HYPHENS + " ")
    return stem + (hyphens or " ") if stem or hyphens == _NEUTRAL else ""


def with_first_hyphens(after: str, hyphens: str) -> str:
    """Make the end of a phrase start with these hyphens, or with a space if there are none."""
    stem = after.lstrip(_HYPHENS + " ")
    return (hyphens or " ") + stem if stem[:1].isalnum() else after


def closed_up(before: str, after: str) -> str:
    """What is left of a phrase when the text between these two parts is deleted."""
    left, right = hyphens_around(before, after)
    start, end = before.removesuffix(left), after.removeprefix(right)
    if right == _NEUTRAL:
        return start.rstrip() + after
    if left and right and (start or left == _NEUTRAL):
        return before + end
    return joined(start, end) if left or right else start + end
