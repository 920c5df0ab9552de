"""A chain of tags as a conditional random field (Lafferty, McCallum and Pereira, 2001).

It learns from sentences whose tags are only partly known, by making more likely all the sequences
that fit (Täckström and others, 2013). Features are hashed into the rows of one table.
"""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.compiled import compiled
from corpus_app.text.syntax.trees import TAGS

_ROWS = 1 << 18
_EPOCHS, _RATE, _DROPOUT = 8, 0.08, 0.3


class Chain(NamedTuple):
    weights: Floats  # (rows, tags)
    transitions: Floats  # (tags, tags), from a word's tag to the next word's

    @classmethod
    def train(cls, features: Ints, bounds: Ints, fits: Floats, weights: Floats) -> "Chain":
        """`features` is (words, templates) and `fits` (words, tags). Sentences have `weights`.

        `bounds` (sentences + 1,) says where each sentence begins. Training is by AdaGrad.
        """
        shapes = (_ROWS, len(TAGS)), (len(TAGS), len(TAGS))
        chain = cls(*(np.zeros(shape, np.float32) for shape in shapes))
        squares = cls(*(np.full(shape, 0.05, np.float32) for shape in shapes))
        rows, random = _rows(features), np.random.default_rng(0)
        for _ in range(_EPOCHS):
            shown = np.where(random.random(rows.shape, np.float32) < _DROPOUT, -1, rows)
            order = random.permutation(len(weights))
            _run(chain, squares, shown, bounds, order, fits.astype(np.float32), weights)
        return cls(chain.weights * np.float32(1 - _DROPOUT), chain.transitions)

    def probabilities(self, features: Ints, bounds: Ints, fits: Floats) -> Floats:
        """Of each tag for each word, given what `fits` (words, tags) already knows."""
        found, order = fits.astype(np.float32), np.arange(len(bounds) - 1)
        _run(self, self, _rows(features), bounds, order, found, np.zeros(0))
        return found


def _rows(features: Ints) -> Ints:
    return (features & (_ROWS - 1)).astype(np.int32)


@compiled
def _run(
    chain: Chain,
    squares: Chain,
    rows: Ints,
    bounds: Ints,
    order: Ints,
    fits: Floats,
    weights: Floats,
) -> None:
    """With `weights` it learns. With none, it turns `fits` into probabilities in place."""
    tags = fits.shape[1]

    def forward_backward(scores: Floats, moves: Floats) -> tuple[Floats, Floats]:
        """The probability of each word's tags, and the expected count of each transition."""
        forward, counts = scores.copy(), np.zeros((tags, tags), np.float32)
        forward[0] /= forward[0].sum()
        total = np.zeros(tags, np.float32)
        for word in range(1, len(scores)):
            total[:] = 0
            for old in range(tags):
                for new in range(tags):
                    total[new] += forward[word - 1, old] * moves[old, new]
            for new in range(tags):
                total[new] *= scores[word, new]
            forward[word] = total / total.sum()
        for word in range(len(scores) - 2, -1, -1):
            total[:] = 1e-30
            for old in range(tags):
                for new in range(tags):
                    total[new] += forward[word, old] * moves[old, new]
            for new in range(tags):
                total[new] = forward[word + 1, new] / total[new]
            for old in range(tags):
                before, forward[word, old] = forward[word, old], 0
                for new in range(tags):
                    both = before * moves[old, new] * total[new]
                    counts[old, new] += both
                    forward[word, old] += both
        return forward, counts

    moves = np.exp(chain.transitions)
    for sentence in order:
        start, end = bounds[sentence], bounds[sentence + 1]
        if start == end:
            continue
        scores = np.zeros((end - start, tags), np.float32)
        for word in range(end - start):
            for row in rows[start + word]:
                if row >= 0:
                    for tag in range(tags):
                        scores[word, tag] += chain.weights[row, tag]
            scores[word] = np.exp(scores[word] - scores[word].max()) + np.float32(1e-12)
        fitting, fitting_counts = forward_backward(scores * fits[start:end], moves)
        if not len(weights):
            fits[start:end] = fitting
            continue

        expected, expected_counts = forward_backward(scores, moves)
        errors = (expected - fitting) * weights[sentence]
        for word in range(end - start):
            for tag in range(tags):
                error = errors[word, tag]
                if abs(error) > 0.002:
                    for row in rows[start + word]:
                        if row >= 0:
                            squares.weights[row, tag] += error * error
                            step = _RATE * error / np.sqrt(squares.weights[row, tag])
                            chain.weights[row, tag] -= step
        errors = (expected_counts - fitting_counts) * weights[sentence]
        squares.transitions[:] += errors * errors
        chain.transitions[:] -= _RATE * errors / np.sqrt(squares.transitions)
        moves = np.exp(chain.transitions)
