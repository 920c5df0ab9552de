"""The default tagger. One model serves both languages, so that each gains from the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_app.learning.arrays import Floats, bounds_of
from corpus_app.text.syntax.crf import Chain
from corpus_app.text.syntax.examples import Example, Origin
from corpus_app.text.syntax.features import Vocabulary, features_of

_WEIGHTS = {Origin.TREEBANK: 1.0, Origin.CORPUS: 2.0, Origin.PROJECTED: 0.7}


@dataclass
class Tagger:
    chain: Chain
    vocabularies: tuple[Vocabulary, ...]  # by side

    @classmethod
    def train(cls, examples: Sequence[Example], vocabularies: tuple[Vocabulary, ...]) -> Self:
        examples = sorted(examples, key=lambda example: example.side)
        features = [
            features_of(
                [example.words for example in own],
                vocabulary,
                side,
                np.array([example.origin != Origin.TREEBANK for example in own], np.int64),
            )
            for side, vocabulary in enumerate(vocabularies)
            for own in [[example for example in examples if example.side == side]]
        ]
        chain = Chain.train(
            np.concatenate(features),
            bounds_of([len(example.words) for example in examples]),
            np.concatenate([example.fits for example in examples]),
            np.array([_WEIGHTS[example.origin] for example in examples]),
        )
        return cls(chain, vocabularies)

    def probabilities(self, side: int, sentences: Sequence[Sequence[str]], fits: Floats) -> Floats:
        """(words, tags), for the words of all the sentences, as keys. `fits` is what is known."""
        is_own = np.ones(len(sentences), np.int64)
        features = features_of(sentences, self.vocabularies[side], side, is_own)
        return self.chain.probabilities(features, bounds_of(list(map(len, sentences))), fits)
