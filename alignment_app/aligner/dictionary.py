"""What reviewed pairs do with each phrase, as evidence for the next pair."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, bounds_of, factorize, find, paired
from corpus_app.learning.glossary import Glossary
from corpus_app.learning.lookup import SparseMatrix, sum_by_key
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import plain


class KnownLinks(NamedTuple):
    hashes: Ints  # (phrases,) sorted. A phrase's id is its index here
    counts: SparseMatrix  # by source and target id: how often the two are linked
    uses: Floats  # (2, 5, phrases + 1) by side, from `_uses`

    @classmethod
    def train(cls, reviewed: Sequence[Pair], glossary: Glossary = ()) -> "KnownLinks":
        pairs = [*reviewed, *(Pair([source], [target], [(0, 0)]) for source, target in glossary)]
        texts = [pair.source for pair in pairs], [pair.target for pair in pairs]
        hashes, ids = factorize(phrase_hashes(chain(*texts[0], *texts[1])))
        phrases = np.split(ids.astype(np.int64), [sum(map(len, texts[0]))])
        links = np.array([link for pair in pairs for link in pair.links], np.int64).reshape(-1, 2)
        ends = []
        for side, sentences in enumerate(texts):
            starts = bounds_of(list(map(len, sentences)))[:-1]
            ends.append(links[:, side] + starts.repeat([len(pair.links) for pair in pairs]))
        entries = paired(phrases[0][ends[0]], phrases[1][ends[1]])
        counts = SparseMatrix(*sum_by_key([(entries, np.ones(len(entries), np.float32))]))
        uses = [
            _uses(phrases[side], ends[side], ends[1 - side], len(hashes) + 1) for side in (0, 1)
        ]
        return cls(hashes, counts, np.array(uses, np.float32))

    def encode(self, hashes: Ints) -> Ints:
        """The id (n,) of each of `hashes` (n,). Unseen phrases share the last."""
        return find(self.hashes, hashes) % (len(self.hashes) + 1)


def phrase_hashes(phrases: Iterable[str]) -> Ints:
    """A 32-bit number for each phrase. A rare collision only blurs a little evidence."""
    return np.fromiter(map(_hash, phrases), np.int64)


@lru_cache(maxsize=1 << 17)
def _hash(phrase: str) -> int:
    return zlib.crc32(plain(phrase).lower().encode())


def _uses(phrases: Ints, own: Ints, other: Ints, size: int) -> list[Ints]:
    """Counts (size,) by id: seen, with no link, with several, sharing one with the next phrase,
    and sharing one with the phrase before.

    `phrases` holds the ids of one side's whole text. `own` and `other` (links,) give the place of
    each link's ends in the text of each side.
    """
    partners = np.bincount(own, minlength=len(phrases))
    links = paired(other, own)
    with_next = np.unique(own[np.isin(links + 1, links)])
    places = slice(None), partners == 0, partners > 1, with_next, with_next + 1
    return [np.bincount(phrases[chosen], minlength=size) for chosen in places]
