"""What spelling tells about words in an alphabet: their stems, and which ones look alike."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from corpus_app.learning.arrays import Floats

# Cutting words short pools the forms of one word, in any language that inflects at the end.
_STEM_LETTERS = 4
# Unrelated words often share this much of their letters.
_BY_CHANCE = 0.45


def stem(key: str) -> str:
    return key[:_STEM_LETTERS] if key.isalpha() else key


@lru_cache(maxsize=1 << 16)
def in_latin(unit: str) -> str:
    """Without accents and case, and in one alphabet: `Европа` gives `evropa`."""
    return anyascii(unit).lower()


def likeness(source: Sequence[str], target: Sequence[str]) -> Floats:
    """How alike the words of two sentences look, from 0 to 1: (source words, target words)."""
    words = [list(map(in_latin, side)) for side in (source, target)]
    shared = cdist(words[0], words[1], scorer=Indel.normalized_similarity)
    # Two letters in common mean nothing, and five count in full.
    by_length = [((np.array(list(map(len, side))) - 2) / 3).clip(0, 1) for side in words]
    beyond_chance = np.maximum(shared - _BY_CHANCE, 0) / (1 - _BY_CHANCE)
    return np.asarray(beyond_chance * np.minimum.outer(*by_length), np.float32)
