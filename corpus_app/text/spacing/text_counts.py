"""Evidence that needs no spacing: how freely each recurring string stands in running text.

A string tends to begin a phrase if it often follows punctuation, or follows many different units
(its accessor variety), and likewise to end one. With the counts of a string and of its parts, the
model also has their mutual information.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, ahead
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.rows import Rows

_LONGEST = 3


def count_strings(rows: Rows) -> tuple[LookupTable, ...]:
    """A table for each n. Columns: occurrences, at a stretch's start and end, then the varieties.

    Variety comes from the strings one unit longer, so the longest strings have none.
    """
    tables: list[LookupTable] = []
    longer = None
    for n in range(_LONGEST, 0, -1):
        tables.append(table := LookupTable.of_sums(rows.keys[n], _contributions(rows, n, longer)))
        longer = table._replace(values=table.values[:, :1].copy()).get(rows.keys[n])[0]
    return tuple(reversed(tables))


def string_features(
    tables: Sequence[LookupTable], rows: Rows, is_counted: Flags
) -> Iterator[Floats]:
    """Features (rows,) of each gap, from the strings that touch or cross it.

    Text that `is_counted` (rows,) in the tables has its own share taken out, so that it looks to
    the model just as new text does.
    """
    longer = None
    for n in range(_LONGEST, 0, -1):
        counts = rows.look_up(tables[n - 1], n)
        own = np.array(_contributions(rows, n, longer)) == 1
        longer = counts[0]
        total, at_start, at_end, *varieties = np.maximum(counts - (own & is_counted), 0)
        for feature in (
            np.log1p(total) * 0.3,
            *(np.log((at_edge + 0.2) / (total + 1.5)) * 0.6 for at_edge in (at_start, at_end)),
            *(np.log((variety + 0.5) / (total + 0.5)) for variety in varieties),
        ):
            for before in range(n + 1):
                yield ahead(feature, 1 - before)


def _contributions(rows: Rows, n: int, longer: Floats | None) -> list[Floats]:
    """What the n-gram at each row adds to each column, given the (n+1)-grams' counts (rows,).

    Each of a neighbour's k occurrences adds 1/k to the variety, and every edge is a new neighbour.
    """
    at_start, at_end = ahead(rows.is_edge, -1), ahead(rows.is_edge, n)
    columns = [np.ones_like(at_start), at_start, at_end]
    if longer is not None:
        share = 1 / np.maximum(longer, 1)
        columns += [np.maximum(at_start, ahead(share, -1)), np.maximum(at_end, share)]
    return columns
