"""From candidates to probabilities: the built-in network, adjusted to a corpus's reviews."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.candidates import KINDS_OF_KEY, Candidates
from alignment_app.aligner.network import Network
from corpus_app.learning.arrays import Flags, Floats, Ints, factorize, find, hash_rows
from corpus_app.learning.optimize import logistic_regression, sigmoid
from corpus_app.text.pairs import Link, Pair

# The probability of each link of a pair. Negligible ones are left out.
LinkScores = dict[Link, float]

_NEGLIGIBLE = 0.0005
# How firmly the built-in weights hold against a corpus's own reviewed pairs.
_LINK_L2, _PAIR_L2 = 60.0, 5.0
# The share of an offset that counts, until reviews show better.
_OFFSET_WEIGHT = 0.2


class LinkClassifier(NamedTuple):
    network: Network
    weights: Floats  # of `_inputs`
    keys: Ints  # (k,) sorted: those of the reviewed candidates
    offsets: Floats  # (k + 1,) how far the network's logits were off for each key, and then 0
    pair_weights: Floats  # of `pair_features`, for the chance that a pair needs no edit

    @classmethod
    def untrained(cls, network: Network) -> "LinkClassifier":
        """It gives the network's own probabilities."""
        weights = np.array([*[_OFFSET_WEIGHT] * KINDS_OF_KEY, 0, *0 * network.mean], np.float32)
        no_keys, no_offset = np.zeros(0, np.int64), np.zeros(1, np.float32)
        return cls(network, weights, no_keys, no_offset, network.pair_weights)

    def train(self, pairs: Sequence[Pair], found: Candidates) -> "LinkClassifier":
        """Fit to the links of `pairs`, with an L2 penalty on leaving the present weights."""
        labels = labels_of(pairs, found)
        scaled, _, logits = self.network.run(found.features)
        keys, offsets, from_others = _offsets(found, sigmoid(logits), labels)
        inputs = _inputs(from_others, scaled)
        weights = logistic_regression(inputs.T, labels, self.weights, _LINK_L2, logits)
        scores = by_pair(found, sigmoid(logits + inputs @ weights))
        pair_weights = fit_pair_weights(pairs, scores, self.pair_weights)
        return LinkClassifier(self.network, weights, keys, offsets, pair_weights)

    def without_offsets(self) -> "LinkClassifier":
        """For judging the pairs that it was trained on, since offsets remember their links."""
        return self._replace(keys=self.keys[:0], offsets=self.offsets[-1:])

    def link_scores(self, found: Candidates) -> dict[int, LinkScores]:
        scaled, _, logits = self.network.run(found.features)
        offsets = self.offsets[find(self.keys, found.keys.ravel())].reshape(found.keys.shape)
        return by_pair(found, sigmoid(logits + _inputs(offsets, scaled) @ self.weights))


def likely(scores: LinkScores) -> list[Link]:
    """The links that leave the fewest edits to expect."""
    return sorted([link for link, score in scores.items() if score > 0.5])


def labels_of(pairs: Sequence[Pair], found: Candidates) -> Flags:
    right = {(n, s, t) for n, pair in enumerate(pairs) for s, t in pair.links}
    cells = zip(found.pair.tolist(), found.source.tolist(), found.target.tolist(), strict=True)
    return np.array([cell in right for cell in cells], bool)


def by_pair(found: Candidates, probabilities: Floats) -> dict[int, LinkScores]:
    """The `probabilities` (N,), by the index of each pair that has any worth keeping."""
    scores: dict[int, LinkScores] = {}
    kept = np.flatnonzero(probabilities > _NEGLIGIBLE)
    columns = found.pair, found.source, found.target, probabilities
    for pair, s, t, score in zip(*(column[kept].tolist() for column in columns), strict=True):
        scores.setdefault(pair, {})[s, t] = score
    return scores


def fit_pair_weights(pairs: Sequence[Pair], scores: dict[int, LinkScores], prior: Floats) -> Floats:
    clean = np.array([likely(own) == sorted(pairs[n].links) for n, own in scores.items()], bool)
    return logistic_regression(pair_features(list(scores.values())), clean, prior, _PAIR_L2)


def _inputs(offsets: Floats, scaled: Floats) -> Floats:
    """What the adjustment weighs, (N, inputs): offsets (N, kinds), a bias and the features."""
    return np.concatenate([offsets, np.full((len(scaled), 1), 2, np.float32), scaled], axis=1)


def _offsets(found: Candidates, predicted: Floats, labels: Flags) -> tuple[Ints, Floats, Floats]:
    """The distinct keys, their offsets, and each candidate's from other pairs only (N, kinds).

    An offset is one Newton step for a weight of the key's own. Its worth is judged without the
    candidate's own pair, since that is how a new pair will meet it.
    """
    keys, of_key = factorize(found.keys.ravel())
    _, of_own = factorize(hash_rows(of_key, found.pair.repeat(KINDS_OF_KEY)))
    terms = np.repeat([labels - predicted, predicted * (1 - predicted)], KINDS_OF_KEY, axis=1)
    error, variance = (np.bincount(of_key, term) for term in terms)
    own_error, own_variance = (np.bincount(of_own, term)[of_own] for term in terms)
    from_others = (error[of_key] - own_error) / (variance[of_key] - own_variance + 1)
    offsets = np.append(error / (variance + 1), 0).astype(np.float32)
    return keys, offsets, from_others.astype(np.float32).reshape(found.keys.shape)


def pair_features(pairs: Sequence[LinkScores]) -> Floats:
    """(3, pairs): a bias, the log odds of no edit if each link erred by itself, and the size."""
    doubts = [sum([1 - p if p > 0.5 else p for p in scores.values()]) for scores in pairs]
    # With no link at all, there is nothing to be sure of.
    edits = np.where([bool(scores) for scores in pairs], doubts, 1).clip(_NEGLIGIBLE, 20)
    sizes = np.log1p([len(scores) for scores in pairs]) - 2
    return np.array([np.ones(len(pairs)), -np.log(np.expm1(edits)), sizes], np.float32)
