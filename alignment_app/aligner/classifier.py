"""From evidence to chances: one logistic regression for links, and one for whole pairs."""

from collections.abc import Iterable, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment_app.aligner.features import Candidates
from alignment_app.aligner.table import Flags, Floats
from alignment_app.aligner.weights import LINK_WEIGHTS, PAIR_WEIGHTS
from corpus_app.text.pairs import Link, Pair

# The chance of each link of a pair. Negligible ones are left out.
Chances = dict[Link, float]

_NEGLIGIBLE = 0.0005
_NEWTON_STEPS = 50


class Classifier(NamedTuple):
    link_weights: Floats
    pair_weights: Floats

    @classmethod
    def built_in(cls) -> "Classifier":
        return cls(*(np.array(list(w.values()), np.float32) for w in (LINK_WEIGHTS, PAIR_WEIGHTS)))

    def fitted(
        self, pairs: Sequence[Pair], found: Sequence[Candidates], stiffness: float
    ) -> "Classifier":
        """Fit to the links of `pairs`, held to the present weights by a Gaussian prior."""
        if not found:
            return self
        right = {(n, s, t) for n, pair in enumerate(pairs) for s, t in pair.links}
        labels = np.array([cell in right for batch in found for cell in _cells(batch)])
        features = np.concatenate([batch.features for batch in found], axis=1)
        fitted = self._replace(link_weights=regress(features, labels, self.link_weights, stiffness))

        chances = fitted.link_chances(found)
        clean = np.array([set(likely(chances[n])) == set(pairs[n].links) for n in chances])
        pair_weights = regress(_risks(chances.values()), clean, self.pair_weights, stiffness)
        return fitted._replace(pair_weights=pair_weights)

    def link_chances(self, found: Iterable[Candidates]) -> dict[int, Chances]:
        """By the position of each pair that has candidates."""
        by_pair: dict[int, Chances] = {}
        for batch in found:
            by_pair.update({pair: {} for pair in np.unique(batch.pair).tolist()})
            chances = _sigmoid(self.link_weights @ batch.features)
            kept = np.flatnonzero(chances > _NEGLIGIBLE)
            columns = (batch.pair, batch.source, batch.target, chances)
            for pair, s, t, chance in zip(*(c[kept].tolist() for c in columns), strict=True):
                by_pair[pair][s, t] = chance
        return by_pair

    def clean_chances(self, pairs: Iterable[Chances]) -> list[float]:
        """The chance, for each pair, that its likely links are exactly right."""
        chances: list[float] = _sigmoid(self.pair_weights @ _risks(pairs)).tolist()
        return chances


def likely(chances: Chances) -> list[Link]:
    """The links that leave the fewest edits to expect."""
    return sorted([link for link, chance in chances.items() if chance > 0.5])


def regress(features: Floats, labels: Flags, prior: Floats, stiffness: float) -> Floats:
    """Logistic regression by Newton's method. `features` is (weights, N) and `labels` (N,)."""
    inputs = features.astype(np.float64)
    signs = np.where(labels, -1.0, 1.0)

    def loss(weights: Floats) -> float:
        penalty = stiffness / 2 * ((weights - prior) ** 2).sum()
        return float(np.logaddexp(0, signs * (weights @ inputs)).sum() + penalty)

    weights = prior
    for _ in range(_NEWTON_STEPS):
        chances = _sigmoid(weights @ inputs)
        slope = inputs @ (chances - labels) + stiffness * (weights - prior)
        curvature = (inputs * (chances * (1 - chances))) @ inputs.T + stiffness * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        if abs(step).max() < 0.001:
            break
        # A full step overshoots when the labels are far from what the prior expects.
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
    return weights.astype(np.float32)


def _cells(batch: Candidates) -> Iterable[tuple[int, int, int]]:
    return zip(batch.pair.tolist(), batch.source.tolist(), batch.target.tolist(), strict=True)


def _risks(pairs: Iterable[Chances]) -> Floats:
    """The pair features, (2, pairs): a bias, and the log of the edits to expect."""
    risks = [
        log(_NEGLIGIBLE + sum([1 - p if p > 0.5 else p for p in chances.values()]))
        for chances in pairs
    ]
    return np.array([[1.0] * len(risks), risks], np.float32)


def _sigmoid(logits: NDArray[Any]) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances
