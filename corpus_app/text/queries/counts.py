"""Frequency lists and collocates. A word counts as one in whichever script it is written."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import MISSING, Flags, Floats, Ints, factorize, hash_spans, rows_of
from corpus_app.text.queries.index import SideIndex
from corpus_app.text.queries.matching import Hits, covered

_FEWEST_TOGETHER = 2


class Counts(NamedTuple):
    """Best first. An item is shown as its commonest type or, with several words, as one hit."""

    type: Ints  # or MISSING
    start: Ints
    end: Ints
    times: Ints
    # Per million words in a frequency list. For collocates, logDice.
    score: Floats


def frequencies(side: SideIndex, hits: Hits, is_in_scope: Flags) -> Counts:
    """How often each wording of the hits occurs. `is_in_scope` has an item for each pair."""
    is_single = hits.ends - hits.starts == 1
    by_type = np.bincount(side.tokens.type[hits.starts[is_single]], minlength=len(side.written))
    types, (starts, ends) = np.flatnonzero(by_type), hits.where(~is_single)
    keys = hash_spans(side.types.entry[side.tokens.type], starts, ends) if len(starts) else starts
    counts = np.concatenate([by_type[types], np.ones(len(keys), np.int64)])
    best, totals = _merged(np.concatenate([side.types.entry[types], keys]), counts)
    words = int(np.count_nonzero(~side.types.is_mark[_in_scope(side, is_in_scope)]))
    found = Counts(
        np.pad(types, (0, len(keys)), constant_values=MISSING)[best],
        np.pad(starts, (len(types), 0))[best],
        np.pad(ends, (len(types), 0))[best],
        totals,
        totals * 1e6 / max(words, 1),
    )
    return rows_of(found, np.lexsort((best, -totals)))


def collocates(side: SideIndex, hits: Hits, is_in_scope: Flags, left: int, right: int) -> Counts:
    """The words up to so many places from a hit in its sentence, by logDice (Rychlý, 2008)."""
    rows, (starts, ends) = side.rows[hits.starts], hits
    firsts = np.concatenate([np.maximum(starts - left, side.bounds[rows]), ends])
    lasts = np.concatenate([starts, np.minimum(ends + right, side.bounds[rows + 1])])
    near, anywhere = (
        np.bincount(own, minlength=len(side.written)) * ~side.types.is_mark
        for own in (
            side.tokens.type[covered(len(side.rows), firsts, lasts)],
            _in_scope(side, is_in_scope),
        )
    )
    best, together = _merged(side.types.entry, near)
    scores = 2 * together / np.maximum(len(starts) + _merged(side.types.entry, anywhere)[1], 1)
    kept = np.flatnonzero(together >= _FEWEST_TOGETHER)
    kept = kept[np.lexsort((best[kept], -scores[kept]))]
    nowhere = np.zeros(len(kept), np.int64)
    return Counts(best[kept], nowhere, nowhere, together[kept], 14 + np.log2(scores[kept]))


def _in_scope(side: SideIndex, is_in_scope: Flags) -> Ints:
    """The types of the tokens of those pairs."""
    types = side.tokens.type
    return types if is_in_scope.all() else types[np.repeat(is_in_scope, side.lengths)]


def _merged(keys: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For each distinct key, the place of its highest count, and the sum of its counts."""
    distinct, owners = factorize(keys)
    # The place rides in the low bits, turned so that the first of equal counts wins.
    highest = np.zeros(len(distinct), np.int64)
    np.maximum.at(highest, owners, counts << 31 | (len(keys) - np.arange(len(keys))))
    totals = np.bincount(owners, counts, len(distinct)).astype(np.int64)
    return len(keys) - (highest & (1 << 31) - 1), totals
