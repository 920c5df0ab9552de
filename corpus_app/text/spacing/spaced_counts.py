"""Evidence from spaced text: where it cut each n-gram, and which n-grams were whole phrases.

The whole phrases are the dictionary. Every match of up to five units is evidence, not only the
longest, so the model can weigh matches that overlap.
"""

from collections.abc import Iterator

import numpy as np

from corpus_app.learning.arrays import MISSING, Flags, Floats, Ints, ahead, find
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.rows import LONGEST_NGRAM, Rows

# Longer n-grams are too rare to say more than whether they are a phrase.
_LONGEST_WITH_GAPS = 3
_FILTER_SIZE = 1 << 20


def count_cuts(rows: Rows, weights: Floats) -> tuple[LookupTable, ...]:
    """A table for each n, in which an occurrence counts for its row's `weights` (rows,)."""
    tables = []
    for n, keys in rows.keys.items():
        columns = _columns(rows, n)
        # Of the longer n-grams, only those that were ever a phrase say anything.
        kept = _among(keys, keys[columns[1]]) if n > _LONGEST_WITH_GAPS else slice(None)
        tables.append(LookupTable.of_sums(keys[kept], [c[kept] * weights[kept] for c in columns]))
    return tuple(tables)


def look_up_cuts(tables: tuple[LookupTable, ...], rows: Rows) -> Iterator[Floats]:
    """For each n, the counts (columns, rows) of the n-gram that starts at each row."""
    return (rows.look_up(table, n) for n, table in enumerate(tables, 1))


def look_up_cuts_elsewhere(
    tables: tuple[LookupTable, ...], rows: Rows, weights: Floats, pairs: Ints
) -> Iterator[Floats]:
    """`look_up_cuts` for training text, less the counts of each row's own pair, `pairs` (rows,).

    With them left in, every training phrase would be in the dictionary, and the model would
    learn nothing about new text.
    """
    for n, counts in enumerate(look_up_cuts(tables, rows), 1):
        keys = (rows.keys[n] + pairs.astype(np.uint64)) * (rows.keys[n] != 0)
        own = LookupTable.of_sums(keys, [column * weights for column in _columns(rows, n)])
        yield np.maximum(counts - own.get(keys), 0)


def cut_features(all_counts: Iterator[Floats]) -> Iterator[Floats]:
    """Features (rows,) of each gap, from the counts of the n-grams that touch or cross it."""
    for n, (total, as_phrase, *cuts) in zip(range(1, LONGEST_NGRAM + 1), all_counts, strict=True):
        support = np.log1p(total) * 0.3
        for before, cut in enumerate(cuts):
            yield ahead(np.log((cut + 0.5) / (total - cut + 0.5)) * 0.5, 1 - before)
            yield ahead(support, 1 - before)
        for match in (np.log1p(as_phrase) * 0.5, as_phrase / (total + 0.5)):
            yield ahead(match, 1)
            yield ahead(match, 1 - n)
            if n > 1:
                yield np.max([ahead(match, 1 - before) for before in range(1, n)], axis=0)


def _among(keys: Ints, wanted: Ints) -> Ints:
    """The indices of the `keys` that are `wanted`. A filter by their last bits saves searching."""
    is_possible = np.zeros(_FILTER_SIZE, bool)
    is_possible[wanted & (_FILTER_SIZE - 1)] = True
    places = np.flatnonzero(is_possible[keys & (_FILTER_SIZE - 1)])
    return np.compress(find(np.sort(wanted), keys[places]) != MISSING, places)


def _columns(rows: Rows, n: int) -> list[Flags]:
    """Columns (rows,): the n-gram occurs, is a whole phrase, and is cut at each of its gaps."""
    cuts = [ahead(rows.is_cut, before - 1) for before in range(n + 1)]
    is_phrase = cuts[0] & cuts[n] & (np.sum(cuts, axis=0, dtype=np.uint8) == 2)
    return [np.ones_like(is_phrase), is_phrase, *(cuts if n <= _LONGEST_WITH_GAPS else [])]
