"""The phrases that reviewed pairs link, as evidence for the next pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Ints, paired
from corpus_app.learning.glossary import Glossary
from corpus_app.learning.lookup import SparseMatrix
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, plain

_SEVERAL = -1


class KnownLinks(NamedTuple):
    ids: dict[str, int]  # by phrase
    # By source and target id: the number, from 1, of the one pair that links them, or _SEVERAL.
    # That lets a reviewed pair be judged without the links that only it supports.
    support: SparseMatrix

    @classmethod
    def train(cls, reviewed: Sequence[Pair], glossary: Glossary = ()) -> "KnownLinks":
        ids: dict[str, int] = {}
        support: dict[tuple[int, int], int] = {}
        for number, pair in enumerate(reviewed, 1):
            source, target = ([ids.setdefault(plain(p), len(ids)) for p in s] for s in pair[:2])
            for entry in {(source[s], target[t]) for s, t in pair.links}:
                support[entry] = _SEVERAL if entry in support else number
        for term in glossary:
            first, second = (ids.setdefault(plain(phrase), len(ids)) for phrase in term)
            support[first, second] = _SEVERAL
        keys = paired(*np.array(list(support), np.int64).reshape(-1, 2).T)
        order, values = keys.argsort(), np.array(list(support.values()), np.float32)
        return cls(ids, SparseMatrix(keys[order], values[order]))

    def encode(self, phrases: Phrases) -> Ints:
        return np.array([self.ids.get(plain(p), len(self.ids)) for p in phrases], np.int64)

    def are_linked(self, source: Ints, target: Ints, left_out: Ints | None) -> Flags:
        """Which of the phrase ids (S, B) and (T, B) are known to be linked: (S, T, B).

        `left_out` (B,) gives the index of the reviewed pair whose links do not count.
        """
        support = self.support.get(source[:, None], target[None])
        return np.asarray((support != 0) & (left_out is None or support != left_out + 1))
