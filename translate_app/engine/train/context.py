"""Predicting a source unit's MTU from the units and phrases around it."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, bounds_of, hash_rows, rows_of
from corpus_app.learning.maxent import Features, MaxEnt
from translate_app.engine.text.tokens import EncodedText
from translate_app.engine.text.trie import neighbours
from translate_app.engine.train.bitext import Bitext
from translate_app.engine.train.mtus import Mtus

# Each feature is the unit itself with the units at these distances.
_WINDOWS = [(), (-1,), (1,), (-2,), (2,), (-1, 1), (-2, -1), (1, 2)]
_WINDOWS += [(-2, -1, 1), (-1, 1, 2), (-3, -2, -1), (1, 2, 3)]
# A bag of units on each side: their distance is not part of the feature.
_NEARBY = (-4, -3, -2, 2, 3, 4)


class ContextModel(NamedTuple):
    classifier: MaxEnt
    first_mtu: Ints  # (vocabulary + 1,) `Mtus.first`. A unit's classes are its MTUs

    @classmethod
    def train(cls, bitext: Bitext, mtus: Mtus, latest: int) -> "ContextModel":
        """From the sentence that holds the source position `latest`, to the end."""
        eos = bitext.source.eos_positions()
        start = int(eos[eos <= max(bitext.first, latest)][-1])
        text = rows_of(bitext.source, slice(start, None))
        sizes, labels = np.diff(mtus.first)[text.ids], mtus.ids[start:] - mtus.first[text.ids]
        cases = np.flatnonzero(sizes > 1)
        return cls(MaxEnt.train(_features(text).of(cases), sizes[cases], labels[cases]), mtus.first)

    def scores(self, text: EncodedText, is_spaced: bool) -> tuple[Floats, Ints]:
        """Log probabilities, and offsets (positions,): an MTU's is at `offsets[position] + id`."""
        sizes = self.first_mtu[text.ids + 1] - self.first_mtu[text.ids]
        probabilities = self.classifier.predict(_features(text), sizes, is_spaced)
        return np.log(probabilities + 1e-6), bounds_of(sizes)[:-1] - self.first_mtu[text.ids]


def _features(text: EncodedText) -> Features:
    """A case for each position. The optional features need spaced input."""
    unit, near = text.ids, neighbours(text.ids, 4)
    always = [hash_rows(n, unit, *(near[d] for d in window)) for n, window in enumerate(_WINDOWS)]
    always += [hash_rows(50 + (distance > 0), unit, near[distance]) for distance in _NEARBY]

    opens, closes = text.breaks(), np.roll(text.breaks(), -1)
    starts, phrase = np.flatnonzero(opens), np.cumsum(opens) - 1
    offset, size = np.arange(len(unit)) - starts[phrase], np.bincount(phrase)[phrase]
    codes = np.add.reduceat(hash_rows(unit, offset), starts)
    this, before, after = (np.roll(codes, shift)[phrase] for shift in (0, 1, -1))
    # EOS counts as a phrase, so no unit's neighbouring phrase is in another sentence.
    phrases: list[tuple[Ints, ...]] = [
        (opens + 2 * closes,),
        (opens + 2 * closes, near[-1]),
        (opens + 2 * closes, near[1]),
        (offset, size),
        (offset, this),
        (offset, before),
        (size - offset, after),
        (offset, this, before),
        (offset, this, after),
    ]
    return Features(
        always, [hash_rows(100 + n, unit, *columns) for n, columns in enumerate(phrases)]
    )
