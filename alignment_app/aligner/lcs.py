"""The aligner that needs no data: the longest common subsequence (LCS) of two sentences.

The method is the LangGeh paper's (ROCLING 2009), run over units and projected to phrases.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from rapidfuzz.distance import LCSseq

from corpus_app.learning.alignment.batches import phrase_units, unit_keys
from corpus_app.text.languages import Profile, Profiles, common_profile
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation


def lcs_links(source: Phrases, target: Phrases, profiles: Profiles) -> list[Link]:
    """Link phrases that share a unit of the LCS, then fill the gaps between those links."""
    source_keys, source_phrase = keys_and_phrases(source, common_profile(profiles))
    target_keys, target_phrase = keys_and_phrases(target, common_profile(profiles))
    blocks = LCSseq.editops(source_keys, target_keys).as_matching_blocks()
    matches = [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]
    links = {(source_phrase[i], target_phrase[j]) for i, j in matches}
    linked_sources, linked_targets = {s for s, _ in links}, {t for _, t in links}

    ends = len(source_keys), len(target_keys)
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *matches, ends]):
        sources = [s for s in source_phrase[i + 1 : next_i] if not is_punctuation(source[s])]
        targets = [t for t in target_phrase[j + 1 : next_j] if not is_punctuation(target[t])]
        links.update(_facing(sources, targets, linked_sources))
        links.update((s, t) for t, s in _facing(targets, sources, linked_targets))
    return sorted(links)


def keys_and_phrases(phrases: Phrases, profile: Profile) -> tuple[list[str], list[int]]:
    """Each unit's key, and the position of the phrase that holds it."""
    found = list(map(phrase_units, phrases))
    return unit_keys(chain(*found), profile), [n for n, units in enumerate(found) for _ in units]


def _facing(here: list[int], there: list[int], linked: set[int]) -> Iterator[Link]:
    """Link each unlinked phrase in a gap to the phrase that faces its middle.

    `here` and `there` give the phrase of each unit on the two sides of the gap.
    """
    if there:
        for phrase in set(here) - linked:
            middle = here.index(phrase) + here.count(phrase) / 2
            yield phrase, there[int(middle * len(there) / len(here))]
