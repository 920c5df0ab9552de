"""The spacer of one corpus: it learns from spaced text and cuts new text into phrases."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, is_romanized, split_at_punctuation, split_at_spaces
from corpus_app.text.units import units


class Example(NamedTuple):
    """One sentence pair of the corpus, as training input.

    A side `is_spaced` when its author or an annotator chose the phrases. Any other side, raw or
    spaced automatically, is read as running text: how it is cut into phrases makes no difference.
    """

    source: Phrases
    target: Phrases
    source_is_spaced: bool
    target_is_spaced: bool


class Spacer:
    def __init__(self, phrase_length: int) -> None:
        self._phrase_length = phrase_length

    @classmethod
    def train(
        cls,
        examples: Sequence[Example],
        seed: Sequence[Pair] = (),
        lexicon: tuple[Iterable[str], Iterable[str]] = ((), ()),
    ) -> "Spacer":
        """Learn from a corpus, the spaced `seed` pairs, and known phrases of each side."""
        phrases = [p for e in examples if e.source_is_spaced for p in e.source]
        phrases += [p for pair in seed for p in pair.source] + list(lexicon[0])
        return cls(max(2, round(sum(len(units(p)) for p in phrases) / (len(phrases) or 1))))

    def space(
        self, texts: Sequence[str], side: int, others: Sequence[str] | None = None
    ) -> list[list[str]]:
        """The phrases of each tidy text. `side` is 0 for the source and 1 for the target."""
        return [[p for s in split_at_punctuation(text) for p in self._cut(s)] for text in texts]

    def _cut(self, stretch: str) -> list[str]:
        size = self._phrase_length
        if is_romanized(stretch):
            words = stretch.split()
            return [" ".join(words[i : i + size]) for i in range(0, len(words), size)]
        return [
            run[i : i + size] if run.isalpha() else run
            for run in split_at_spaces(stretch)
            for i in range(0, len(run) if run.isalpha() else 1, size)
        ]

    def to_arrays(self) -> Arrays:
        return {"phrase_length": np.array([self._phrase_length])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Spacer":
        return cls(int(arrays["phrase_length"][0]))
