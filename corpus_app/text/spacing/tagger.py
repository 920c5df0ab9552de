"""The tagger: counts from a corpus, and the network that turns them into cut probabilities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corpus_app.text.arrays import Arrays
from corpus_app.text.spacing.lattice import phrase_ends
from corpus_app.text.spacing.network import Network, fit
from corpus_app.text.spacing.rows import Floats, Keys, Rows, Table, find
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


class Spaced(NamedTuple):
    """A stretch of symbols with a space at each cut. The stretches of a pair share a number."""

    symbols: str
    side: int
    pair: int
    weight: float = 1
    is_seed: bool = False


class Evidence(NamedTuple):
    """Both languages share the tables, as they share most of their characters."""

    cuts: list[Table]
    strings: list[Table]
    vectors: Table
    counted_stretches: Keys

    def features(
        self, rows: Rows, cut_counts: Iterator[Floats], side: ArrayLike, is_seed: ArrayLike
    ) -> Floats:
        """(rows, features). `side` and `is_seed` have one value a stretch."""
        is_counted = rows.spread(find(self.counted_stretches, rows.stretch_keys()) > 0)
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


class Tagger(NamedTuple):
    evidence: Evidence
    network: Network

    @classmethod
    def train(
        cls, spaced: Sequence[Spaced], unspaced: Sequence[str], lexicon: Sequence[str]
    ) -> "Tagger":
        """A lexicon entry counts as one sighting of that phrase, but is not fitted to."""
        rows = Rows([stretch.symbols for stretch in spaced] + [*lexicon, ""])
        weights = [stretch.weight for stretch in spaced] + [1] * (len(lexicon) + 1)
        cuts = count_cuts(rows, rows.spread(np.array(weights, np.float32)))
        text = [*unspaced, *(stretch.symbols.replace(" ", "") for stretch in spaced)]
        # Repeats count once, or a heading on every page would look like a very firm string.
        rows = Rows(list(dict.fromkeys(text)))
        counted = np.sort(np.append(rows.stretch_keys(), np.uint64(0)))
        evidence = Evidence(cuts, count_strings(rows), learn_vectors(rows), counted)

        sample = _sample(spaced) or [Spaced("", 0, 0)]
        symbols, sides, pairs, weights, is_seed = map(list, zip(*sample, strict=True))
        rows = Rows(symbols)
        row_weights = rows.spread(np.array(weights, np.float32))
        cut_counts = look_up_cuts_elsewhere(cuts, rows, row_weights, rows.spread(pairs))
        # A corpus with no spacing of its own is spaced in the manner of the seed.
        is_apart = np.array(is_seed) & (not all(is_seed))
        features = evidence.features(rows, cut_counts, sides, is_apart)
        return cls(evidence, fit(features, rows, row_weights))

    def cut_probabilities(self, rows: Rows, side: int, biases: Floats) -> Floats:
        """For the gap after each row, with `biases` added to the log odds of each cut."""
        count = len(rows.starts)
        cut_counts = look_up_cuts(self.evidence.cuts, rows)
        features = self.evidence.features(rows, cut_counts, [side] * count, [False] * count)
        scores = self.network.scores(features) + biases[:, None]
        probabilities: Floats = phrase_ends(scores, rows.starts, rows.lengths).sum(axis=1)
        return probabilities

    def to_arrays(self) -> Arrays:
        cuts, strings, vectors, counted = self.evidence
        arrays: Arrays = {**self.network._asdict(), "counted_stretches": counted}
        for name, tables in {"cuts": cuts, "strings": strings, "vectors": [vectors]}.items():
            for n, table in enumerate(tables):
                arrays[f"{name}_keys_{n}"], arrays[f"{name}_values_{n}"] = table
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Tagger":
        def tables(name: str) -> list[Table]:
            count = sum(key.startswith(f"{name}_keys_") for key in arrays)
            return [
                Table(arrays[f"{name}_keys_{n}"], arrays[f"{name}_values_{n}"])
                for n in range(count)
            ]

        evidence = Evidence(
            tables("cuts"), tables("strings"), tables("vectors")[0], arrays["counted_stretches"]
        )
        return cls(evidence, Network(*(arrays[name] for name in Network._fields)))


def _sample(spaced: Sequence[Spaced]) -> list[Spaced]:
    """The stretches of randomly chosen pairs, in random order."""
    random = np.random.default_rng(0)
    lengths = np.array([len(stretch.symbols) for stretch in spaced], np.intp)
    pairs = np.array([stretch.pair for stretch in spaced], np.intp)
    fitting = np.flatnonzero(lengths <= _LONGEST_FITTED)
    order = fitting[np.argsort(random.random(pairs.max(initial=0) + 1)[pairs[fitting]])]
    chosen = order[np.cumsum(lengths[order]) <= _FITTED_UNITS]
    return [spaced[index] for index in random.permutation(np.sort(chosen))]
