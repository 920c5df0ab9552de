"""Choosing what a source unit becomes from the units and phrases around it."""

from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext
from translate_app.engine.classifier import Classifier, Cues, fit
from translate_app.engine.codes import mix
from translate_app.engine.ragged import Floats, Ints, bounds_of
from translate_app.engine.reading import Text
from translate_app.engine.tags import Tags
from translate_app.engine.trie import neighbours

# Each cue is the unit itself with the units at these distances.
_WINDOWS = [(), (-1,), (1,), (-2,), (2,), (-1, 1), (-2, -1), (1, 2)]
_WINDOWS += [(-2, -1, 1), (-1, 1, 2), (-3, -2, -1), (1, 2, 3)]
# These count alike wherever on their side they stand.
_NEARBY = (-4, -3, -2, 2, 3, 4)


class ContextModel(NamedTuple):
    classifier: Classifier
    # (vocabulary + 1,): the first tag of each unit. A unit's classes are its tags.
    first_tag: Ints

    def scores(self, text: Text, is_spaced: bool) -> tuple[Floats, Ints]:
        """Log chances, and offsets: that of a tag at a position is at `offsets[position] + tag`."""
        sizes = self.first_tag[text.ids + 1] - self.first_tag[text.ids]
        chances = self.classifier.predict(_cues(text), is_spaced, sizes)
        return np.log(chances + 1e-6), bounds_of(sizes)[:-1] - self.first_tag[text.ids]


def train_context(bitext: Bitext, tags: Tags, latest: int) -> ContextModel:
    """From the sentence that holds the source position `latest`, to the end."""
    edges = bitext.source.edges()
    start = int(edges[edges <= max(bitext.first, latest)][-1])
    text = bitext.source.part(start, len(tags.ids))
    sizes, answers = np.diff(tags.first)[text.ids], tags.ids[start:] - tags.first[text.ids]
    cases = np.flatnonzero(sizes > 1)
    return ContextModel(fit(_cues(text).of(cases), sizes[cases], answers[cases]), tags.first)


def _cues(text: Text) -> Cues:
    unit, near = text.ids, neighbours(text.ids, 4)
    always = [mix(n, unit, *(near[d] for d in window)) for n, window in enumerate(_WINDOWS)]
    always += [mix(50 + (distance > 0), unit, near[distance]) for distance in _NEARBY]

    opens, closes = text.breaks(), np.roll(text.breaks(), -1)
    starts, phrase = np.flatnonzero(opens), np.cumsum(opens) - 1
    offset, size = np.arange(len(unit)) - starts[phrase], np.bincount(phrase)[phrase]
    codes = np.add.reduceat(mix(unit, offset), starts)
    this, before, after = (np.roll(codes, shift)[phrase] for shift in (0, 1, -1))
    # An edge is a phrase too, so only an edge itself, which has one tag, sees another sentence.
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
    if_spaced = [mix(100 + n, unit, *columns) for n, columns in enumerate(phrases)]
    return Cues(always, if_spaced)
