"""Training pairs as arrays, in which each target unit belongs to one source unit."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from corpus_app.text.pairs import Pair, groups
from corpus_app.text.romanization import unit_key
from translate_app.engine.discontinuous import Spans, around_gap, is_run
from translate_app.engine.owners import Owners
from translate_app.engine.ragged import Flags, Floats, Ints, bounds_of, ranges
from translate_app.engine.reading import Gap, Sentence, Text, Vocabulary, gaps_of, size_of
from translate_app.engine.trie import EDGE


class Example(NamedTuple):
    # Its links, if it has any, are reviewed.
    pair: Pair
    source: Sentence
    target: Sentence
    owners: Owners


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

    def split(self, held_out: int) -> tuple["Bitext", Text, Text]:
        """All but the last pairs, and the two sides of those."""
        source_edge, target_edge = (t.edges()[-held_out - 1] for t in (self.source, self.target))
        rest = self._replace(
            source=self.source.part(0, source_edge + 1),
            target=self.target.part(0, target_edge + 1),
            owners=self.owners[: target_edge + 1],
            confidence=self.confidence[: target_edge + 1],
            is_copy=self.is_copy[: target_edge + 1],
            confirmed=self.confirmed[self.confirmed[:, 0] < source_edge],
            discontinuous=self.discontinuous[self.discontinuous[:, 0, 0] < source_edge],
        )
        source = self.source.part(source_edge, len(self.source.ids))
        return rest, source, self.target.part(target_edge, len(self.target.ids))


class Tags(NamedTuple):
    """A tag is a source unit with the target units that belong to it: a minimal unit pair."""

    # By source position. The tags of one unit are numbered in a row.
    ids: Ints
    # (vocabulary + 1,): the first tag of each unit.
    first: Ints
    # The rest are by tag. Tags with the same target units share a number in `targets`.
    targets: Ints
    sizes: Ints
    is_copy: Flags


def make_bitext(examples: Sequence[Example]) -> Bitext:
    sources = [example.source for example in examples]
    targets = [example.target for example in examples]
    keys = [sentence.keys() for sentence in sources]
    spellings = [sentence.spellings() for sentence in targets]
    copies = {" ": " "}
    for row, sentence in zip(keys, sources, strict=True):
        copies.update(zip(row, sentence.spellings(), strict=True))
    vocabulary = Vocabulary([*copies, *copies.values(), *(u for row in spellings for u in row)])
    first = 2 * len(copies)

    def text(made_up: Sequence[str], rows: list[list[str]], sentences: Sequence[Sentence]) -> Text:
        ids = vocabulary.encode([[word] for word in made_up] + rows)
        return Text(ids, np.concatenate([np.full(first, Gap.PHRASE), gaps_of(sentences)]))

    source, target = text([*copies], keys, sources), text([*copies.values()], spellings, targets)
    source_starts, target_starts = (t.edges()[len(copies) : -1] + 1 for t in (source, target))
    sizes = np.array([len(row) for row in spellings], np.int64)
    owner, confidence = np.arange(len(target.ids)), np.ones(len(target.ids))
    owner[target.edges()] = source.edges()
    if examples:
        owners = [example.owners for example in examples]
        real = ranges(target_starts, sizes)
        positions, confidence[real] = map(np.concatenate, zip(*owners, strict=True))
        owner[real] = np.repeat(source_starts, sizes) + positions
    folded = Vocabulary(unit_key(word) for word in vocabulary.words)
    meaning = np.array([folded.ids[unit_key(word)] for word in vocabulary.words])
    # The made-up pairs are in the order of the keys, and tell what a copy of each looks like.
    copy_of = np.append(EDGE, target.ids[1:first:2])
    is_copy = meaning[target.ids] == meaning[copy_of[source.ids[owner]]]
    pairs = [example.pair for example in examples]
    spans = _reviewed_spans(pairs, source_starts.tolist(), target_starts.tolist())
    return Bitext(vocabulary, len(copies), source, target, owner, confidence, is_copy, *spans)


def tag(bitext: Bitext) -> Tags:
    order = np.argsort(bitext.owners, kind="stable")
    sizes = np.bincount(bitext.owners, minlength=len(bitext.source.ids))
    starts = bounds_of(sizes)[:-1]
    codes = np.zeros(len(sizes), np.int64)
    for place in range(sizes.max()):
        longer = np.flatnonzero(sizes > place)
        grown = codes[longer] << 32 | bitext.target.ids[order[starts[longer] + place]]
        codes[longer] = np.unique(grown, return_inverse=True)[1] + codes.max() + 1
    keys, examples, ids = np.unique(
        bitext.source.ids << 32 | codes, return_index=True, return_inverse=True
    )
    first = np.searchsorted(keys >> 32, np.arange(len(bitext.vocabulary) + 1))
    is_copy = (sizes[examples] == 1) & bitext.is_copy[order[starts[examples]]]
    return Tags(ids, first, keys & 0xFFFFFFFF, sizes[examples], is_copy)


def _reviewed_spans(
    pairs: Sequence[Pair], source_starts: list[int], target_starts: list[int]
) -> tuple[Ints, Ints]:
    whole: list[Spans] = []
    halves: list[Spans] = []
    for pair, source_start, target_start in zip(pairs, source_starts, target_starts, strict=True):
        if not pair.links:
            continue
        source = list(accumulate((size_of([p]) for p in pair.source), initial=source_start))
        target = list(accumulate((size_of([p]) for p in pair.target), initial=target_start))
        for group in groups(pair.links):
            parts: Sequence[Spans]
            if is_run(group.source) and is_run(group.target):
                parts = [
                    (group.source[0], group.source[-1] + 1, group.target[0], group.target[-1] + 1)
                ]
            else:
                parts = around_gap(group, pair.links)
            found = [(source[a], source[b], target[c], target[d]) for a, b, c, d in parts]
            if found and found[0][0] < found[0][1]:
                (whole if len(found) == 1 else halves).extend(found)
    return np.array(whole, np.int64).reshape(-1, 4), np.array(halves, np.int64).reshape(-1, 2, 4)
