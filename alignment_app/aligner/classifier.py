"""From features to probabilities: one logistic regression for links, and one for whole pairs."""

from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.features import Candidates
from alignment_app.aligner.weights import LINK_WEIGHTS, PAIR_WEIGHTS
from corpus_app.learning.arrays import Floats
from corpus_app.learning.optimize import logistic_regression, sigmoid
from corpus_app.text.pairs import Link, Pair

# The probability of each link of a pair. Negligible ones are left out.
LinkScores = dict[Link, float]

_NEGLIGIBLE = 0.0005


class LinkClassifier(NamedTuple):
    link_weights: Floats = np.array(list(LINK_WEIGHTS.values()), np.float32)
    pair_weights: Floats = np.array(list(PAIR_WEIGHTS.values()), np.float32)

    def train(
        self, pairs: Sequence[Pair], found: Sequence[Candidates], l2: float
    ) -> "LinkClassifier":
        """Fit to the links of `pairs`, with an L2 penalty on leaving the present weights."""
        if not found:
            return self
        right = {(n, s, t) for n, pair in enumerate(pairs) for s, t in pair.links}
        cells = (
            cell for batch in found for cell in zip(*(c.tolist() for c in batch[:3]), strict=True)
        )
        labels = np.array([cell in right for cell in cells])
        features = np.concatenate([batch.features for batch in found], axis=1)
        link_weights = logistic_regression(features, labels, self.link_weights, l2)

        scores = LinkClassifier(link_weights).link_scores(found)
        clean = np.array([set(likely(scores[n])) == set(pairs[n].links) for n in scores])
        pair_weights = logistic_regression(_risks(scores.values()), clean, self.pair_weights, l2)
        return LinkClassifier(link_weights, pair_weights)

    def link_scores(self, found: Iterable[Candidates]) -> dict[int, LinkScores]:
        """By the index of each pair that has candidates."""
        by_pair: dict[int, LinkScores] = {}
        for batch in found:
            by_pair.update({pair: {} for pair in np.unique(batch.pair).tolist()})
            scores = sigmoid(self.link_weights @ batch.features)
            kept = np.flatnonzero(scores > _NEGLIGIBLE)
            columns = (batch.pair, batch.source, batch.target, scores)
            for pair, s, t, score in zip(*(c[kept].tolist() for c in columns), strict=True):
                by_pair[pair][s, t] = score
        return by_pair

    def confidences(self, pairs: Iterable[LinkScores]) -> Floats:
        """The probability (pairs,) that the likely links of each pair are exactly right."""
        return sigmoid(self.pair_weights @ _risks(pairs))


def likely(scores: LinkScores) -> list[Link]:
    """The links that leave the fewest edits to expect."""
    return sorted([link for link, score in scores.items() if score > 0.5])


def _risks(pairs: Iterable[LinkScores]) -> Floats:
    """The pair features, (2, pairs): a bias, and the log of the edits to expect."""
    edits = (sum([1 - p if p > 0.5 else p for p in scores.values()]) for scores in pairs)
    risks = [log(_NEGLIGIBLE + expected) for expected in edits]
    return np.array([[1.0] * len(risks), risks], np.float32)
