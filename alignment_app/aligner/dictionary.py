"""The phrases that reviewed pairs link, as evidence for the next pair."""

from collections.abc import Sequence

import numpy as np

from alignment_app.aligner.table import Flags, Ints, Table, codes_of
from corpus_app.text.arrays import Arrays, pack_json, unpack_json
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, plain

# Terms from outside the corpus, as (source, target).
Glossary = Sequence[tuple[str, str]]

_SEVERAL = -1


class Dictionary:
    """Each entry holds its witness: the number, from 1, of the one pair that links it.

    That lets a reviewed pair be judged without the entries that only it supports.
    """

    def __init__(self, phrases: list[str], witnesses: Table) -> None:
        self._ids = {phrase: n for n, phrase in enumerate(phrases)}
        self._witnesses = witnesses

    @classmethod
    def of(cls, reviewed: Sequence[Pair], glossary: Glossary = ()) -> "Dictionary":
        ids: dict[str, int] = {}
        witnesses: dict[tuple[int, int], int] = {}
        for number, pair in enumerate(reviewed, 1):
            source = [ids.setdefault(plain(phrase), len(ids)) for phrase in pair.source]
            target = [ids.setdefault(plain(phrase), len(ids)) for phrase in pair.target]
            for entry in {(source[s], target[t]) for s, t in pair.links}:
                witnesses[entry] = _SEVERAL if entry in witnesses else number
        for term in glossary:
            first, second = (ids.setdefault(plain(phrase), len(ids)) for phrase in term)
            witnesses[first, second] = _SEVERAL
        codes = codes_of(*np.array(list(witnesses), np.int64).reshape(-1, 2).T)
        order = codes.argsort()
        values = np.array(list(witnesses.values()), np.float32)
        return cls(list(ids), Table(codes[order], values[order]))

    def ids(self, phrases: Phrases) -> Ints:
        unknown = len(self._ids)
        return np.array([self._ids.get(plain(phrase), unknown) for phrase in phrases], np.int64)

    def translates(self, source: Ints, target: Ints, left_out: Ints | None) -> Flags:
        """Which of the phrase ids (S, B) and (T, B) are entries: (S, T, B).

        `left_out` (B,) gives the reviewed pair, by position, whose word does not count.
        """
        witnesses = self._witnesses.get(source[:, None], target[None])
        found: Flags = witnesses != 0
        if left_out is not None:
            found &= witnesses != left_out + 1
        return found

    def to_arrays(self) -> Arrays:
        return {
            "phrases": pack_json(list(self._ids)),
            "phrase_codes": self._witnesses.codes,
            "phrase_witnesses": self._witnesses.values,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Dictionary":
        witnesses = Table(arrays["phrase_codes"], arrays["phrase_witnesses"])
        return cls(unpack_json(arrays["phrases"]), witnesses)
