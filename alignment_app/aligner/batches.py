"""Text as integer ids, in padded batches of sentences of about one length.

Shapes, here and in the modules that use batches: B pairs, I source and J target units,
S source and T target phrases. B comes last, so that each numpy step runs over a long row.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.lcs import phrase_keys
from alignment_app.aligner.table import Flags, Ints
from corpus_app.text.pairs import Pair
from corpus_app.text.units import is_punctuation

# The HMM's time grows with the cube of a sentence's length, so longer ones are left to LCS.
MAX_UNITS = 400
# Small enough for a batch's arrays to stay in the processor's cache.
_CELLS_PER_BATCH = 1 << 16


class Side(NamedTuple):
    """One language of a batch. Padding holds valid but meaningless ids."""

    units: Ints  # (I, B) unit ids
    present: Flags  # (I, B) false in the padding
    is_mark: Flags  # (I, B) whether the unit is punctuation
    phrase_of: Ints  # (I, B) the position of the unit's phrase
    phrases: Ints  # (S, B) indices into `Text.phrases`


class Batch(NamedTuple):
    pairs: Ints  # (B,) places in the text
    source: Side
    target: Side


class Text:
    """Pairs as flat arrays. Sentence 2n is the source of pair n, and 2n + 1 its target.

    Units take their ids from `known`. The others get the ids that follow, so that an unseen
    character still matches itself.
    """

    def __init__(self, pairs: Sequence[Pair], known: Mapping[str, int]) -> None:
        sentences = [side for pair in pairs for side in (pair.source, pair.target)]
        self.phrases, self._phrase_ids = _numbered(list(chain.from_iterable(sentences)))
        keys = list(map(phrase_keys, self.phrases))
        distinct, key_ids = _numbered(list(chain.from_iterable(keys)))
        self.new_units = [key for key in distinct if key not in known]
        new_ids = {key: n for n, key in enumerate(self.new_units, len(known))}
        ids = np.array([known[key] if key in known else new_ids[key] for key in distinct], np.int64)

        key_starts = _starts(keys)
        sizes = np.diff(key_starts)[self._phrase_ids]
        unit_starts = np.append(0, sizes.cumsum())
        places = np.repeat(key_starts[self._phrase_ids] - unit_starts[:-1], sizes)
        running = key_ids[places + np.arange(len(places))]
        self._units = ids[running]
        self._is_mark = np.array(list(map(is_punctuation, distinct)), bool)[running]
        self._phrase_of = np.repeat(np.arange(len(sizes)), sizes)
        self._first_phrase = _starts(sentences)
        self._first_unit = unit_starts[self._first_phrase]
        self._lengths = np.diff(self._first_unit).reshape(-1, 2)

    def alignable(self) -> Ints:
        """The pairs that have two sides, neither of them too long."""
        return np.flatnonzero(((self._lengths > 0) & (self._lengths <= MAX_UNITS)).all(axis=1))

    def without_repeats(self, pairs: Ints) -> Ints:
        """One of each set of pairs that have the same units, however they are spaced."""
        starts = self._first_unit.tolist()
        found = {}
        for pair in pairs.tolist():
            start, middle, end = starts[2 * pair : 2 * pair + 3]
            found[middle - start, self._units[start:end].tobytes()] = pair
        return np.array(list(found.values()), np.int64)

    def batches(self, pairs: Ints) -> Iterator[Batch]:
        pairs = pairs[self._lengths[pairs].max(axis=1).argsort(kind="stable")]
        cells = self._lengths[pairs].max(axis=1) ** 2
        end = len(pairs)
        while end:
            start = max(0, end - max(1, _CELLS_PER_BATCH // int(cells[end - 1])))
            chosen = pairs[start:end]
            yield Batch(chosen, self._side(2 * chosen), self._side(2 * chosen + 1))
            end = start

    def _side(self, sentences: Ints) -> Side:
        units, present = _padded(self._first_unit, sentences)
        phrases, _ = _padded(self._first_phrase, sentences)
        return Side(
            self._units[units],
            present,
            self._is_mark[units],
            self._phrase_of[units] - self._first_phrase[sentences],
            self._phrase_ids[phrases],
        )


def _numbered(items: list[str]) -> tuple[list[str], Ints]:
    """The distinct items, and each item's place among them."""
    places = {item: place for place, item in enumerate(dict.fromkeys(items))}
    return list(places), np.fromiter(map(places.__getitem__, items), np.int64, len(items))


def _starts(groups: Sequence[Sequence[str]]) -> Ints:
    """Where each group starts when they are laid end to end, and where the last one ends."""
    return np.append(0, np.fromiter(map(len, groups), np.int64, len(groups)).cumsum())


def _padded(starts: Ints, sentences: Ints) -> tuple[Ints, Flags]:
    """A column of flat indices for each sentence, padded with its last, and which are real."""
    first, end = starts[sentences], starts[sentences + 1]
    indices = first + np.arange((end - first).max())[:, None]
    return np.minimum(indices, end - 1), indices < end
