"""A sparse maximum-entropy classifier, in which each case has its own number of classes.

A feature is any hash, of which 32 bits are kept. It has a weight only for the classes that it was
seen with, so a rare feature costs little. Training is AdaGrad (Duchi, Hazan and Singer, 2011) with
feature dropout. It updates a few weights after every case, inside the compiled loop, where `Adam`
would update all.
"""

import math
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import (
    MISSING,
    Floats,
    Ints,
    bounds_of,
    distinct,
    factorize,
    find,
    paired,
    span_sums,
)
from corpus_app.learning.compiled import compiled

_EPOCHS = 3
_RATE = 0.2
_DROPOUT = 0.3
# The share of training cases that are shown without their optional features.
_OPTIONAL_DROPOUT = 0.4
# Smaller weights are pruned. Most features come from cases that were easy without them.
_SMALLEST_WEIGHT = 0.15
# Weights are rounded to whole multiples of this, so that they compress well.
_STEP = np.float32(1 / 32)


class Features(NamedTuple):
    """For each feature template, the keys (cases,) of its features."""

    required: list[Ints]
    optional: list[Ints]  # those that some input lacks

    def of(self, cases: Ints) -> "Features":
        return Features(*([column[cases] for column in columns] for columns in self))


class MaxEnt(NamedTuple):
    keys: Ints  # (features,) sorted
    first_weight: Ints  # (features + 1,) the bounds of each feature's weights
    classes: Ints  # (weights,) the class that each weight counts towards
    weights: Floats  # (weights,)

    @classmethod
    def train(cls, features: Features, sizes: Ints, labels: Ints) -> "MaxEnt":
        """Each case has `sizes` (cases,) classes, of which `labels` (cases,) is the right one.

        The last epoch tends to take the cases in order, so later ones weigh a little more.
        """
        required, (keys, ids) = len(features.required), _feature_ids(features)
        # The 64-bit keys take as much memory as the rest of training.
        del features
        seen = distinct(np.concatenate([distinct(paired(column, labels)) for column in ids.T]))
        first_weight = bounds_of(np.bincount(seen >> 32)).astype(np.int32)
        model = cls(keys, first_weight, seen.astype(np.int32), np.zeros(len(seen), np.float32))
        squares, scratch = np.full(len(seen), 0.1, np.float32), np.empty(sizes.max(initial=0))
        del seen
        random, count = np.random.default_rng(0), len(labels)
        for left in reversed(range(_EPOCHS)):
            order = np.argsort(random.random(count) + np.linspace(0, 0 if left else 3, count))
            shown = ids[order]
            shown[random.random(shown.shape, np.float32) < _DROPOUT] = MISSING
            shown[random.random(count) < _OPTIONAL_DROPOUT, required:] = MISSING
            _run(model, shown, sizes[order], labels[order].astype(np.int64), squares, scratch)
        del ids, shown, squares

        is_kept = abs(model.weights) >= _SMALLEST_WEIGHT
        kept = span_sums(is_kept, first_weight[:-1], first_weight[1:])
        first_weight = bounds_of(kept[kept > 0]).astype(np.int32)
        weights = np.round(model.weights[is_kept] / _STEP) * _STEP
        return cls(keys[kept > 0], first_weight, model.classes[is_kept], weights)

    def predict(self, features: Features, sizes: Ints, with_optional: bool) -> Floats:
        """The probability of each case's `sizes` (cases,) classes, end to end: (sum of sizes,)."""
        keys = np.stack(features.required + (features.optional if with_optional else []), axis=1)
        ids = find(self.keys, _short(keys.ravel())).astype(np.int32).reshape(keys.shape)
        probabilities = np.empty(sizes.sum())
        _run(self, ids, sizes, np.zeros(0, np.int64), np.zeros(0, np.float32), probabilities)
        return probabilities


def _feature_ids(features: Features) -> tuple[Ints, Ints]:
    """The distinct keys, and (cases, templates) indices into them. By column, to save memory."""
    columns = [factorize(_short(column)) for column in features.required + features.optional]
    known = distinct(np.concatenate([keys for keys, _ in columns]))
    ids = [known.searchsorted(keys).astype(np.int32)[indices] for keys, indices in columns]
    return known, np.stack(ids, axis=1)


def _short(keys: Ints) -> Ints:
    """Among millions of features, about one in a thousand then shares its key with another."""
    return keys.astype(np.int32)


@compiled
def _run(model: MaxEnt, ids: Ints, sizes: Ints, labels: Ints, squares: Floats, out: Floats) -> None:
    """One pass over the cases `ids` (cases, templates).

    With `labels` it learns, and `squares` (weights,) holds AdaGrad's sums. With none it leaves the
    probabilities of all the cases in `out`.
    """
    _, first_weight, classes, weights = model
    start = 0
    for case in range(len(sizes)):
        end = start + sizes[case]
        for place in range(start, end):
            out[place] = 0
        for column in range(ids.shape[1]):
            feature = ids[case, column]
            if feature != MISSING:
                for weight in range(first_weight[feature], first_weight[feature + 1]):
                    # A feature that shares its key may bring classes that this case lacks.
                    if classes[weight] < sizes[case]:
                        out[start + classes[weight]] += weights[weight]
        total = 0.0
        for place in range(start, end):
            out[place] = math.exp(out[place])
            total += out[place]
        for place in range(start, end):
            out[place] /= total
        if not len(labels):
            start = end
            continue

        out[labels[case]] -= 1
        for column in range(ids.shape[1]):
            feature = ids[case, column]
            if feature != MISSING:
                for weight in range(first_weight[feature], first_weight[feature + 1]):
                    error = out[classes[weight]] if classes[weight] < end else 0.0
                    if abs(error) > 0.001:
                        squares[weight] += error * error
                        weights[weight] -= _RATE * error / math.sqrt(squares[weight])
