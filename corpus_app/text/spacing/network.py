"""The network that scores phrases: convolutions over the evidence at each unit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints
from corpus_app.text.spacing.crf import STATES

_LAYERS, _EMBEDDING = 2, 16
# Before any training, phrases of two to four units are the likely ones.
_LENGTH_PRIOR = (-3, -0.5, 0, -0.5, -2, -5)


class Inputs(NamedTuple):
    features: Floats  # (rows, features)
    ids: Ints  # (rows, kinds) rows of `Network.embeddings`
    is_edge: Flags  # (rows,)


class Network(NamedTuple):
    """A linear layer, residual layers that each see a unit and its two neighbours, and outputs.

    The outputs at a unit score a phrase of each length that ends with it, a phrase of each length
    but the last that starts with it, and any cut after it.
    """

    means: Floats  # (features,)
    embeddings: Floats  # (ids, _EMBEDDING)
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    @classmethod
    def untrained(cls, inputs: Inputs, id_count: int, hidden: int) -> "Network":
        random = np.random.default_rng(0)
        width = inputs.features.shape[1] + inputs.ids.shape[1] * _EMBEDDING
        sizes = [width] + [3 * hidden] * _LAYERS
        weights = [random.standard_normal((n, hidden), np.float32) * 0.8 / n**0.5 for n in sizes]
        biases = [np.zeros(hidden, np.float32) for _ in sizes]
        return cls(
            inputs.features.mean(axis=0),
            np.zeros((id_count, _EMBEDDING), np.float32),
            (*weights, np.zeros((hidden, 2 * STATES), np.float32)),
            (*biases, np.array([*_LENGTH_PRIOR, *[0] * STATES], np.float32)),
        )

    def parameters(self) -> list[Floats]:
        return [self.embeddings, *self.weights, *self.biases]

    def scores(self, inputs: Inputs) -> Floats:
        """The log weight of each phrase, by its last row and its length: (rows, STATES)."""
        # Edge rows stay at 0, so that no stretch sees the next.
        mask = (~inputs.is_edge)[:, None].astype(np.float32)
        return self.forward(inputs, [mask] * (len(self.weights) - 1))[0]

    def forward(
        self, inputs: Inputs, masks: list[Floats]
    ) -> tuple[Floats, Callable[[Floats], list[Floats]]]:
        """The scores, and a function from the loss's gradient in them to that in `parameters`.

        `masks` multiply the output of each layer but the last: (rows, 1) or (rows, hidden).
        """
        count, split = len(inputs.ids), len(self.means)
        embedded = self.embeddings.take(inputs.ids, axis=0).reshape(count, -1)
        by_feature, by_embedding = self.weights[0][:split], self.weights[0][split:]
        hidden = inputs.features @ by_feature
        hidden += embedded @ by_embedding
        hidden += self.biases[0] - self.means @ by_feature
        hidden *= masks[0]
        layers = []
        for weights, bias, mask in zip(self.weights[1:], self.biases[1:], masks[1:], strict=False):
            # The first and last rows are edges, so every other has two neighbours.
            window = np.hstack([hidden[:-2], hidden[1:-1], hidden[2:]])
            output = window @ weights
            output += bias
            np.maximum(output, 0, out=output)
            output *= mask[1:-1]
            hidden[1:-1] += output
            layers.append((weights, mask, window, output))
        outputs = hidden @ self.weights[-1] + self.biases[-1]
        scores = outputs[:, :STATES] + outputs[:, -1:]
        for back in range(STATES - 1):
            scores[back:, back] += outputs[: max(count - back, 0), STATES + back]

        def backward(errors: Floats) -> list[Floats]:
            at_outputs = np.zeros_like(outputs)
            at_outputs[:, :STATES], at_outputs[:, -1] = errors, errors.sum(axis=1)
            for back in range(STATES - 1):
                at_outputs[: max(count - back, 0), STATES + back] = errors[back:, back]
            at_weights, at_biases = [hidden.T @ at_outputs], [at_outputs.sum(axis=0)]
            at_hidden = at_outputs @ self.weights[-1].T
            for weights, mask, window, output in reversed(layers):
                at_output = at_hidden[1:-1] * mask[1:-1] * (output > 0)
                at_weights.append(window.T @ at_output)
                at_biases.append(at_output.sum(axis=0))
                for step, part in enumerate(np.hsplit(at_output @ weights.T, 3)):
                    at_hidden[step : count - 2 + step] += part
            at_hidden *= masks[0]
            at_biases.append(at_hidden.sum(axis=0))
            at_features = inputs.features.T @ at_hidden - np.outer(self.means, at_biases[-1])
            at_weights.append(np.vstack([at_features, embedded.T @ at_hidden]))
            at_embedded = (at_hidden @ by_embedding.T).ravel()
            cells = (inputs.ids[..., None] * _EMBEDDING + np.arange(_EMBEDDING)).ravel()
            at_embeddings = np.zeros_like(self.embeddings)
            np.add.at(at_embeddings.ravel(), cells, at_embedded)
            return [at_embeddings, *at_weights[::-1], *at_biases[::-1]]

        return scores, backward
