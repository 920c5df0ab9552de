"""Which units translate which, learned by EM from text alone.

An HMM runs in each direction and both share one table of counts, which makes them agree, much
as in Liang, Taskar and Klein (2006). Every count is discounted, so that two rare units cannot
explain each other merely by having met once; the discount also empties most of the table.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment_app.aligner import hmm
from alignment_app.aligner.batches import Batch, Side, Text
from alignment_app.aligner.table import Floats, Ints, Table, codes_of, summed
from corpus_app.text.arrays import Arrays, pack_json, unpack_json
from corpus_app.text.pairs import Pair

_ROUNDS = 3
_DISCOUNT = 0.65
# Pseudo-counts: for a unit standing for itself, and for all units by their frequency.
_SAME_UNIT, _ANY_UNIT = 1.5, 25.0
# Text that is imagined beside the real text, so that a tiny corpus has no frequent units.
_UNSEEN_UNITS = 1000
_NO_COUNTERPART = 0.03
_MARK_FOR_WORD = np.float32(0.05)
# Smaller posteriors are most of the cells and little of the mass.
_WORTH_COUNTING = 0.02


class Direction(NamedTuple):
    """How one side explains the other's units. Both directions are laid out (I, J, B)."""

    emission: Floats
    posterior: Floats
    # The relative frequency of each unit that is explained: (1, J, B) or (I, 1, B).
    frequency: Floats


class Lexicon:
    def __init__(self, units: list[str], occurrences: Floats, counts: Table) -> None:
        """`occurrences` (2, units + 1) is by side; its last column is for unseen units."""
        self.ids = {unit: n for n, unit in enumerate(units)}
        self._occurrences = occurrences
        self._frequency = (occurrences + 0.5) / (occurrences.sum(axis=1)[:, None] + _UNSEEN_UNITS)
        self._counts = counts

    @classmethod
    def train(cls, pairs: Sequence[Pair]) -> "Lexicon":
        text = Text(pairs, {})
        # A repeat would vouch for whatever its twin was guessed to mean.
        batches = list(text.batches(text.without_repeats(text.alignable())))
        occurrences = np.zeros((2, len(text.new_units) + 1), np.float32)
        for batch in batches:
            for row, side in zip(occurrences, (batch.source, batch.target), strict=True):
                np.add.at(row, side.units[side.present], np.float32(1))

        lexicon = cls(text.new_units, occurrences, Table(*summed([])))
        for _ in range(_ROUNDS):
            codes, counts = summed(map(lexicon._expected_counts, batches))
            kept = counts > _DISCOUNT
            lexicon._counts = Table(codes[kept], counts[kept] - _DISCOUNT)
        return lexicon

    def align(self, batch: Batch) -> tuple[Direction, Direction]:
        """The source explaining the target, and the target explaining the source."""
        _, source, target = batch
        rows, columns = source.units[:, None], target.units[None]
        counts = self._counts.get(rows, columns) + (rows == columns) * np.float32(_SAME_UNIT)
        allowed = np.where(source.is_mark[:, None] == target.is_mark, np.float32(1), _MARK_FOR_WORD)
        allowed *= source.present[:, None] & target.present
        forward = self._explain(1, counts, allowed, source, target)
        turned = self._explain(0, counts.swapaxes(0, 1), allowed.swapaxes(0, 1), target, source)
        return forward, Direction(*(array.swapaxes(0, 1) for array in turned))

    def _explain(
        self, side: int, counts: Floats, allowed: Floats, given: Side, observed: Side
    ) -> Direction:
        """One direction, laid out (given, observed, B). `side` is the observed one."""
        frequency = self._frequency[side].take(observed.units, mode="clip")
        totals = self._occurrences[1 - side].take(given.units, mode="clip")
        emission = counts + _ANY_UNIT * frequency
        emission *= allowed
        emission *= 1 / (totals[:, None] + _ANY_UNIT + _SAME_UNIT)
        empty = np.where(observed.present, _NO_COUNTERPART * frequency, np.float32(1))
        posterior = hmm.posteriors(emission.swapaxes(0, 1), empty, given.present.sum(axis=0))
        return Direction(emission, posterior.swapaxes(0, 1), frequency[None])

    def _expected_counts(self, batch: Batch) -> tuple[Ints, Floats]:
        forward, backward = self.align(batch)
        mean = (forward.posterior + backward.posterior) / 2
        cells = np.flatnonzero(mean > _WORTH_COUNTING)
        codes = codes_of(batch.source.units[:, None], batch.target.units[None])
        return codes.take(cells), mean.take(cells)

    def to_arrays(self) -> Arrays:
        return {
            "units": pack_json(list(self.ids)),
            "unit_occurrences": self._occurrences,
            "unit_codes": self._counts.codes,
            "unit_counts": self._counts.values,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        counts = Table(arrays["unit_codes"], arrays["unit_counts"])
        return cls(unpack_json(arrays["units"]), arrays["unit_occurrences"], counts)
