"""The lexical translation table: which units translate which, learned by EM from text alone.

An HMM runs in each direction and both share one table of counts, which makes them agree, much
as in Liang, Taskar and Klein (2006). Every count is discounted, so that two rare units cannot
explain each other merely by having met once; the discount also empties most of the table.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment import hmm
from corpus_app.learning.alignment.batches import ALIKE, BatchSide, EncodedPairs, PairBatch
from corpus_app.learning.arrays import Floats, Ints, paired
from corpus_app.learning.lookup import SparseMatrix, sum_by_key
from corpus_app.text.pairs import Pair

_ITERATIONS = 3
_DISCOUNT = 0.65
# Pseudo-counts: for a unit standing for itself, and for all units by their frequency.
_SAME_UNIT, _ANY_UNIT = 1.5, 25.0
# Added to the size of the text, so that a tiny corpus has no frequent units.
_UNSEEN_UNITS = 1000
_NO_COUNTERPART = 0.03
_MARK_FOR_WORD = np.float32(0.05)
# Smaller posteriors are most of the cells and little of the mass.
_WORTH_COUNTING = 0.02


class Explanation(NamedTuple):
    """How one side explains the other's units. Both directions are laid out (I, J, B)."""

    emission: Floats  # the probability of the explained unit, given the other
    posterior: Floats  # the probability that the two are aligned
    frequency: Floats  # (1, J, B) or (I, 1, B): the relative frequency of the explained unit


class Lexicon(NamedTuple):
    languages: Sequence[str]  # the tags of the two sides
    ids: dict[str, int]  # by unit key
    occurrences: Floats  # (2, units + 1) by side. The last column is for unseen units
    counts: SparseMatrix  # how often a source unit is aligned to a target unit, discounted

    @classmethod
    def train(
        cls, languages: Sequence[str], pairs: Sequence[Pair], prior: "Lexicon | None" = None
    ) -> "Lexicon":
        """The counts of a `prior` are added to those of the text."""
        prior = prior or cls(
            languages, {}, np.zeros((2, 1), np.float32), SparseMatrix(*sum_by_key([]))
        )
        text = EncodedPairs(pairs, languages, prior.ids, add=True)
        # A repeated pair would reinforce its own first guesses.
        batches = list(text.batches(text.without_repeats(text.alignable())))
        occurrences = np.pad(prior.occurrences, ((0, 0), (0, len(text.ids) - len(prior.ids))))
        for batch in batches:
            for row, side in zip(occurrences, (batch.source, batch.target), strict=True):
                np.add.at(row, side.units[side.present], np.float32(1))

        lexicon = cls(languages, text.ids, occurrences, prior.counts)
        given = prior.counts.keys, prior.counts.values + np.float32(_DISCOUNT)
        for _ in range(_ITERATIONS):
            keys, counts = sum_by_key(chain([given], map(lexicon._expected_counts, batches)))
            kept = counts > _DISCOUNT
            lexicon = lexicon._replace(counts=SparseMatrix(keys[kept], counts[kept] - _DISCOUNT))
        return lexicon

    def align(
        self, batch: PairBatch, bias: Floats | None = None
    ) -> tuple[Explanation, Explanation]:
        """The source explaining the target, and the target explaining the source.

        `bias` (I, J, B) is other evidence, by which the table's probabilities are multiplied.
        """
        source, target = batch.source, batch.target
        counts = self.counts.get(source.units[:, None], target.units[None])
        counts += batch.likeness * np.float32(_SAME_UNIT / ALIKE)
        allowed = np.where(source.is_mark[:, None] == target.is_mark, np.float32(1), _MARK_FOR_WORD)
        allowed *= source.present[:, None] & target.present
        if bias is not None:
            allowed *= bias
        forward = self._explain(1, counts, allowed, source, target)
        turned = self._explain(0, counts.swapaxes(0, 1), allowed.swapaxes(0, 1), target, source)
        return forward, Explanation(*(array.swapaxes(0, 1) for array in turned))

    def frequency(self, side: int, units: Ints) -> Floats:
        """The share of a side's text that each of `units`, of any shape, makes up."""
        seen = self.occurrences[side]
        return np.asarray((seen.take(units, mode="clip") + 0.5) / (seen.sum() + _UNSEEN_UNITS))

    def _explain(
        self, side: int, counts: Floats, allowed: Floats, given: BatchSide, observed: BatchSide
    ) -> Explanation:
        """One direction. All arrays are (given, observed, B), and `side` is the observed one."""
        frequency = self.frequency(side, observed.units)
        totals = self.occurrences[1 - side].take(given.units, mode="clip")
        emission = counts + _ANY_UNIT * frequency
        emission *= allowed
        emission *= 1 / (totals[:, None] + _ANY_UNIT + _SAME_UNIT)
        empty = np.where(observed.present, _NO_COUNTERPART * frequency, np.float32(1))
        posterior = hmm.posteriors(emission.swapaxes(0, 1), empty, given.present.sum(axis=0))
        return Explanation(emission, posterior.swapaxes(0, 1), frequency[None])

    def _expected_counts(self, batch: PairBatch) -> tuple[Ints, Floats]:
        """The E step: keys (n,) of unit pairs, and the posterior (n,) of each."""
        forward, backward = self.align(batch)
        mean = (forward.posterior + backward.posterior) / 2
        cells = np.flatnonzero(mean > _WORTH_COUNTING)
        keys = paired(batch.source.units[:, None], batch.target.units[None])
        return keys.take(cells), mean.take(cells)
