"""Minimal translation units (MTUs): each is a source unit with the target units aligned to it."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Ints, bounds_of, factorize, hash_spans, paired
from translate_app.engine.train.bitext import Bitext


class Mtus(NamedTuple):
    ids: Ints  # (source positions,) the MTUs of one source unit have consecutive ids
    first: Ints  # (vocabulary + 1,) the bounds of each unit's ids
    targets: Ints  # (MTUs,) an id that those with the same target units share
    sizes: Ints  # (MTUs,) how many target units
    is_copy: Flags  # (MTUs,)


def find_mtus(bitext: Bitext) -> Mtus:
    order = np.argsort(bitext.alignment, kind="stable")
    bounds = bounds_of(np.bincount(bitext.alignment, minlength=len(bitext.source.ids)))
    _, targets = factorize(hash_spans(bitext.target.ids[order], bounds[:-1], bounds[1:]))
    keys, ids = factorize(paired(bitext.source.ids, targets))
    examples = np.zeros(len(keys), np.int64)
    examples[ids] = np.arange(len(ids))
    first = np.searchsorted(keys >> 32, np.arange(len(bitext.vocabulary) + 1))
    sizes = bounds[examples + 1] - bounds[examples]
    is_copy = (sizes == 1) & bitext.is_copy[order[bounds[examples]]]
    return Mtus(ids, first, targets[examples], sizes, is_copy)
