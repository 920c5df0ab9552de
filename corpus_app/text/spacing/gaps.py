"""The gaps of a batch of pairs: which of them a rule settles, and how likely each is to be cut."""

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead, bounds_of
from corpus_app.learning.lookup import SparseMatrix
from corpus_app.text.spacing.crf import CERTAIN, phrase_ends
from corpus_app.text.spacing.other_side import find_partners, other_side_biases
from corpus_app.text.spacing.rows import Rows, code_points
from corpus_app.text.spacing.symbols import ALWAYS_CUT, NEVER_CUT, NUMBER, OPEN, Parts, Stretch

_NUMERALS = [ord(numeral) for numeral in NUMBER + "〇零一二兩两三四五六七八九十廿卅百千萬万億亿"]


class Gaps:
    """Text 2n is the source of pair n, and 2n + 1 its target. Every array is (rows,)."""

    def __init__(self, texts: list[Parts], first_language: int) -> None:
        numbered = [(n, s) for n, text in enumerate(texts) for s in text if isinstance(s, Stretch)]
        numbers, stretches = zip(*numbered or [(0, Stretch("", "", ""))], strict=True)
        self.texts, self._first_language = texts, first_language
        self.rows = rows = Rows([stretch.symbols for stretch in stretches])
        self.numbers: Ints = rows.spread(numbers)
        self.languages: Ints = (self.numbers + first_language) % 2
        rules = code_points([stretch.gaps for stretch in stretches])
        is_numeral = np.isin(rows.codes, _NUMERALS)
        self.is_joined: Flags = rules == ord(NEVER_CUT)
        self._never = self.is_joined | ((rules == ord(OPEN)) & is_numeral & ahead(is_numeral, 1))
        self._always = (rules == ord(ALWAYS_CUT)) | rows.is_edge

    def probabilities(self, scores: Floats, likeness: SparseMatrix) -> Floats:
        """Of a cut after each row, from the phrases' `scores` (rows, STATES) on both sides."""
        rows, alone = self.rows, self._by_scores(scores)
        counts = np.bincount(self.numbers, minlength=len(self.texts))
        # The likeness of units has the languages in the starter's order.
        sides = [self._first_language, 1 - self._first_language]
        starts, sizes = (a.reshape(-1, 2)[:, sides] for a in (bounds_of(counts)[:-1], counts))
        # The edge before a stretch should match another such, and not the edge after one.
        codes = rows.codes.astype(np.int64)
        codes[rows.starts - 1] = 1
        partners = find_partners(codes, starts, sizes, likeness)
        if not partners.weights.any():
            return alone
        is_inner = ~(rows.is_edge | ahead(rows.is_edge, 1))
        biases = other_side_biases(partners, alone, ~(self._never | self._always), is_inner)
        return self._by_scores(scores + biases[:, None])

    def _by_scores(self, scores: Floats) -> Floats:
        biases = CERTAIN * (self._always.astype(np.float32) - self._never)
        ends = phrase_ends(scores + biases[:, None], self.rows.starts, self.rows.lengths)
        probabilities: Floats = ends.sum(axis=1).clip(max=1)
        probabilities[self._never], probabilities[self._always] = 0, 1
        return probabilities
