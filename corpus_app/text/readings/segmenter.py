"""Words in Han text that has no reading, in any language, from word lists and the text itself.

A span is likely to be a word if its neighbours are hard to guess and its own characters are easy:
the variation of branching entropy (Magistry and Sagot, 2012). A listed word gets a bonus.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, ahead, factorize, find, hash_spans
from corpus_app.learning.maxent import MaxEnt
from corpus_app.learning.storage import Storable
from corpus_app.text.phrases import running_text
from corpus_app.text.readings.lattice import span_keys, span_probabilities
from corpus_app.text.readings.starter import starter_words
from corpus_app.text.readings.symbols import HAN, HYPHEN, NEUTRAL, NUMBER, SPACE, Lines
from corpus_app.text.readings.word_ends import learn_word_ends, word_ends

_LONGEST_WORD = 4
# Scores are log odds against leaving a span's characters apart.
_LISTED = 6.0
_ANY_WORD = 2.0
_ACROSS_SPACE = -3.0
_AUTONOMY_WEIGHT = 0.4


@dataclass
class Segmenter(Storable):
    keys: Ints  # sorted: the spans of two or more characters that may be words
    scores: Floats
    # One, if it has seen a treebank.
    refinements: tuple[MaxEnt, ...] = ()

    @classmethod
    def train(
        cls,
        texts: Iterable[str] = (),
        word_list: Iterable[str] = (),
        cut_sentences: Sequence[Sequence[str]] = (),
    ) -> Self:
        """The starter list is always used, since Han languages share many of its words."""
        words = [word for word, _ in starter_words()] + list(word_list)
        words = [word for word in dict.fromkeys(words) if 1 < len(word) <= _LONGEST_WORD]
        sizes = np.array([len(word) for word in words])
        characters = np.array([*map(ord, "".join(words))])
        listed = hash_spans(characters, sizes.cumsum() - sizes, sizes.cumsum())
        found, scores = _autonomy(_lines(dict.fromkeys(texts)).symbols)
        keys, rows = factorize(np.concatenate([listed, found]))
        # Many of the longer listed words are phrases, so they get less.
        scores = np.concatenate([_LISTED - 2 * (sizes - 2), _AUTONOMY_WEIGHT * scores])
        plain = cls(keys, (_ANY_WORD + np.bincount(rows, scores)).astype(np.float32))
        if not cut_sentences:
            return plain
        lines = _lines(map(running_text, cut_sentences))
        refinement = learn_word_ends(lines, plain._ends(lines), cut_sentences)
        return replace(plain, refinements=(refinement,))

    def segment(self, texts: Iterable[str]) -> list[list[tuple[int, int]]]:
        """For each line, its words as spans of `units(line)`. Punctuation is in none of them."""
        lines = _lines(texts)
        guesses = self._ends(lines)
        ends_word = guesses > 0.5
        for refinement in self.refinements:
            is_open = (lines.symbols > 0) & ahead((lines.symbols > 0) & (lines.gaps != SPACE), 1)
            ends_word = np.where(is_open, word_ends(refinement, lines, guesses), ends_word)
        is_spoken = lines.kinds >= NUMBER
        is_hyphened = np.isin(lines.gaps, (HYPHEN, NEUTRAL)) & is_spoken & ahead(is_spoken, -1)
        found: list[list[tuple[int, int]]] = []
        first = 0
        for start, end in pairwise(np.flatnonzero(ahead(ends_word, -1) & ~is_hyphened).tolist()):
            if not lines.units[start]:
                found.append([])
                first = start + 1
            elif is_spoken[start]:
                found[-1].append((start - first, end - first))
        return found

    def _ends(self, lines: Lines) -> Floats:
        """The probability that a word ends with each unit."""
        keys = span_keys(lines.symbols, _LONGEST_WORD)
        rows = find(self.keys, keys.ravel()).reshape(keys.shape)
        scores = np.where(rows < 0, -np.inf, self.scores[rows]).astype(float)
        scores[:, 0] = 0
        for back in range(1, _LONGEST_WORD):
            scores[:, back:] += _ACROSS_SPACE * ahead(lines.gaps == SPACE, 1 - back)[:, None]
        return np.asarray(span_probabilities(np.exp(scores)).sum(axis=1))


def _lines(texts: Iterable[str]) -> Lines:
    """A character's symbol is its code point, and every other unit's is 0."""
    lines = Lines.of(texts, lambda name: ord(name[0]))
    return lines._replace(symbols=lines.symbols * (lines.kinds == HAN))


def _autonomy(symbols: Ints) -> tuple[Ints, Floats]:
    """The keys of the spans that recur, and how much more each is like a word than its parts."""
    count = len(symbols)
    # Each mark counts as a new neighbour, since it tells nothing of what the span is part of.
    symbols = np.where(symbols > 0, symbols, -1 - np.arange(count))
    keys = span_keys(symbols, _LONGEST_WORD + 1)
    ids = [factorize(column)[1] for column in keys.T]
    counts = [np.bincount(column)[column] for column in ids]

    def entropy(size: int, longer_counts: Ints) -> Floats:
        own = ids[size - 1]
        surprise = np.log(counts[size - 1] / longer_counts)
        return np.bincount(own, surprise)[own] / counts[size - 1]

    found, scores, singles = [], [], np.zeros(count)
    left: Floats = np.zeros(count)
    right = left
    for size in range(1, _LONGEST_WORD + 1):
        new_left, new_right = entropy(size, counts[size]), entropy(size, ahead(counts[size], 1))
        variation = new_left - left + new_right - ahead(right, -1)
        left, right = new_left, new_right
        _, places = np.unique(ids[size - 1], return_index=True)
        places = places[counts[size - 1][places] > 1]
        autonomy = variation - variation[places].sum() / max(len(places), 1)
        if size == 1:
            singles = autonomy
            continue
        parts = sum(singles[places - back] for back in range(size))
        found.append(keys[places, size - 1])
        scores.append(size * autonomy[places] - parts)
    return np.concatenate(found), np.concatenate(scores)
