"""Training pairs as arrays, in which each target unit belongs to one source unit."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from corpus_app.text.pairs import Pair, groups
from corpus_app.text.romanization import unit_key
from translate_app.engine.discontinuous import Spans, around_gap, unbroken
from translate_app.engine.owners import Owners
from translate_app.engine.ragged import Flags, Floats, Ints, ranges, rows_of
from translate_app.engine.reading import Gap, Text, Vocabulary, phrase_bounds, read_sentence
from translate_app.engine.trie import EDGE


class Bitext(NamedTuple):
    """It opens with a made-up pair for each source unit, so that any unit can be copied.

    Source keys and target spellings share the vocabulary, in which the keys come first.
    """

    vocabulary: Vocabulary
    made_up: int
    source: Text
    target: Text
    # These three are by target position. An edge belongs to an edge.
    owners: Ints
    confidence: Floats
    is_copy: Flags
    # (groups, 4): the source start and end, and the target start and end, of a reviewed group.
    confirmed: Ints
    # (groups, 2, 4): the same for what a discontinuous group has before its gap, and after it.
    discontinuous: Ints

    @property
    def first(self) -> int:
        """The position, on both sides, of the edge before the first real pair."""
        return 2 * self.made_up

    def select(self, pairs: Ints) -> "Bitext":
        """The made-up pairs, and then these of the real ones, which are numbered from 0."""
        rows = np.append(np.arange(self.made_up), self.made_up + pairs)
        kept, moves = [], []
        for text in self.source, self.target:
            edges = text.edges()
            kept.append(np.append(ranges(edges[rows], np.diff(edges)[rows]), edges[-1]))
            moves.append(np.full(len(text.ids), -1, np.int32))
            moves[-1][kept[-1]] = np.arange(len(kept[-1]))

        def moved(spans: Ints) -> Ints:
            # A span ends at its sentence's closing edge, at most, so only its start is looked up.
            starts = np.stack([moves[0][spans[..., 0]], moves[1][spans[..., 2]]], axis=-1)
            return spans + np.repeat(starts - spans[..., ::2], 2, axis=-1)

        return self._replace(
            source=rows_of(self.source, kept[0]),
            target=rows_of(self.target, kept[1]),
            owners=moves[0][self.owners[kept[1]]],
            confidence=self.confidence[kept[1]],
            is_copy=self.is_copy[kept[1]],
            confirmed=moved(self.confirmed[moves[0][self.confirmed[:, 0]] >= 0]),
            discontinuous=moved(self.discontinuous[moves[0][self.discontinuous[:, 0, 0]] >= 0]),
        )


class _Side:
    """A text that grows a sentence at a time, and numbers its words as they come."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count(1).__next__, {"": EDGE})
        self.ids, self.gaps = array("i", [EDGE]), bytearray([Gap.PHRASE])

    def add(self, words: Sequence[str], gaps: Sequence[Gap]) -> None:
        self.ids.extend(map(self.numbers.__getitem__, words))
        self.ids.append(EDGE)
        self.gaps.extend([*gaps, Gap.PHRASE])

    def text(self, made_up: Iterable[str], vocabulary: Vocabulary) -> Text:
        opening = vocabulary.encode([word] for word in made_up)[:-1]
        ids = np.array([vocabulary.ids[word] for word in self.numbers], np.int32)[self.ids]
        gaps = np.append(np.full(len(opening), Gap.PHRASE, np.int8), np.array(self.gaps, np.int8))
        return Text(np.append(opening, ids), gaps)


def make_bitext(pairs: Iterable[Pair], owners: Owners) -> Bitext:
    """A pair's links, if it has any, are reviewed."""
    sources, targets, copies = _Side(), _Side(), {" ": " "}
    whole, halves = array("i"), array("i")
    for pair in pairs:
        for spans in _reviewed_spans(pair, len(sources.ids), len(targets.ids)):
            for span in spans:
                (whole if len(spans) == 1 else halves).extend(span)
        given, wanted = read_sentence(pair.source), read_sentence(pair.target)
        keys = given.keys()
        copies.update(zip(keys, given.spellings(), strict=True))
        sources.add(keys, given.gaps)
        targets.add(wanted.spellings(), wanted.gaps)
    vocabulary = Vocabulary([*copies, *copies.values(), *targets.numbers])
    source, target = sources.text(copies, vocabulary), targets.text(copies.values(), vocabulary)

    first = 2 * len(copies)
    is_edge = target.ids == EDGE
    owner = source.edges().astype(np.int32)[np.cumsum(is_edge) - 1] + ~is_edge
    confidence = np.ones(len(owner), np.float32)
    is_real = ~is_edge & (np.arange(len(owner)) > first)
    owner[is_real] += owners.positions
    confidence[is_real] = owners.confidence
    folded = Vocabulary(map(unit_key, vocabulary.words))
    meaning = np.array([folded.ids[unit_key(word)] for word in vocabulary.words])
    # The made-up pairs are in the order of the keys, and tell what a copy of each looks like.
    copy_of = np.append(EDGE, target.ids[1:first:2])
    is_copy = meaning[target.ids] == meaning[copy_of][source.ids[owner]]
    confirmed = np.array(whole).reshape(-1, 4) + first, np.array(halves).reshape(-1, 2, 4) + first
    return Bitext(vocabulary, len(copies), source, target, owner, confidence, is_copy, *confirmed)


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
