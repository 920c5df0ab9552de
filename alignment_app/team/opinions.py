"""Where two people's work on one pair differs, for showing it."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from corpus_app.text.pairs import Pair


def matches(own: Sequence[str], other: Sequence[str]) -> dict[int, int]:
    """For the position of each item that both have, its position in the other."""
    blocks = SequenceMatcher(None, own, other, autojunk=False).get_matching_blocks()
    return {start + n: their_start + n for start, their_start, size in blocks for n in range(size)}


def differing_phrases(own: Pair, other: Pair) -> tuple[set[int], set[int]]:
    """On each side, the phrases that the other work lacks. On the target, also those relinked.

    A link to a respaced phrase is no further difference, though its number changes.
    """
    sources, targets = matches(own.source, other.source), matches(own.target, other.target)
    shared = set(sources.values())
    alike = {
        target
        for target, theirs in targets.items()
        if {sources.get(s) for s, t in own.links if t == target}
        == {s if s in shared else None for s, t in other.links if t == theirs}
    }
    return set(range(len(own.source))) - sources.keys(), set(range(len(own.target))) - alike
