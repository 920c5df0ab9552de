"""Text as integer ids, in padded batches of sentences of about one length.

Shapes, here and in the modules that use batches: B pairs, I source and J target units,
S source and T target phrases. B comes last, so that each numpy step runs over a long row.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.spelling import likeness, stem
from corpus_app.learning.arrays import Flags, Ints, bounds_of, ranges
from corpus_app.text.languages import PLAIN, Profile, common_profile, profile_of
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation, units

# The HMM's time grows with the cube of a sentence's length, so longer ones are left to LCS.
MAX_UNITS = 400
# The likeness of a unit to itself.
ALIKE = 255
# Small enough for a batch's arrays to stay in the processor's cache.
_CELLS_PER_BATCH = 1 << 16
# Long pairs still go a few at a time, which the HMM does three times as fast as one by one.
_FEWEST_PER_BATCH = 8
# Most phrases, which need no tokenizer.
_ONLY_HAN = re.compile("[\u4e00-\u9fff，。？！]+")
# Romanized text ends its sentences with a full stop where Han text has a circle.
_SAME_MARK = {"。": ".", "、": ","}


@lru_cache(maxsize=1 << 17)
def phrase_units(phrase: str) -> tuple[str, ...]:
    """A phrase without units, such as `--`, counts as one."""
    return tuple(phrase if _ONLY_HAN.fullmatch(phrase) else units(phrase) or [phrase])


def aligning_cost(source: Phrases, target: Phrases) -> int:
    """The pairs of units that are compared. LCS on a longer sentence takes about as long."""
    first, second = (sum(map(len, map(phrase_units, side))) for side in (source, target))
    return min(first, MAX_UNITS) * min(second, MAX_UNITS)


def unit_keys(found: Iterable[str], profile: Profile) -> list[str]:
    return [_SAME_MARK.get(key, key) for key in map(profile.unit_key, found)]


def _lexicon_keys(found: Iterable[str], profile: Profile) -> list[str]:
    """The syllables of Sinitic languages have no endings to cut off."""
    keys = unit_keys(found, profile)
    return list(map(stem, keys)) if profile is PLAIN else keys


class BatchSide(NamedTuple):
    """One language of a batch. Padding holds valid but meaningless ids."""

    units: Ints  # (I, B) ids, of the keys that the unit's own language gives
    present: Flags  # (I, B) false in the padding
    is_mark: Flags  # (I, B) whether the unit is punctuation
    phrase_of: Ints  # (I, B) the position of the unit's phrase
    phrases: Ints  # (S, B) indices into `EncodedPairs.phrases`


class PairBatch(NamedTuple):
    pairs: Ints  # (B,) indices of the pairs
    source: BatchSide
    target: BatchSide
    likeness: Ints  # (I, J, B) of the spellings, in bytes to save memory: 0 to ALIKE


class EncodedPairs:
    """Pairs as flat arrays. Sentence 2n is the source of pair n, and 2n + 1 its target.

    `ids` numbers the unit keys. Other keys share the next id, or with `add` each gets a new one.
    """

    def __init__(
        self,
        pairs: Sequence[Pair],
        languages: Sequence[str],
        ids: dict[str, int],
        *,
        add: bool = False,
    ) -> None:
        sentences = [side for pair in pairs for side in (pair.source, pair.target)]
        self.phrases, self._phrase_ids = _numbered(list(chain.from_iterable(sentences)))
        by_phrase = list(map(phrase_units, self.phrases))
        distinct, indices = _numbered(list(chain.from_iterable(by_phrase)))
        first, second = map(profile_of, languages)
        keys = _lexicon_keys(distinct, first), _lexicon_keys(distinct, second)
        self._words = np.array(distinct, object) if first is second is PLAIN else None
        self.ids = ids = _ids(chain(ids, *keys)) if add else ids
        self._ids = np.array([[ids.get(key, len(ids)) for key in side] for side in keys], np.int64)
        self._spellings = _numbered(unit_keys(distinct, common_profile((first, second))))[1]
        self._is_mark = np.array(list(map(is_punctuation, keys[0])), bool)

        bounds = bounds_of(list(map(len, by_phrase)))
        sizes = np.diff(bounds)[self._phrase_ids]
        self._units = indices[ranges(bounds[self._phrase_ids], sizes)]
        self._phrase_of = np.repeat(np.arange(len(sizes)), sizes)
        self._first_phrase = bounds_of(list(map(len, sentences)))
        self._first_unit = bounds_of(sizes)[self._first_phrase]
        self._lengths = np.diff(self._first_unit).reshape(-1, 2)

    def alignable(self) -> Ints:
        """The indices of the pairs that have two sides, neither of them too long."""
        return np.flatnonzero(((self._lengths > 0) & (self._lengths <= MAX_UNITS)).all(axis=1))

    def without_repeats(self, pairs: Ints) -> Ints:
        """Of the indices `pairs`, one for each set with the same units, however they are spaced."""
        starts = self._first_unit.tolist()
        found, (source, target) = {}, self._ids.astype(np.int32)[:, self._units]
        for pair in pairs.tolist():
            start, middle, end = starts[2 * pair : 2 * pair + 3]
            found[source[start:middle].tobytes(), target[middle:end].tobytes()] = pair
        return np.array(list(found.values()), np.int64)

    def batches(self, pairs: Ints) -> Iterator[PairBatch]:
        """The pairs with these indices, longest first."""
        pairs = pairs[self._lengths[pairs].max(axis=1).argsort(kind="stable")]
        cells = self._lengths[pairs].max(axis=1) ** 2
        end = len(pairs)
        while end:
            longest = int(cells[end - 1])
            alike = end - int(np.searchsorted(cells, longest // 2))
            start = max(0, end - max(min(alike, _FEWEST_PER_BATCH), _CELLS_PER_BATCH // longest))
            chosen = pairs[start:end]
            sides = self._side(chosen, 0), self._side(chosen, 1)
            yield PairBatch(chosen, *sides, self._likeness(chosen))
            end = start

    def _likeness(self, pairs: Ints) -> Ints:
        source, target = (self._units[_padded(self._first_unit, 2 * pairs + n)[0]] for n in (0, 1))
        found = (self._spellings[source][:, None] == self._spellings[target]) * np.uint8(ALIKE)
        if self._words is not None:
            for column, (height, width) in enumerate(self._lengths[pairs].tolist()):
                words = self._words[source[:height, column]], self._words[target[:width, column]]
                own = found[:height, :width, column]
                own[...] = np.maximum(own, ALIKE * likeness(*map(list, words)))
        return np.asarray(found)

    def _side(self, pairs: Ints, side: int) -> BatchSide:
        sentences = 2 * pairs + side
        units, present = _padded(self._first_unit, sentences)
        phrases, _ = _padded(self._first_phrase, sentences)
        return BatchSide(
            self._ids[side][self._units[units]],
            present,
            self._is_mark[self._units[units]],
            self._phrase_of[units] - self._first_phrase[sentences],
            self._phrase_ids[phrases],
        )


def _ids(items: Iterable[str]) -> dict[str, int]:
    return {item: n for n, item in enumerate(dict.fromkeys(items))}


def _numbered(items: list[str]) -> tuple[list[str], Ints]:
    """The distinct items, and each item's index among them."""
    places = _ids(items)
    return list(places), np.fromiter(map(places.__getitem__, items), np.int64, len(items))


def _padded(starts: Ints, sentences: Ints) -> tuple[Ints, Flags]:
    """The flat indices (longest, B) in `sentences` (B,), padded with the last; which are real."""
    first, end = starts[sentences], starts[sentences + 1]
    indices = first + np.arange((end - first).max())[:, None]
    return np.minimum(indices, end - 1), indices < end
