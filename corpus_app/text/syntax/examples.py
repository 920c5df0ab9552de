"""A sentence to learn from, of which all or only some of the analysis is known."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import MISSING, Floats
from corpus_app.text.characters import standard_character
from corpus_app.text.languages import plain_key
from corpus_app.text.syntax.trees import TAG_IDS, TAGS, Tree
from corpus_app.text.units import is_han


class Origin(IntEnum):
    TREEBANK = 0
    # People's analysis of the corpus's own text, whose conventions win over a treebank's.
    CORPUS = 1
    # Carried over from the translation.
    PROJECTED = 2


class Example(NamedTuple):
    side: int
    words: Sequence[str]  # keys
    # (words, tags): how well each tag fits what is known. A row of ones says nothing.
    fits: Floats
    origin: Origin
    # As in a `Tree`, with MISSING and "" for what is unknown.
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()

    @classmethod
    def of(cls, side: int, tree: Tree, origin: Origin) -> Self:
        """A word whose tag is empty is unknown."""
        words = list(map(word_key, tree.words))
        return cls(side, words, fits_of(tree.tags), origin, tree.heads, tree.relations)


def fits_of(tags: Sequence[str]) -> Floats:
    ids = np.array([TAG_IDS.get(tag, MISSING) for tag in tags])[:, None]
    return np.asarray((ids == np.arange(len(TAGS))) | (ids == MISSING), np.float32)


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    """The same for simplified and variant characters, and for any width or letter case."""
    key = "".join(plain_key(word).split())
    return "".join(standard_character(part) if is_han(part) else part for part in key) or word
