"""The network that scores phrases from the features of the gaps at their two ends."""

from typing import NamedTuple

import numpy as np

from corpus_app.text.spacing.lattice import STATES, given_phrase_ends, phrase_ends
from corpus_app.text.spacing.rows import Floats, Integers, Rows

_HIDDEN = 64
# Before any training, phrases of two to four units are the likely ones.
_LENGTH_PRIOR = (-3, -0.5, 0, -0.5, -2, -5)
_BATCH = 64
_PASSES = 8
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

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    def scores(self, features: Floats) -> Floats:
        """(rows, features) to the score of each phrase by its last row, (rows, STATES)."""
        return self._scores_from(self._hidden(features))

    def with_cut_bias(self, log_odds: float) -> "Network":
        output_bias = self.output_bias.copy()
        output_bias[-1] += log_odds
        return self._replace(output_bias=output_bias)

    def gradient(self, batch: "Batch") -> "Network":
        """The gradient of the batch's negative log likelihood."""
        hidden = self._hidden(batch.features)
        ends = phrase_ends(self._scores_from(hidden), batch.starts, batch.lengths)
        errors = (ends - batch.ends) * batch.weights[:, None]
        at_output = np.zeros((len(errors), 2 * STATES), np.float32)
        at_output[:, :STATES] = errors
        for length in range(1, STATES):
            at_output[:-length, STATES + length - 1] = errors[length:, length - 1]
        at_output[:, -1] = errors.sum(axis=1)
        at_hidden = (at_output @ self.output_weights.T) * (hidden > 0)
        return Network(
            batch.features.T @ at_hidden,
            at_hidden.sum(axis=0),
            hidden.T @ at_output,
            at_output.sum(axis=0),
        )

    def _hidden(self, features: Floats) -> Floats:
        hidden: Floats = np.maximum(features @ self.hidden_weights + self.hidden_bias, 0)
        return hidden

    def _scores_from(self, hidden: Floats) -> Floats:
        outputs = hidden @ self.output_weights + self.output_bias
        scores: Floats = outputs[:, :STATES] + outputs[:, -1:]
        for length in range(1, STATES):
            scores[length:, length - 1] += outputs[:-length, STATES + length - 1]
        return scores


class Batch(NamedTuple):
    """Spaced stretches. The first three arrays have one entry a row, the others one a stretch."""

    features: Floats
    ends: Floats
    weights: Floats
    starts: Integers
    lengths: Integers

    def part(self, first: int, count: int) -> "Batch":
        starts, lengths = self.starts[first : first + count], self.lengths[first : first + count]
        span = slice(starts[0] - 1, starts[-1] + lengths[-1] + 1)
        return Batch(
            self.features[span], self.ends[span], self.weights[span], starts - span.start, lengths
        )


def fit(features: Floats, rows: Rows, weights: Floats) -> Network:
    """Fit by AdamW to stretches in random order. `features` is centred in place."""
    random = np.random.default_rng(0)
    mean = features.mean(axis=0)
    features -= mean
    data = Batch(features, given_phrase_ends(rows), weights, rows.starts, rows.lengths)
    network = _untrained(features.shape[1], random)
    momenta = [np.zeros_like(array) for array in network]
    squares = [np.zeros_like(array) for array in network]
    count = int(np.count_nonzero(rows.lengths))
    firsts = [
        first for _ in range(_PASSES) for first in random.permutation(range(0, count, _BATCH))
    ][:_MOST_STEPS]
    for step, first in enumerate(firsts, 1):
        rate = _LEARNING_RATE * min(1, step / _WARM_UP_STEPS) * (1 - (step - 1) / len(firsts))
        gradients = network.gradient(data.part(first, _BATCH))
        for array, gradient, momentum, square in zip(
            network, gradients, momenta, squares, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            square += 0.01 * (gradient**2 - square)
            if array.ndim == 2:
                array *= 1 - rate * _DECAY / count**0.5
            array -= rate * momentum / (np.sqrt(square / (1 - 0.99**step)) + 1e-5)
    return network._replace(hidden_bias=network.hidden_bias - mean @ network.hidden_weights)


def _untrained(inputs: int, random: np.random.Generator) -> Network:
    return Network(
        random.standard_normal((inputs, _HIDDEN), np.float32) / inputs**0.5,
        np.zeros(_HIDDEN, np.float32),
        np.zeros((_HIDDEN, 2 * STATES), np.float32),
        np.array([*_LENGTH_PRIOR, *[0] * STATES], np.float32),
    )
