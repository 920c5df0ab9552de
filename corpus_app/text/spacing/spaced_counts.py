"""Evidence from spaced text: where it cut each n-gram, and which n-grams were whole phrases.

The whole phrases are the dictionary. Every match of up to five units is evidence, not only the
longest, so the tagger can weigh matches that overlap.
"""

from collections.abc import Iterator

import numpy as np

from corpus_app.text.spacing.rows import LONGEST_NGRAM, Flags, Floats, Integers, Rows, Table, ahead

# Longer n-grams are too rare to say more than whether they are a phrase.
_LONGEST_WITH_GAPS = 3


def count_cuts(rows: Rows, weights: Floats) -> list[Table]:
    """A table for each n. Columns: occurrences, as a phrase, then with a cut at each gap."""
    tables = []
    for n, keys in rows.keys.items():
        table = Table.of_sums(keys, [column * weights for column in _columns(rows, n)])
        if n > _LONGEST_WITH_GAPS:
            is_needed = (table.values[:, 1] > 0) | (table.keys == 0)
            table = Table(table.keys[is_needed], table.values[is_needed])
        tables.append(table)
    return tables


def look_up_cuts(tables: list[Table], rows: Rows) -> Iterator[Floats]:
    return (table.look_up(keys) for table, keys in zip(tables, rows.keys.values(), strict=True))


def look_up_cuts_elsewhere(
    tables: list[Table], rows: Rows, weights: Floats, pairs: Integers
) -> Iterator[Floats]:
    """The counts for training text, less those of each row's own sentence pair.

    With them left in, every training phrase would be in the dictionary, and the tagger would
    learn nothing about new text.
    """
    for n, counts in enumerate(look_up_cuts(tables, rows), 1):
        keys = (rows.keys[n] + pairs.astype(np.uint64)) * (rows.keys[n] != 0)
        own = Table.of_sums(keys, [column * weights for column in _columns(rows, n)])
        yield np.maximum(counts - own.look_up(keys), 0)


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


def _columns(rows: Rows, n: int) -> list[Flags]:
    cuts = [ahead(rows.is_cut, before - 1) for before in range(n + 1)]
    is_phrase = cuts[0] & cuts[n] & (np.sum(cuts, axis=0, dtype=np.uint8) == 2)
    return [np.ones_like(is_phrase), is_phrase, *(cuts if n <= _LONGEST_WITH_GAPS else [])]
