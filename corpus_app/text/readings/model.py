"""The trained model, over arrays of symbols: a lexicon, and three rankers that correct it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, concatenated, rows_of
from corpus_app.text.readings.examples import Examples, build_lexicon, match_sentences
from corpus_app.text.readings.features import beside_han, gap_cases, join_odds, label_cases
from corpus_app.text.readings.lexicon import Index, ReadingLexicon
from corpus_app.text.readings.neighbours import NeighbourCounts
from corpus_app.text.readings.ranker import Cases, Ranker, best_of, with_answers
from corpus_app.text.readings.starter import standard_characters
from corpus_app.text.readings.symbols import (
    EDGE,
    HAN,
    HYPHEN,
    OTHER,
    SILENT,
    SPACE,
    SYLLABLE,
    TOUCHING,
    Lines,
    SymbolTable,
)

_FOLDS = 10
# The rankers learn from the last so many units, which bounds their time and memory.
_MOST_RANKED_UNITS = 300_000
# How often the right label is no candidate at all, for a symbol that the corpus never has.
_UNLISTED = 0.025


class Choices(NamedTuple):
    """A label for each of n units, and all the candidates, end to end."""

    best: Ints  # (n,) the unit's own symbol where it needs no label or has no candidate
    confidence: Floats  # (n,) 1 where it needs none, 0 where it has no candidate
    owners: Ints  # (candidates,)
    labels: Ints  # (candidates,)
    probabilities: Floats  # (candidates,)


class Analysis(NamedTuple):
    """The reading of n units."""

    sounds: Choices
    gaps: Ints  # (n,) SPACE, HYPHEN or NEUTRAL before each
    is_name: Flags  # (n,)


@dataclass
class Model:
    names: list[str]  # of the symbols
    standard: Ints  # (symbols,) the standard form of each simplified or variant character
    lexicon: ReadingLexicon
    sounds_seen: NeighbourCounts
    characters_seen: NeighbourCounts
    rankers: tuple[Ranker, ...]  # of sounds, of gaps and of characters

    @classmethod
    def train(
        cls, sentences: Iterable[tuple[str, str]], word_list: Iterable[tuple[str, str]]
    ) -> Self:
        vocabulary = SymbolTable()
        corpus = match_sentences(sentences, vocabulary)
        lexicon, entries = build_lexicon(corpus, word_list, vocabulary)
        forms = [(vocabulary[form], vocabulary[to]) for form, to in standard_characters().items()]
        standard = np.arange(len(vocabulary))
        standard.put(*np.transpose(forms))
        sounds_seen = NeighbourCounts.of(standard[corpus.written], corpus.sounds)
        characters_seen = NeighbourCounts.of(corpus.sounds, corpus.written)
        model = cls(list(vocabulary), standard, lexicon, sounds_seen, characters_seen, ())
        for task in zip(*model._held_out_lessons(corpus, entries), strict=True):
            cases, is_right = zip(*task, strict=True)
            model.rankers += (Ranker.train(concatenated(cases), np.concatenate(is_right)),)
        return model

    def lines(self, texts: Iterable[str]) -> Lines:
        return Lines.of(texts, lambda name: self._symbols.get(name, OTHER))

    def read(self, lines: Lines, keep_all: bool = False) -> Analysis:
        kinds, written, gaps = lines.kinds, self.standard[lines.symbols], lines.gaps
        guess = self.by_writing.guess(written, join_odds(gaps))
        index, is_open = self.by_writing, kinds == HAN
        at, cases = label_cases(index, self.sounds_seen, written, gaps, guess, is_open, keep_all)
        sounds = self._choose(self.rankers[0], index, written, is_open, at, cases)
        at, cases = gap_cases(kinds, written, gaps, sounds.best, guess)
        shares = self.rankers[1].predict(cases).reshape(-1, 3)
        gaps = np.where(gaps == TOUCHING, SPACE, gaps)
        gaps[at] = np.where(shares[:, SPACE] >= 0.5, SPACE, HYPHEN + shares[:, 1:].argmax(axis=1))
        # A character that a contraction swallows belongs to the word of the one before it.
        is_silent = sounds.best == SILENT
        is_stray = is_silent & (np.roll(kinds, 1) != HAN)
        sounds.best[is_stray], sounds.confidence[is_stray] = written[is_stray], 0
        gaps[is_silent & ~is_stray] = HYPHEN
        return Analysis(sounds, gaps, guess.is_name)

    def write(self, lines: Lines, keep_all: bool = False) -> tuple[Choices, Ints]:
        """The characters of the romanized syllables, and the gaps between words."""
        sounds, gaps = lines.symbols, np.where(lines.gaps == TOUCHING, SPACE, lines.gaps)
        if (lines.kinds == HAN).any():
            analysis = self.read(lines)
            sounds, gaps = analysis.sounds.best, analysis.gaps
        is_open, guess = lines.kinds == SYLLABLE, self.by_sound.guess(sounds, join_odds(gaps))
        at, cases = label_cases(
            self.by_sound, self.characters_seen, sounds, gaps, guess, sounds >= SILENT, keep_all
        )
        choices = self._choose(self.rankers[2], self.by_sound, sounds, is_open, at, cases)
        choices.best[~is_open], choices.confidence[~is_open] = lines.symbols[~is_open], 1
        return choices, gaps

    @cached_property
    def by_writing(self) -> Index:
        lexicon = self.lexicon
        return Index(lexicon, self.standard[lexicon.written], lexicon.sounds, len(self.names))

    @cached_property
    def by_sound(self) -> Index:
        return Index(self.lexicon, self.lexicon.sounds, self.lexicon.written, len(self.names))

    @cached_property
    def _symbols(self) -> dict[str, int]:
        return {name: symbol for symbol, name in enumerate(self.names)}

    @staticmethod
    def _choose(
        ranker: Ranker, index: Index, symbols: Ints, is_open: Flags, at: Ints, cases: Cases
    ) -> Choices:
        probabilities = ranker.predict(cases)
        winners = best_of(cases.sizes, probabilities)
        best, confidence = symbols.copy(), 1.0 - is_open
        best[at] = cases.labels[winners]
        unlisted = _UNLISTED / np.sqrt(1 + index.source_counts[symbols[at]])
        confidence[at] = probabilities[winners] * (1 - unlisted)
        return Choices(best, confidence, np.repeat(at, cases.sizes), cases.labels, probabilities)

    def _held_out_lessons(
        self, corpus: Examples, entries: Ints
    ) -> Iterator[list[tuple[Cases, Flags]]]:
        """The rankers' cases, from each part of the corpus, guessed without that part's counts.

        So the rankers learn how far to trust the lexicon on text that it has not seen.
        """
        edges, (word_starts, _) = np.flatnonzero(corpus.kinds == EDGE), corpus.word_spans()
        edges = edges[edges >= edges[-1] - _MOST_RANKED_UNITS]
        cuts = edges[np.linspace(0, len(edges) - 1, min(_FOLDS, len(edges)) + 1).astype(int)]
        counts = self.lexicon.counts
        for start, end in pairwise(cuts):
            own = entries[slice(*word_starts.searchsorted([start, end]))]
            for index in (self.by_writing, self.by_sound):
                index.weigh(counts - np.bincount(own, minlength=len(counts)))
            yield self._lessons(rows_of(corpus, slice(start, end + 1)))
        for index in (self.by_writing, self.by_sound):
            index.weigh(counts)

    def _lessons(self, part: Examples) -> list[tuple[Cases, Flags]]:
        kinds, written, sounds = part.kinds, self.standard[part.written], part.sounds
        # Every other line loses its spaces, so that a spaced corpus also teaches unspaced text.
        is_closed = (np.cumsum(kinds == EDGE) % 2 == 0) & beside_han(kinds)
        gaps = np.where(is_closed & (part.written_gaps == SPACE), TOUCHING, part.written_gaps)
        reading = self.by_writing.guess(written, join_odds(gaps))
        writing = self.by_sound.guess(sounds, join_odds(part.gaps))
        sounds_seen = self.sounds_seen.without(written, sounds)
        characters_seen = self.characters_seen.without(sounds, part.written)
        tasks = [
            (
                label_cases(self.by_writing, sounds_seen, written, gaps, reading, kinds == HAN),
                sounds,
            ),
            (gap_cases(kinds, written, gaps, sounds, reading), part.gaps),
            (
                label_cases(
                    self.by_sound, characters_seen, sounds, part.gaps, writing, sounds > SILENT
                ),
                part.written,
            ),
        ]
        return [with_answers(cases, answers[at]) for (at, cases), answers in tasks]
