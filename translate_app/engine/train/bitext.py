"""Training pairs as arrays, in which each target unit is aligned to one source unit."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import count
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ranges, rows_of
from corpus_app.text.languages import Profile
from corpus_app.text.pairs import Pair, groups
from translate_app.engine.text.tokens import (
    EncodedText,
    Separator,
    Vocabulary,
    phrase_bounds,
    tokenize,
)
from translate_app.engine.text.trie import EOS
from translate_app.engine.train.alignment import UnitAlignment
from translate_app.engine.train.groups import Spans, around_gap, unbroken


class Rank(IntEnum):
    """Where a pair comes from. A bitext has them in this order."""

    STARTER = 0
    TERM = 1
    REFERENCE = 2
    # A starter pair that counts as the corpus's own, in a corpus too small to be weighed alone.
    STAND_IN = 3
    OWN = 4


class Bitext(NamedTuple):
    """It opens with a synthetic pair for each source unit, so that any unit can be copied.

    Source keys and target spellings share the vocabulary, in which the keys come first.
    """

    vocabulary: Vocabulary
    synthetic: int  # how many such pairs
    source: EncodedText
    target: EncodedText
    alignment: Ints  # (target positions,) the aligned source position. EOS is aligned to EOS
    confidence: Floats  # (target positions,) in that alignment
    is_copy: Flags  # (target positions,) the unit is the same as its source
    ranks: Ints  # (source positions,) EOS has the Rank of the pair after it
    confirmed: Ints  # (groups, 4) the Spans of the unbroken reviewed groups
    discontinuous: Ints  # (groups, 2, 4) the Spans of the others, before the gap and after it

    @property
    def first(self) -> int:
        """The position, on both sides, of the EOS before the first real pair."""
        return 2 * self.synthetic

    @property
    def first_own(self) -> tuple[int, int]:
        """The positions, in the source and the target, of the EOS before the first own pair."""
        start = int(self.ranks.searchsorted(Rank.STAND_IN))
        sentences = int(self.source.eos_positions().searchsorted(start))
        return start, int(self.target.eos_positions()[sentences])

    @property
    def is_mixed(self) -> bool:
        """Whether it has both outside pairs and the corpus's own."""
        return bool(self.ranks[self.first] < Rank.STAND_IN <= self.ranks[-2])

    def select(self, pairs: Ints) -> "Bitext":
        """The synthetic pairs, and then the real ones with the indices `pairs` (n,)."""
        rows = np.append(np.arange(self.synthetic), self.synthetic + pairs)
        kept, moves = [], []
        for text in self.source, self.target:
            eos = text.eos_positions()
            kept.append(np.append(ranges(eos[rows], np.diff(eos)[rows]), eos[-1]))
            moves.append(np.full(len(text.ids), -1, np.int32))
            moves[-1][kept[-1]] = np.arange(len(kept[-1]))

        def moved(spans: Ints) -> Ints:
            # A span ends at its sentence's closing EOS, at most, so only its start is looked up.
            starts = np.stack([moves[0][spans[..., 0]], moves[1][spans[..., 2]]], axis=-1)
            return spans + np.repeat(starts - spans[..., ::2], 2, axis=-1)

        return self._replace(
            source=rows_of(self.source, kept[0]),
            target=rows_of(self.target, kept[1]),
            alignment=moves[0][self.alignment[kept[1]]],
            confidence=self.confidence[kept[1]],
            is_copy=self.is_copy[kept[1]],
            ranks=self.ranks[kept[0]],
            confirmed=moved(self.confirmed[moves[0][self.confirmed[:, 0]] >= 0]),
            discontinuous=moved(self.discontinuous[moves[0][self.discontinuous[:, 0, 0]] >= 0]),
        )


class _Side:
    """A text that grows a sentence at a time, and numbers its words as they come."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count(1).__next__, {"": EOS})
        self.ids, self.separators = array("i", [EOS]), bytearray([Separator.PHRASE])

    def add(self, words: Sequence[str], separators: Sequence[Separator]) -> None:
        self.ids.extend(map(self.numbers.__getitem__, words))
        self.ids.append(EOS)
        self.separators.extend([*separators, Separator.PHRASE])

    def text(self, synthetic: Iterable[str], vocabulary: Vocabulary) -> EncodedText:
        opening = vocabulary.encode([word] for word in synthetic)[:-1]
        ids = np.array([vocabulary.ids[word] for word in self.numbers], np.int32)[self.ids]
        separators = bytes([Separator.PHRASE]) * len(opening) + self.separators
        return EncodedText(np.append(opening, ids), np.frombuffer(separators, np.int8))


def make_bitext(
    pairs: Iterable[Pair], ranks: Sequence[Rank], alignment: UnitAlignment, profile: Profile
) -> Bitext:
    """The links of terms and of own pairs are taken as reviewed. `profile` is the source's."""
    sources, targets, copies = _Side(), _Side(), {" ": " "}
    whole, halves = array("i"), array("i")
    for pair, rank in zip(pairs, ranks, strict=True):
        reviewed = _reviewed_spans(pair, len(sources.ids), len(targets.ids))
        for spans in reviewed if rank in (Rank.TERM, Rank.OWN) else ():
            for span in spans:
                (whole if len(spans) == 1 else halves).extend(span)
        given, wanted = tokenize(pair.source), tokenize(pair.target)
        keys = given.keys(profile)
        copies.update(zip(keys, given.spellings(), strict=True))
        sources.add(keys, given.separators)
        targets.add(wanted.spellings(), wanted.separators)
    vocabulary = Vocabulary([*copies, *copies.values(), *targets.numbers])
    source, target = sources.text(copies, vocabulary), targets.text(copies.values(), vocabulary)

    first = 2 * len(copies)
    is_eos = target.ids == EOS
    aligned = source.eos_positions().astype(np.int32)[np.cumsum(is_eos) - 1] + ~is_eos
    confidence = np.ones(len(aligned), np.float32)
    is_real = ~is_eos & (np.arange(len(aligned)) > first)
    aligned[is_real] += alignment.positions
    confidence[is_real] = alignment.confidence
    folded = Vocabulary(map(profile.unit_key, vocabulary.words))
    key_of = np.array([folded.ids[profile.unit_key(word)] for word in vocabulary.words])
    # The synthetic pairs are in the order of the keys, and tell what a copy of each looks like.
    copy_of = np.append(EOS, target.ids[1:first:2])
    is_copy = key_of[target.ids] == key_of[copy_of][source.ids[aligned]]
    confirmed = np.array(whole).reshape(-1, 4) + first, np.array(halves).reshape(-1, 2, 4) + first
    by_pair = np.array([*[Rank.STARTER] * len(copies), *ranks, Rank.OWN], np.int8)
    by_unit = by_pair[np.cumsum(source.ids == EOS) - 1]
    return Bitext(
        vocabulary, len(copies), source, target, aligned, confidence, is_copy, by_unit, *confirmed
    )


def _reviewed_spans(pair: Pair, source_start: int, target_start: int) -> Iterator[list[Spans]]:
    """For each group, its spans in units: one, or the two halves of a discontinuous group."""
    if not pair.links:
        return
    source = phrase_bounds(pair.source, source_start)
    target = phrase_bounds(pair.target, target_start)
    for group in groups(pair.links):
        whole = unbroken(group)
        parts = [whole] if whole else around_gap(group, pair.links)
        found = [(source[a], source[b], target[c], target[d]) for a, b, c, d in parts]
        if found and found[0][0] < found[0][1]:
            yield found
