"""A pretrained encoder's view of a pair: how alike each source and each target unit is."""

from collections.abc import Sequence

import numpy as np

from corpus_app.learning.alignment.batches import PairBatch, phrase_units
from corpus_app.learning.arrays import Floats
from corpus_app.learning.encoder import Vectors, normalized
from corpus_app.text.pairs import Pair


class ComparedPair(Pair):
    """A pair that the encoder has reached. It goes wherever a plain one does."""

    similarity: Floats  # (source units, target units) cosines

    def turned(self) -> "ComparedPair":
        found = ComparedPair(*super().turned())
        found.similarity = self.similarity.T
        return found


def compared(pair: Pair, source: Vectors | None, target: Vectors | None) -> Pair:
    """The pair as it is, unless there are vectors for all the units of both its sides."""
    counts = [sum(len(phrase_units(phrase)) for phrase in side) for side in pair[:2]]
    if source is None or target is None or [len(source), len(target)] != counts:
        return pair
    found = ComparedPair(*pair)
    found.similarity = _centred(source) @ _centred(target).T
    return found


def similarities(batch: PairBatch, pairs: Sequence[Pair]) -> Floats | None:
    """(I, J, B), with -1 in the padding. None unless all the batch's pairs are compared ones."""
    found = np.full(batch.likeness.shape, -1, np.float32)
    for column, number in enumerate(batch.pairs.tolist()):
        if not isinstance(pair := pairs[number], ComparedPair):
            return None
        height, width = pair.similarity.shape
        found[:height, :width, column] = pair.similarity
    return found


def _centred(vectors: Vectors) -> Floats:
    """Less most of their mean, which tells the language and differs from encoder to encoder."""
    rows = normalized(vectors)
    rows -= 0.8 * rows.sum(axis=0) / (len(rows) + 1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))
