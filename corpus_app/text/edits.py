"""Changing a pair's text and spacing, so that the phrases left alone keep their links."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from corpus_app.text.errors import InputError
from corpus_app.text.languages import PLAIN
from corpus_app.text.matching import is_respacing, letter_spans, match_phrases, phrases_at
from corpus_app.text.meaning.negation import NEGATORS
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases, split_at_punctuation
from corpus_app.text.search import fold
from corpus_app.text.units import pieces, unit_count, units

# In characters. Different changes that stand closer together than this are a rewording.
_TYPOS_APART = 4


def replace_phrases(pair: Pair, side: int, start: int, end: int, new: Phrases) -> Pair:
    """Put `new` in place of the phrases from `start` up to `end`, handing on their links.

    This one edit is a split, a merge, a correction, an insertion and a deletion.
    """
    if side == 1:
        return replace_phrases(pair.turned(), 0, start, end, new).turned()
    old = pair.source[start:end]
    shift = len(new) - len(old)
    links = {(s if s < start else s + shift, t) for s, t in pair.links if not start <= s < end}
    inherited = sorted((s - start, t) for s, t in pair.links if start <= s < end)
    links |= {(start + s, t) for s, t in _handed_on(inherited, old, new)}
    return Pair([*pair.source[:start], *new, *pair.source[end:]], pair.target, sorted(links))


def with_phrases(
    pair: Pair, side: int, phrases: Phrases, numbers: Sequence[int] | None = None
) -> Pair:
    """Retype a whole side. Links follow phrases that were moved, corrected or respaced.

    `numbers` are those that the phrases were typed with, which help to tell which is which.
    """
    if side == 1:
        return with_phrases(pair.turned(), 0, phrases, numbers).turned()
    links = set()
    for old, new in match_phrases(pair.source, phrases, numbers):
        inherited = sorted((s - old.start, t) for s, t in pair.links if s in old)
        handed_on = _handed_on(inherited, phrases_at(pair.source, old), phrases_at(phrases, new))
        links |= {(new.start + s, t) for s, t in handed_on}
    return Pair(list(phrases), pair.target, sorted(links))


def with_text(pair: Pair, side: int, text: str) -> Pair:
    """Give a side new running text, cut wherever the old text was and still can be."""
    old = pair[:2][side]
    old_cuts = set(accumulate(map(unit_count, old)))
    new = pieces(text)
    cuts = {0, len(new)}
    stretches = Levenshtein.opcodes(units(" ".join(old)), units(text)).as_list()
    for _, start, end, new_start, new_end in stretches:
        if end - start == new_end - new_start:
            cuts |= {cut - start + new_start for cut in old_cuts if start < cut <= end}
    parts = ("".join(new[start:end]).strip() for start, end in pairwise(sorted(cuts)))
    return with_phrases(pair, side, [p for part in parts for p in split_at_punctuation(part)])


def keeps_links_true(old: Pair, new: Pair) -> bool:
    """Whether a change only corrects typos inside phrases, so that a review still holds."""
    return (
        set(old.links) == set(new.links)
        and _only_corrects_typos(old.source, new.source)
        and _only_corrects_typos(old.target, new.target)
    )


def recut_pairs(pairs: Sequence[Pair], *cuts: tuple[int, int]) -> tuple[list[Pair], int]:
    """Run pairs together and cut after so many phrases of each side, counted from the start.

    Gives the parts that are not empty, and how many links crossed a cut and were dropped.
    """
    source: list[str] = []
    target: list[str] = []
    links: list[Link] = []
    for pair in pairs:
        links += [(s + len(source), t + len(target)) for s, t in pair.links]
        source += pair.source
        target += pair.target
    parts = []
    for (i, j), (k, m) in pairwise([(0, 0), *cuts, (len(source), len(target))]):
        if k < i or m < j:
            raise InputError("The boundary is outside the sentence.")
        own = [(s - i, t - j) for s, t in links if i <= s < k and j <= t < m]
        parts.append(Pair(source[i:k], target[j:m], own))
    dropped = len(links) - sum(len(part.links) for part in parts)
    return [part for part in parts if part.source or part.target], dropped


def _handed_on(links: list[Link], old: Phrases, new: Phrases) -> list[Link]:
    """Links of the `old` phrases, restated for the `new` ones."""
    if len(old) == 1 and len(new) == len(links):
        # A phrase with two counterparts is most likely being split between them.
        return [(position, target) for position, (_, target) in enumerate(links)]
    if is_respacing(old, new):
        old_spans, new_spans = letter_spans(old), letter_spans(new)
        return [
            (position, target)
            for source, target in links
            for position, (start, end) in enumerate(new_spans)
            if start < old_spans[source][1] and old_spans[source][0] < end
        ]
    if len(old) == len(new):
        return links
    return [(position, target) for _, target in links for position in range(len(new))]


def _only_corrects_typos(old: Phrases, new: Phrases) -> bool:
    """A typo is one wrong, missing or extra character in a phrase, or two that changed places.

    Case, accents, tone marks, spaces and hyphens do not count.
    """
    is_reordered = list(old) != list(new) and sorted(old) == sorted(new)
    if len(old) != len(new) or is_reordered or is_respacing(old, new):
        return False
    typos, offset = [], 0
    for phrases in zip(old, new, strict=True):
        before, after = (fold(phrase, PLAIN).replace(" ", "") for phrase in phrases)
        if before != after:
            start, wrong, right = _difference(before, after)
            is_swap = len(wrong) == 2 and wrong == right[::-1]
            if max(len(wrong), len(right)) > 1 and not is_swap:
                return False
            if set(wrong).isdisjoint(NEGATORS) != set(right).isdisjoint(NEGATORS):
                return False
            typos.append((offset + start, (wrong, right)))
        offset += len(before)
    return all(one == other or b - a >= _TYPOS_APART for (a, one), (b, other) in pairwise(typos))


def _difference(old: str, new: str) -> tuple[int, str, str]:
    """Where two strings first differ, and each without the start and end that they share."""
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    return start, old[start : len(old) - end], new[start : len(new) - end]


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((n for n in range(shorter) if one[n] != other[n]), shorter)
