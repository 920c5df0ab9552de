"""The default method: translating sentences with trained tables and weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from translate_app.engine.classifier import Classifier
from translate_app.engine.decoder import Search
from translate_app.engine.discontinuous import Arcs
from translate_app.engine.lattice import Input, find_options, inside_names, output_of
from translate_app.engine.ragged import Floats, Ints, rows_of
from translate_app.engine.reading import (
    Kind,
    Sentence,
    Text,
    Vocabulary,
    gaps_of,
    kinds_of,
    with_edges,
)
from translate_app.engine.spacing import choose_gaps
from translate_app.engine.tables import Tables
from translate_app.engine.trie import EDGE, UNKNOWN
from translate_app.engine.writing import Style, Word

SEARCH = Search(beam=12, margin=8.0, draws=0)


class Learned(NamedTuple):
    words: list[str]
    # The words up to this number are the keys of source units.
    last_key: int
    style: Style
    tables: Tables
    spacing: Classifier
    # (2, features): for unspaced input, and for spaced.
    weights: Floats


class Step(NamedTuple):
    """An arc of a path, over the units of its sentence from `start` to `end`."""

    start: int
    end: int
    # How many words it writes.
    size: int
    # 1 for the first half of a discontinuous entry, -1 for the second, and otherwise 0.
    half: int


class Reading(NamedTuple):
    """One translation of a sentence."""

    words: list[Word]
    # For each word, the unit of the sentence that it translates.
    owners: list[int]
    steps: list[Step]


class Model:
    def __init__(self, learned: Learned) -> None:
        self._learned = learned
        self._vocabulary = Vocabulary(learned.words)
        self._kinds = kinds_of(learned.words)

    def unknown(self, sentence: Sentence) -> list[bool]:
        """Which units were in no training source. Numbers and marks need no translation."""
        is_word = ~np.isin(kinds_of(sentence.units), [Kind.MARK, Kind.SYMBOL, Kind.NUMBER])
        flags: list[bool] = (is_word & (self._source_ids([sentence])[1:-1] == UNKNOWN)).tolist()
        return flags

    def translate(
        self, sentences: Sequence[Sentence], is_spaced: bool, draws: int = 0
    ) -> list[list[Reading]]:
        """For each sentence its best translation, and then `draws` more, drawn by chance."""
        _, _, style, tables, _, all_weights = self._learned
        units = with_edges((sentence.units for sentence in sentences), "")
        text = Text(self._source_ids(sentences), gaps_of(sentences))
        copies = self._vocabulary.encode(sentence.units for sentence in sentences)
        given = Input(text, copies, kinds_of(units), is_spaced, not style.is_romanized)
        options, weights = find_options(tables, given), all_weights[int(is_spaced)]
        lattice, search = options.scored(weights), SEARCH._replace(draws=draws)
        chosen = [
            options.paths(lattice, n, tables, weights, search).arcs for n in range(len(sentences))
        ]
        # The first arc of all stands for the edge before the first sentence.
        arcs = np.concatenate([[0], *chosen])
        readings = self._read(given, units, rows_of(options.arcs, arcs))
        return [readings[n : n + draws + 1] for n in range(0, len(readings), draws + 1)]

    def _source_ids(self, sentences: Sequence[Sentence]) -> Ints:
        ids = self._vocabulary.encode(sentence.keys() for sentence in sentences)
        return np.where(ids <= self._learned.last_key, ids, UNKNOWN)

    def _read(self, given: Input, units: list[str], arcs: Arcs) -> list[Reading]:
        """The readings of paths that are laid end to end."""
        words, _, _, tables, spacing, _ = self._learned
        bounds, ids, owners, is_copy = output_of(tables, given, arcs)
        # A copy keeps the spelling of the input. A known mark takes that of the translations.
        is_inside = inside_names(given)
        is_name = is_inside | np.roll(is_inside, -1) | (given.kinds >= Kind.NUMBER)
        is_verbatim = is_copy & (is_name | (given.text.ids == UNKNOWN))[owners]
        kinds = np.where(is_verbatim, given.kinds[owners], self._kinds[ids])
        gaps = choose_gaps(spacing, given, ids, kinds, owners, is_copy)
        spelled = [
            (gap, units[owner] if verbatim else words[word])
            for gap, word, owner, verbatim in zip(
                gaps.tolist(), ids.tolist(), owners.tolist(), is_verbatim.tolist(), strict=True
            )
        ]

        starts, ends = arcs.origin >> 1, arcs.destination >> 1
        halves = (arcs.origin & 1) - (arcs.destination & 1)
        is_last = (given.text.ids[starts] == EDGE) & (ends > starts)
        readings = []
        for first, last in pairwise(np.flatnonzero(is_last).tolist()):
            origin, inside = starts[first + 1], slice(first + 1, last)
            written = slice(bounds[first + 1], bounds[last])
            columns = (
                starts[inside] - origin,
                ends[inside] - origin,
                np.diff(bounds[first + 1 : last + 1]),
                halves[inside],
            )
            steps = [Step(*step) for step in np.stack(columns, axis=1).tolist()]
            readings.append(Reading(spelled[written], (owners[written] - origin).tolist(), steps))
        return readings
