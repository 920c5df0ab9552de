"""The textbook tagger: argmax ∏ P(tag | previous tag) · P(word | tag), found by Viterbi."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import Floats
from corpus_app.text.syntax.examples import Example
from corpus_app.text.syntax.trees import TAGS

# It stands for the sentence's start and for its end.
_EDGE = len(TAGS)
_ADDED_COUNT = 0.1


class HiddenMarkovModel(NamedTuple):
    """Both tables hold logarithms."""

    ids: dict[str, int]
    transitions: Floats  # (tags + 1, tags + 1), from the previous tag
    emissions: Floats  # (words + 1, tags). The last row is for unknown words

    @classmethod
    def train(cls, examples: Sequence[Example]) -> Self:
        """By counting. A word of whose tag nothing is known is left out."""
        ids = {word: n for n, word in enumerate(dict.fromkeys(chain(*(e.words for e in examples))))}
        transitions = np.full((_EDGE + 1, _EDGE + 1), _ADDED_COUNT)
        emissions = np.zeros((len(ids) + 1, _EDGE))
        for example in examples:
            fits = example.fits - example.fits.min(axis=1, keepdims=True)
            shares = fits / np.maximum(fits.sum(axis=1, keepdims=True), 1)
            np.add.at(emissions, [ids[word] for word in example.words], shares)
            states = np.pad(shares, ((1, 1), (0, 1)))
            states[[0, -1], _EDGE] = 1
            transitions += states[:-1].T @ states[1:]
        # An unknown word behaves like those that were seen only once.
        totals = emissions.sum(axis=1)
        emissions[-1] = emissions[totals <= 1].sum(axis=0) + _ADDED_COUNT
        emissions[:-1] += _ADDED_COUNT * emissions[-1] / emissions[-1].sum()
        transitions /= transitions.sum(axis=1, keepdims=True)
        return cls(ids, np.log(transitions), np.log(emissions / emissions.sum(axis=0)))

    def tag(self, words: Sequence[str]) -> list[str]:
        """`words` are keys."""
        if not words:
            return []
        emissions = self.emissions[[self.ids.get(word, -1) for word in words]]
        best, previous = self.transitions[_EDGE, :_EDGE] + emissions[0], []
        for emission in emissions[1:]:
            scores = best[:, None] + self.transitions[:_EDGE, :_EDGE]
            previous.append(scores.argmax(axis=0))
            best = scores.max(axis=0) + emission
        path = [int((best + self.transitions[:_EDGE, _EDGE]).argmax())]
        for choices in reversed(previous):
            path.append(int(choices[path[-1]]))
        return [TAGS[tag] for tag in reversed(path)]
