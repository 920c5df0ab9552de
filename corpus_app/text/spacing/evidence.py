"""All that the network is told about each unit, gathered from counts and word lists."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import MISSING, Flags, Floats, Ints, find
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.spacing.fitting import Lesson
from corpus_app.text.spacing.network import Inputs
from corpus_app.text.spacing.rows import Rows
from corpus_app.text.spacing.spaced_counts import (
    count_cuts,
    cut_features,
    look_up_cuts,
    look_up_cuts_elsewhere,
)
from corpus_app.text.spacing.text_counts import count_strings, string_features
from corpus_app.text.spacing.word_list import WordList


class SpacedStretch(NamedTuple):
    """A stretch as `Rows` takes it. The stretches of a pair share a number."""

    symbols: str
    language: int = 0  # 0 is read as the starter's Taiwanese was, and 1 as its Mandarin
    pair: int = 0
    weight: float = 1  # in the counts of cuts


class Evidence(NamedTuple):
    """Both languages share the tables, as they share most of their characters."""

    cuts: tuple[LookupTable, ...]  # by length of n-gram
    strings: tuple[LookupTable, ...]
    counted_stretches: Ints  # sorted keys of the stretches that `strings` counted
    word_list: WordList

    @classmethod
    def gather(
        cls, spaced: Sequence[SpacedStretch], text: Sequence[str], word_list: WordList
    ) -> "Evidence":
        """`text` holds all the stretches, and any cuts in them are ignored."""
        uncut = "\n".join(text).replace(" ", "").replace("-", "").split("\n")
        # Repeats count once, or a heading on every page would look like a fixed expression.
        rows = Rows(list(dict.fromkeys(uncut)))
        counted = np.sort(rows.stretch_keys())
        return cls(count_spaced(spaced), count_strings(rows), counted, word_list)

    def inputs(self, rows: Rows, languages: Ints, is_joined: Flags) -> Inputs:
        """For text to be spaced. `languages` and `is_joined` are (rows,)."""
        return self._inputs(rows, languages, is_joined, look_up_cuts(self.cuts, rows))

    def lesson(self, spaced: Sequence[SpacedStretch]) -> Lesson:
        """For text that was counted. Each pair's own cuts are hidden from it."""
        symbols, languages, pairs, weights = zip(*spaced, strict=True)
        rows = Rows(symbols)
        row_weights = rows.spread(np.array(weights, np.float32))
        cut_counts = look_up_cuts_elsewhere(self.cuts, rows, row_weights, rows.spread(pairs))
        inputs = self._inputs(rows, rows.spread(languages), rows.is_joined, cut_counts)
        return Lesson.of(rows, inputs)

    def _inputs(
        self, rows: Rows, languages: Ints, is_joined: Flags, cut_counts: Iterator[Floats]
    ) -> Inputs:
        is_counted = rows.spread(find(self.counted_stretches, rows.stretch_keys()) != MISSING)
        of_words, classes = self.word_list.evidence(rows, languages, is_joined)
        columns = [
            *cut_features(cut_counts),
            *string_features(self.strings, rows, is_counted),
            *of_words,
            *position_features(rows, languages),
        ]
        return Inputs(np.array(columns, np.float32).T, np.stack(classes, axis=1), rows.is_edge)


def count_spaced(spaced: Sequence[SpacedStretch]) -> tuple[LookupTable, ...]:
    rows = Rows([stretch.symbols for stretch in spaced])
    return count_cuts(rows, rows.spread(np.array([s.weight for s in spaced], np.float32)))


def position_features(rows: Rows, languages: Ints) -> Iterator[Floats | Flags | Ints]:
    """Features (rows,) of a unit's place in its stretch. A short stretch is often left whole."""
    before = np.arange(len(rows.codes)) - rows.spread(rows.starts)
    length = rows.spread(rows.lengths)
    for distance in before, length - 1 - before:
        yield from (distance == k for k in range(5))
    yield from (np.log1p(length), length <= 4, length == 5, length == 6, languages)
