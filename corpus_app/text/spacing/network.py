"""The network that scores phrases from the features of the gaps at their two ends."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.optimize import Adam
from corpus_app.text.spacing.crf import STATES, given_phrase_ends, phrase_ends
from corpus_app.text.spacing.rows import Rows

_HIDDEN = 64
# Before any training, phrases of two to four units are the likely ones.
_LENGTH_PRIOR = (-3, -0.5, 0, -0.5, -2, -5)
_BATCH_SIZE = 64
_EPOCHS = 8
_MOST_STEPS = 700
_LEARNING_RATE = 0.01
_WARM_UP_STEPS = 10
# Weight decay is this divided by the root of the number of stretches: little data needs more.
_DECAY = 50


class Network(NamedTuple):
    """One hidden layer of rectified units.

    The outputs at a gap score a phrase of each length that ends there, a phrase of each length
    but the last that starts there, and any cut at all.
    """

    hidden_weights: Floats  # (features, _HIDDEN)
    hidden_bias: Floats  # (_HIDDEN,)
    output_weights: Floats  # (_HIDDEN, 2 * STATES)
    output_bias: Floats  # (2 * STATES,)

    @classmethod
    def train(cls, features: Floats, rows: Rows, weights: Floats) -> "Network":
        """AdamW on `features` (rows, features), centred in place, with row `weights` (rows,)."""
        random, inputs = np.random.default_rng(0), features.shape[1]
        mean = features.mean(axis=0)
        features -= mean
        network = cls(
            random.standard_normal((inputs, _HIDDEN), np.float32) / inputs**0.5,
            np.zeros(_HIDDEN, np.float32),
            np.zeros((_HIDDEN, 2 * STATES), np.float32),
            np.array([*_LENGTH_PRIOR, *[0] * STATES], np.float32),
        )
        adam, ends = Adam(network, epsilon=1e-5), given_phrase_ends(rows)
        count = int(np.count_nonzero(rows.lengths))
        epochs = [random.permutation(range(0, count, _BATCH_SIZE)) for _ in range(_EPOCHS)]
        firsts = np.concatenate(epochs)[:_MOST_STEPS]
        for step, first in enumerate(firsts, 1):
            rate = _LEARNING_RATE * min(1, step / _WARM_UP_STEPS) * (1 - (step - 1) / len(firsts))
            starts, lengths = (a[first : first + _BATCH_SIZE] for a in (rows.starts, rows.lengths))
            span = slice(starts[0] - 1, starts[-1] + lengths[-1] + 1)
            gradients = network.gradient(
                features[span], ends[span], weights[span], starts - span.start, lengths
            )
            for matrix in network.hidden_weights, network.output_weights:
                matrix *= 1 - rate * _DECAY / count**0.5
            adam.step(gradients, rate)
        return network._replace(hidden_bias=network.hidden_bias - mean @ network.hidden_weights)

    def forward(self, features: Floats) -> tuple[Floats, Floats]:
        """(rows, features) to the hidden layer, and phrase scores by last row: (rows, STATES)."""
        hidden = np.maximum(features @ self.hidden_weights + self.hidden_bias, 0)
        outputs = hidden @ self.output_weights + self.output_bias
        scores = outputs[:, :STATES] + outputs[:, -1:]
        for length in range(1, STATES):
            scores[length:, length - 1] += outputs[:-length, STATES + length - 1]
        return hidden, scores

    def gradient(
        self, features: Floats, ends: Floats, weights: Floats, starts: Ints, lengths: Ints
    ) -> "Network":
        """Of the negative log likelihood of the true `ends`. Shapes: see `phrase_ends`."""
        hidden, scores = self.forward(features)
        errors = (phrase_ends(scores, starts, lengths) - ends) * weights[:, None]
        at_output = np.zeros((len(errors), 2 * STATES), np.float32)
        at_output[:, :STATES] = errors
        for length in range(1, STATES):
            at_output[:-length, STATES + length - 1] = errors[length:, length - 1]
        at_output[:, -1] = errors.sum(axis=1)
        at_hidden = (at_output @ self.output_weights.T) * (hidden > 0)
        return Network(
            features.T @ at_hidden,
            at_hidden.sum(axis=0),
            hidden.T @ at_output,
            at_output.sum(axis=0),
        )
