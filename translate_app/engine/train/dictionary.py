"""The linked groups of whole phrases, with their counts: what the paper's methods learn."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Ints
from corpus_app.learning.packed import PackedDict
from corpus_app.text.languages import Profile
from corpus_app.text.pairs import Pair, groups
from corpus_app.text.phrases import Phrases, is_romanized, plain
from translate_app.engine.text.tokens import phrase_bounds, phrases_key
from translate_app.engine.text.trie import EOS, UNKNOWN
from translate_app.engine.train.groups import unbroken


class PhraseEntry(NamedTuple):
    """One translation of some source phrases."""

    phrases: list[str]
    ids: list[int]
    times: int
    target_times: int  # how often these phrases translated anything


class PhraseDictionary(NamedTuple):
    entries: PackedDict  # by the key of some source phrases, their entries, commonest first
    longest: int  # the most phrases in a key
    target_text: Ints  # the ids of the target phrases, with EOS round each sentence

    @classmethod
    def train(cls, pairs: Iterable[Pair], profile: Profile) -> "PhraseDictionary":
        numbers: dict[str, int] = defaultdict(count(UNKNOWN + 1).__next__)
        # One spelling stands for a phrase, however the spaces inside it were typed.
        spellings: dict[int, str] = {}
        counts: Counter[tuple[str, tuple[int, ...]]] = Counter()
        text = array("i", [EOS])
        for pair in pairs:
            target = _uncapitalized(pair.target)
            ids = tuple(numbers[plain(phrase)] for phrase in target)
            spellings.update(zip(ids, target, strict=True))
            text.extend([*ids, EOS])
            counts.update(
                (phrases_key(pair.source[a:b], profile), ids[c:d])
                for a, b, c, d in filter(None, map(unbroken, groups(pair.links)))
            )
        longest = max((key.count("\t") + 1 for key, _ in counts), default=1)
        return cls(PackedDict.of(_entries(counts, spellings)), longest, np.array(text))

    def translations(self, key: str) -> list[PhraseEntry]:
        return [PhraseEntry(*entry) for entry in self.entries.get(key) or ()]


def usable(pairs: Sequence[Pair]) -> list[Pair]:
    """Those with two sides, and a unit in every phrase."""
    phrases = {phrase for pair in pairs for side in pair[:2] for phrase in side}
    # A letter, a digit or a Han character is always in a unit, and far quicker to find.
    empty = {phrase for phrase in phrases if not (phrase.isalnum() or phrase_bounds([phrase])[-1])}
    return [pair for pair in pairs if all(side and empty.isdisjoint(side) for side in pair[:2])]


def entries_of(pair: Pair) -> Iterator[tuple[Phrases, Phrases]]:
    """The two sides of each group without a gap."""
    target = _uncapitalized(pair.target)
    for a, b, c, d in filter(None, map(unbroken, groups(pair.links))):
        yield pair.source[a:b], target[c:d]


def _entries(
    counts: Counter[tuple[str, tuple[int, ...]]], spellings: dict[int, str]
) -> Iterator[tuple[list[str], list[PhraseEntry]]]:
    target_times: Counter[tuple[int, ...]] = Counter()
    for (_, ids), times in counts.items():
        target_times[ids] += times
    for key, rows in groupby(sorted(counts, key=lambda row: row[0]), lambda row: row[0]):
        found = [
            PhraseEntry([spellings[n] for n in ids], [*ids], counts[key, ids], target_times[ids])
            for _, ids in rows
        ]
        yield [key], sorted(found, key=lambda entry: -entry.times)


def _uncapitalized(phrases: Phrases) -> Phrases:
    """Without the capital that opens a romanized sentence, which is no part of its phrase."""
    if phrases[0][:2].istitle() and is_romanized("".join(phrases)):
        return [phrases[0][0].lower() + phrases[0][1:], *phrases[1:]]
    return phrases
