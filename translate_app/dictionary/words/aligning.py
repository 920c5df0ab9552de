"""Which units translate each word, within the phrases that a person linked."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.batches import EncodedPairs, phrase_units
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Floats
from corpus_app.text.pairs import Group, Pair, groups
from corpus_app.text.phrases import Phrases
from corpus_app.text.words import LayerWord

# Under this probability, a unit is taken to translate none of the words.
_ALIGNED = 0.15


class AlignedWord(NamedTuple):
    word: LayerWord
    group: Group
    # The units of the other side, counted over the whole sentence.
    units: range


def align_words(
    lexicon: Lexicon, pairs: Sequence[Pair], words: Sequence[Sequence[LayerWord]]
) -> Iterator[tuple[int, AlignedWord]]:
    """For the source's `words` that have a counterpart, each with the index of its pair."""
    text = EncodedPairs(pairs, lexicon.languages, lexicon.ids)
    for batch in text.batches(text.alignable()):
        forward, backward = lexicon.align(batch)
        posterior = (forward.posterior + backward.posterior) / 2
        for place, number in enumerate(batch.pairs.tolist()):
            for aligned in _in_pair(pairs[number], words[number], posterior[:, :, place]):
                yield number, aligned


def _in_pair(pair: Pair, words: Sequence[LayerWord], posterior: Floats) -> Iterator[AlignedWord]:
    """`posterior` is (source units, target units), or larger."""
    sources, targets = _unit_ranges(pair.source), _unit_ranges(pair.target)
    for group in groups(pair.links):
        inside = {unit for position in group.source for unit in sources[position]}
        own = [word for word in words if word.start in inside and word.end - 1 in inside]
        units = [unit for position in group.target for unit in targets[position]]
        if not own:
            continue
        scores = np.array([posterior[word.start : word.end, units].sum(0) for word in own])
        if len(own) == 1 and own[0].end - own[0].start == len(inside):
            # The word is the whole group, so the person has said what translates it.
            scores += 1
        owners = np.where(scores.max(0) > _ALIGNED, scores.argmax(0), -1).tolist()
        # A word takes one stretch of neighbouring units: the likeliest.
        best: dict[int, tuple[float, range]] = {}
        runs = [
            (owner, unit - n) for n, (owner, unit) in enumerate(zip(owners, units, strict=True))
        ]
        for (owner, _), run in groupby(range(len(units)), runs.__getitem__):
            places = list(run)
            found = (
                float(scores[owner, places].sum()),
                range(units[places[0]], units[places[-1]] + 1),
            )
            if owner >= 0 and found[0] > best.get(owner, (0,))[0]:
                best[owner] = found
        yield from (AlignedWord(own[owner], group, span) for owner, (_, span) in best.items())


def _unit_ranges(phrases: Phrases) -> list[range]:
    ends = list(accumulate(len(phrase_units(phrase)) for phrase in phrases))
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]
