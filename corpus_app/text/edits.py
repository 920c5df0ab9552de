"""Changing a pair's text and spacing, so that the phrases left alone keep their links."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases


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
    """Retype a whole side, and work out which of its phrases are the old ones.

    `numbers` are the old positions, from 1, that the phrases were typed with. They tell
    repeated phrases apart.
    """
    old = (pair.source, pair.target)[side]
    before: Sequence[Hashable] = list(enumerate(old, 1)) if numbers else old
    after: Sequence[Hashable] = list(zip(numbers, phrases, strict=True)) if numbers else phrases
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in reversed(steps):
        if kind != "equal":
            pair = replace_phrases(pair, side, start, end, phrases[new_start:new_end])
    return pair


def keeps_links_true(old: Pair, new: Pair) -> bool:
    """Whether a change only corrects typos inside phrases, so that a review still holds."""
    return set(old.links) == set(new.links) and all(
        len(before) == len(after)
        and not _is_respacing(before, after)
        and all(map(_is_alike, before, after))
        and (list(before) == list(after) or sorted(before) != sorted(after))
        for before, after in zip((old.source, old.target), (new.source, new.target), strict=True)
    )


def recut_pairs(pairs: Sequence[Pair], cut: tuple[int, int]) -> tuple[list[Pair], int]:
    """Run pairs together and cut after so many phrases of each side.

    Gives the parts that are not empty, and how many links crossed the cut and were dropped.
    """
    source: list[str] = []
    target: list[str] = []
    links: list[Link] = []
    for pair in pairs:
        links += [(s + len(source), t + len(target)) for s, t in pair.links]
        source += pair.source
        target += pair.target
    i, j = cut
    if not (0 <= i <= len(source) and 0 <= j <= len(target)):
        raise InputError("The boundary is outside the sentence.")
    parts = [
        Pair(source[:i], target[:j], [(s, t) for s, t in links if s < i and t < j]),
        Pair(source[i:], target[j:], [(s - i, t - j) for s, t in links if s >= i and t >= j]),
    ]
    dropped = len(links) - sum(len(part.links) for part in parts)
    return [part for part in parts if part.source or part.target], dropped


def _handed_on(links: list[Link], old: Phrases, new: Phrases) -> list[Link]:
    """Links of the `old` phrases, restated for the `new` ones."""
    if len(old) == 1 and len(new) == len(links):
        # A phrase with two counterparts is most likely being split between them.
        return [(position, target) for position, (_, target) in enumerate(links)]
    if _is_respacing(old, new):
        old_spans, new_spans = _spans(old), _spans(new)
        return [
            (position, target)
            for source, target in links
            for position, (start, end) in enumerate(new_spans)
            if start < old_spans[source][1] and old_spans[source][0] < end
        ]
    if len(old) == len(new):
        return links
    return [(position, target) for _, target in links for position in range(len(new))]


def _is_alike(old: str, new: str) -> bool:
    return max(len(old), len(new)) == 1 or not set(old).isdisjoint(new)


def _is_respacing(old: Phrases, new: Phrases) -> bool:
    old_letters, new_letters = _letters(old), _letters(new)
    return old_letters != new_letters and "".join(old_letters) == "".join(new_letters)


def _letters(phrases: Phrases) -> list[str]:
    return [phrase.replace(" ", "") for phrase in phrases]


def _spans(phrases: Phrases) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, _letters(phrases)), initial=0)))
