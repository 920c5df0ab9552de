"""Fitting weights: Adam for minibatches, and Newton's method for a regression with few weights."""

from collections.abc import Sequence

import numpy as np

from corpus_app.learning.arrays import Flags, Floats

_NEWTON_STEPS = 50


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


def logistic_regression(
    features: Floats, labels: Flags, prior: Floats, l2: float, base: Floats | float = 0
) -> Floats:
    """The weights (k,) for `features` (k, n) and `labels` (n,), regularized towards `prior`.

    `base` (n,) is added to the logits as it is.
    Newton's method, because correlated features keep Adam far from the optimum in the same time.
    """
    inputs, signs = features.astype(np.float64), np.where(labels, -1.0, 1.0)

    def loss(weights: Floats) -> float:
        penalty = l2 / 2 * ((weights - prior) ** 2).sum()
        return float(np.logaddexp(0, signs * (base + weights @ inputs)).sum() + penalty)

    weights = prior
    for _ in range(_NEWTON_STEPS):
        predicted = sigmoid(base + weights @ inputs)
        gradient = inputs @ (predicted - labels) + l2 * (weights - prior)
        hessian = (inputs * (predicted * (1 - predicted))) @ inputs.T + l2 * np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        if abs(step).max() < 0.001:
            break
        # A full step overshoots when the labels are far from what the prior expects.
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
    return weights.astype(np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))
