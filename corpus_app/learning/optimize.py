"""The optimizer of every model that learns from minibatches."""

from collections.abc import Sequence

import numpy as np

from corpus_app.learning.arrays import Floats


class Adam:
    """Adam (Kingma and Ba, 2015), with β₁ = 0.9, β₂ = 0.99 and only the second moment unbiased."""

    def __init__(self, parameters: Sequence[Floats], epsilon: float) -> None:
        self._state = [(array, np.zeros_like(array), np.zeros_like(array)) for array in parameters]
        self._epsilon, self._steps = epsilon, 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        """Update the parameters in place, given the loss's gradient in the shape of each."""
        self._steps += 1
        for (array, mean, square), gradient in zip(self._state, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * mean / (np.sqrt(square / (1 - 0.99**self._steps)) + self._epsilon)
