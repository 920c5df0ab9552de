"""A short vector for each unit, close for units that keep the same company.

They let the model treat a unit that it never saw spaced like the ones that it did. The method is
principal components of smoothed pointwise mutual information with the commonest neighbours.
"""

from collections.abc import Iterator

import numpy as np

from corpus_app.learning.arrays import Floats, ahead
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.rows import Rows

_SIZE = 16
_UNITS = 6000
_CONTEXTS = 200
_CONTEXT_STEPS = (-2, -1, 1, 2)
_FEATURE_STEPS = (-1, 0, 1, 2)


def learn_vectors(rows: Rows) -> LookupTable:
    """_SIZE columns for each unit, which are zeros for all but the commonest."""
    keys, index, counts = np.unique(rows.keys[1], return_inverse=True, return_counts=True)
    by_count = np.argsort(-counts, kind="stable")
    ranks = np.argsort(by_count)[index]
    kept, contexts = by_count[:_UNITS], min(_CONTEXTS, len(keys) + _SIZE)
    cells = np.minimum(ranks, len(kept)) * contexts
    neighbours = np.minimum(ranks, contexts - 1)
    together = np.hstack(
        [
            np.bincount(cells + ahead(neighbours, step), minlength=(len(kept) + 1) * contexts)
            .reshape(-1, contexts)[:-1]
            .astype(np.float32)
            for step in _CONTEXT_STEPS
        ]
    )
    frequency = counts[kept].astype(np.float32)
    expected = np.outer(frequency, (together.sum(axis=0) + 1) / frequency.sum())
    profiles = np.log1p(together / (expected + 0.5))
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
    vectors = np.zeros((len(keys), _SIZE), np.float32)
    vectors[kept] = _principal_components(profiles, np.sqrt(frequency))
    vectors[0] = 0
    return LookupTable(keys, vectors)


def vector_features(vectors: LookupTable, rows: Rows) -> Iterator[Floats]:
    """Features (rows,): the vectors of the two units before each gap and the two after it."""
    for component in vectors.get(rows.keys[1]):
        for step in _FEATURE_STEPS:
            yield ahead(component, step)


def _principal_components(points: Floats, weights: Floats) -> Floats:
    """(points, dimensions) to (points, _SIZE), half whitened and scaled like the other features."""
    weights = weights / weights.sum()
    points = points - weights @ points
    variances, axes = np.linalg.eigh((points.T * weights) @ points)
    components = points @ axes[:, -_SIZE:] / (np.abs(variances[-_SIZE:]) + 1e-6) ** 0.25
    return np.asarray(components * 0.5 / np.sqrt((weights @ components**2).mean() + 1e-6))
