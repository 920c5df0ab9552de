"""The links worth a closer look, each described with the links around it.

A logistic regression screens every possible link. The few that pass then get its view of their
rivals and neighbours as further features, as in stacked learning (Cohen and Carvalho, 2005).
"""

from typing import NamedTuple

import numpy as np

from alignment_app.aligner.features import Evidence
from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.optimize import sigmoid

WORTH_A_LOOK = 0.002
# Steps from a link to its neighbours, in source and in target phrases. The first four touch it.
_STEPS = np.array(
    [
        *[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)],
        *[(-2, 0), (2, 0), (0, -2), (0, 2), (-2, -2), (2, 2), (-2, -1), (2, 1), (-1, -2), (1, 2)],
    ]
)
_MARGIN = 2
# Of the phrases before and after, the first features count: is there one, a mark, a frequent one?
_OF_NEIGHBOURS = 3
KINDS_OF_KEY = 5


class Candidates(NamedTuple):
    """N possible links, from some pairs."""

    pair: Ints  # (N,) the index of the pair
    source: Ints  # (N,) the position of the source phrase
    target: Ints  # (N,) and of the target phrase
    features: Floats  # (N, features). The first is the screen's logit
    keys: Ints  # (N, KINDS_OF_KEY) for the very phrases: both, each, and each in its setting


def candidates(found: Evidence, screen: Floats) -> Candidates:
    """`screen` weighs the features of the link, then of its source and its target phrase."""
    source, target, of_links = found.source, found.target, np.array(found.links)
    _, height, width, size = of_links.shape
    for_links, for_phrases = screen[: len(of_links)], screen[len(of_links) :].reshape(2, -1)
    logits = _weighted(for_links, of_links) + _weighted(for_phrases[1], target.features)
    logits += _weighted(for_phrases[0], source.features)[:, None]
    grid = np.zeros((height + 2 * _MARGIN, width + 2 * _MARGIN, size), np.float32)
    inner = grid[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    inner[...] = sigmoid(logits) * (source.sizes[:, None] * target.sizes > 0)

    s, t, column = np.nonzero(inner > WORTH_A_LOOK)
    own = inner[s, t, column]
    around = grid[s + _MARGIN + _STEPS[:, :1], t + _MARGIN + _STEPS[:, 1:], column]
    rows = [logits[s, t, column][None], of_links[:, s, t, column], own[None], around]
    keys = []
    for n, (side, place) in enumerate([(source, s), (target, t)]):
        totals = grid.sum(axis=1 - n)[place + _MARGIN + np.arange(-1, 2)[:, None], column]
        rivals = np.maximum(totals[1] - own, 0)
        best = inner.max(axis=1 - n)[place, column]
        beside = np.zeros((_OF_NEIGHBOURS, len(side.sizes) + 2, size), np.float32)
        beside[:, 1:-1] = side.features[:_OF_NEIGHBOURS]
        rows += [
            side.features[1:, place, column],
            beside[:, place, column],
            beside[:, place + 2, column],
            np.minimum(totals[::2], 1.5),
            np.array([np.log(rivals + 0.03), np.minimum(rivals, 1), own / best]),
        ]
        # Whether the phrase before or after goes to the same partner, as an article's noun may.
        setting = (around[2 * n] > 0.5) + 2 * (around[2 * n + 1] > 0.5)
        keys.append(side.hashes[place, column] << 4 | n << 3)
        keys.append(keys[-1] | 4 | setting)
    keys.append(-1 - (keys[0] << 27 ^ keys[2]))
    return Candidates(found.pairs[column], s, t, np.concatenate(rows).T, np.array(keys).T)


def _weighted(weights: Floats, features: Floats) -> Floats:
    """The sum of `features` (k, ...) by `weights` (k,)."""
    return np.asarray(weights @ features.reshape(len(weights), -1)).reshape(features.shape[1:])
