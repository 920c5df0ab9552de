"""The boundary model: counts from a corpus, and a network that turns them into probabilities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corpus_app.learning.arrays import MISSING, Floats, Ints, find
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.crf import phrase_ends
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.rows import Rows
from corpus_app.text.spacing.spaced_counts import (
    count_cuts,
    cut_features,
    look_up_cuts,
    look_up_cuts_elsewhere,
)
from corpus_app.text.spacing.text_counts import count_strings, string_features
from corpus_app.text.spacing.vectors import learn_vectors, vector_features

# The counts come from all the text, but the network gains nothing from more than this.
_FITTED_UNITS = 200_000
# A batch takes as many steps as its longest stretch has units.
_LONGEST_FITTED = 100


class SpacedStretch(NamedTuple):
    """A stretch of symbols with a space at each cut. The stretches of a pair share a number."""

    symbols: str
    side: int
    pair: int
    weight: float = 1
    is_seed: bool = False


class Statistics(NamedTuple):
    """Both languages share the tables, as they share most of their characters."""

    cuts: tuple[LookupTable, ...]  # by length of n-gram
    strings: tuple[LookupTable, ...]
    vectors: LookupTable
    counted_stretches: Ints  # sorted keys of the stretches that `strings` counted

    def features(
        self, rows: Rows, cut_counts: Iterator[Floats], side: ArrayLike, is_seed: ArrayLike
    ) -> Floats:
        """The network's input, (rows, features). `side` and `is_seed` are (stretches,)."""
        is_counted = rows.spread(find(self.counted_stretches, rows.stretch_keys()) != MISSING)
        before = np.arange(len(rows.codes)) - rows.spread(rows.starts) + 1
        length = rows.spread(rows.lengths)
        columns = [
            *cut_features(cut_counts),
            *string_features(self.strings, rows, is_counted),
            *vector_features(self.vectors, rows),
            *(distance == k for distance in (before, length - before) for k in range(5)),
            np.log1p(length),
            rows.spread(side),
            rows.spread(is_seed),
        ]
        return np.array(columns, np.float32).T


class BoundaryModel(NamedTuple):
    statistics: Statistics
    network: Network

    @classmethod
    def train(
        cls, spaced: Sequence[SpacedStretch], unspaced: Sequence[str], known: Sequence[str]
    ) -> "BoundaryModel":
        """Each of the `known` phrases counts as one occurrence, but is not fitted to."""
        rows = Rows([stretch.symbols for stretch in spaced] + [*known, ""])
        weights = [stretch.weight for stretch in spaced] + [1] * (len(known) + 1)
        cuts = count_cuts(rows, rows.spread(np.array(weights, np.float32)))
        text = [*unspaced, *(stretch.symbols.replace(" ", "") for stretch in spaced)]
        # Repeats count once, or a heading on every page would look like a fixed expression.
        rows = Rows(list(dict.fromkeys(text)))
        counted = np.sort(rows.stretch_keys())
        statistics = Statistics(cuts, count_strings(rows), learn_vectors(rows), counted)

        sample = _sample(spaced) or [SpacedStretch("", 0, 0)]
        symbols, sides, pairs, weights, is_seed = map(list, zip(*sample, strict=True))
        rows = Rows(symbols)
        row_weights = rows.spread(np.array(weights, np.float32))
        cut_counts = look_up_cuts_elsewhere(cuts, rows, row_weights, rows.spread(pairs))
        # A corpus with no spacing of its own is spaced in the manner of the seed.
        is_apart = np.array(is_seed) & (not all(is_seed))
        features = statistics.features(rows, cut_counts, sides, is_apart)
        return cls(statistics, Network.train(features, rows, row_weights))

    def cut_probabilities(self, rows: Rows, side: int, biases: Floats) -> Floats:
        """For the gap after each row (rows,), with `biases` (rows,) added to the log odds."""
        count = len(rows.starts)
        cut_counts = look_up_cuts(self.statistics.cuts, rows)
        features = self.statistics.features(rows, cut_counts, [side] * count, [False] * count)
        scores = self.network.forward(features)[1] + biases[:, None]
        return np.asarray(phrase_ends(scores, rows.starts, rows.lengths).sum(axis=1))


def _sample(spaced: Sequence[SpacedStretch]) -> list[SpacedStretch]:
    """The stretches of randomly chosen pairs, in random order."""
    random = np.random.default_rng(0)
    lengths = np.array([len(stretch.symbols) for stretch in spaced], np.intp)
    pairs = np.array([stretch.pair for stretch in spaced], np.intp)
    fitting = np.flatnonzero(lengths <= _LONGEST_FITTED)
    order = fitting[np.argsort(random.random(pairs.max(initial=0) + 1)[pairs[fitting]])]
    chosen = order[np.cumsum(lengths[order]) <= _FITTED_UNITS]
    return [spaced[index] for index in random.permutation(np.sort(chosen))]
