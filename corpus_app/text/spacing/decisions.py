"""From the model's probabilities to cuts, within the rules that the text lays down."""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.model import BoundaryModel
from corpus_app.text.spacing.rows import Rows, code_points
from corpus_app.text.spacing.symbols import ALWAYS_CUT, NEVER_CUT, NUMBER, OPEN, Stretch

# F1 is highest at a threshold of about half of itself, so a little under one half.
_THRESHOLD = 0.42
_MOST_EXPECTED_CUTS = 1.0
# Log odds that settle a gap, yet keep the arithmetic finite.
_CERTAIN = 25
# How much the other side's view of a gap counts: if it has both units, and if it has one.
_BOTH_UNITS_WEIGHT = 0.7
_ONE_UNIT_WEIGHT = 0.2
_NUMERALS = [ord(numeral) for numeral in NUMBER + "〇零一二兩两三四五六七八九十廿卅百千萬万億亿"]


class ScoredGaps(NamedTuple):
    rows: Rows
    texts: Ints  # (rows,) the index of the text
    is_open: Flags  # (rows,) whether the model decides the gap after the row, and not a rule
    probabilities: Floats  # (rows,) of a cut there


def score_gaps(model: BoundaryModel, texts: list[list[Stretch | str]], side: int) -> ScoredGaps:
    numbered = [(n, s) for n, text in enumerate(texts) for s in text if isinstance(s, Stretch)]
    numbers, stretches = zip(*numbered or [(0, Stretch("", "", ""))], strict=True)
    rows = Rows([stretch.symbols for stretch in stretches])
    gaps = code_points([stretch.gaps for stretch in stretches])
    is_numeral = np.isin(rows.codes, _NUMERALS)
    is_in_number = (gaps == ord(OPEN)) & is_numeral & ahead(is_numeral, 1)
    never = (gaps == ord(NEVER_CUT)) | is_in_number
    always = (gaps == ord(ALWAYS_CUT)) | rows.is_edge
    biases = _CERTAIN * (always.astype(np.float32) - never)
    probabilities = model.cut_probabilities(rows, side, biases)
    probabilities[never], probabilities[always] = 0, 1
    return ScoredGaps(rows, rows.spread(numbers), ~(never | always), probabilities)


def with_other_side(own: ScoredGaps, other: ScoredGaps) -> ScoredGaps:
    """Average each open gap with the gaps next to the same units in the text's translation."""
    total, weights = own.probabilities.copy(), np.ones_like(own.probabilities)
    for n, step, weight in (
        (2, 0, _BOTH_UNITS_WEIGHT),
        (1, 0, _ONE_UNIT_WEIGHT),
        (1, 1, _ONE_UNIT_WEIGHT),
    ):
        own_keys, other_keys = (
            ahead(side.rows.keys[n], step) + side.texts.astype(np.uint64) for side in (own, other)
        )
        table = LookupTable.of_sums(other_keys, [np.ones(len(other_keys)), other.probabilities])
        count, cuts = table.get(own_keys)
        # A unit that the other side has twice could be either of them.
        share = np.float32(weight) * (own.is_open & (count == 1))
        total += share * cuts
        weights += share
    return own._replace(probabilities=total / weights)


def choose_cuts(gaps: ScoredGaps) -> Flags:
    """Flags (rows,): each likely gap, then the best in any phrase still expected to hold a cut.

    Without the second rule, unfamiliar text, where no one gap is likely, would stay uncut.
    """
    probabilities = gaps.probabilities
    is_cut: Flags = probabilities > _THRESHOLD
    while True:
        inner = probabilities * ~is_cut
        cuts = np.flatnonzero(is_cut)
        phrase = np.cumsum(is_cut) - 1
        is_too_long = np.add.reduceat(inner, cuts) > _MOST_EXPECTED_CUTS
        if not is_too_long.any():
            return is_cut
        # Leaning to the middle stops equally likely gaps being cut off one unit at a time.
        row = np.arange(len(is_cut))
        merit = inner * np.sqrt((row - cuts[phrase]) * np.abs(ahead(cuts, 1)[phrase] - row))
        is_best = merit == np.maximum.reduceat(merit, cuts)[phrase]
        best = np.flatnonzero(is_too_long[phrase] & is_best)
        is_cut[best[np.unique(phrase[best], return_index=True)[1]]] = True
