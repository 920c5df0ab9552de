"""Tags. A tag is a source unit with the target units that belong to it: a minimal unit pair."""

from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext
from translate_app.engine.codes import numbered, paired, span_codes
from translate_app.engine.ragged import Flags, Ints, bounds_of


class Tags(NamedTuple):
    # By source position. The tags of one unit are numbered in a row.
    ids: Ints
    # (vocabulary + 1,): the first tag of each unit.
    first: Ints
    # The rest are by tag. Tags with the same target units share a number in `targets`.
    targets: Ints
    sizes: Ints
    is_copy: Flags


def tag(bitext: Bitext) -> Tags:
    order = np.argsort(bitext.owners, kind="stable")
    bounds = bounds_of(np.bincount(bitext.owners, minlength=len(bitext.source.ids)))
    _, targets = numbered(span_codes(bitext.target.ids[order], bounds[:-1], bounds[1:]))
    keys, ids = numbered(paired(bitext.source.ids, targets))
    examples = np.zeros(len(keys), np.int64)
    examples[ids] = np.arange(len(ids))
    first = np.searchsorted(keys >> 32, np.arange(len(bitext.vocabulary) + 1))
    sizes = bounds[examples + 1] - bounds[examples]
    is_copy = (sizes == 1) & bitext.is_copy[order[bounds[examples]]]
    return Tags(ids, first, targets[examples], sizes, is_copy)
