"""Every word of a corpus in flat arrays, so that a query scans them all in milliseconds."""

import hashlib
import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from string import ascii_letters
from typing import Any, NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import MISSING, Flags, Ints, bounds_of, concatenated, rows_of
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import Profile, Profiles
from corpus_app.text.pairs import Group, Pair, groups
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.search import fold
from corpus_app.text.syntax.trees import TAG_IDS
from corpus_app.text.units import is_punctuation, is_syllable, unit_count, units

# As in `Tokens`. Packed, since Python's numbers would take ten times the memory.
_TOKEN = struct.Struct("<ih?")
_WIDE_LETTERS = {ord(letter) + ord("ａ") - ord("a"): letter for letter in ascii_letters}


class WordType(NamedTuple):
    """All the uses of a word that are written, read and tagged alike."""

    written: str
    han: str
    reading: str
    counts: tuple[int, ...]  # of the reading's syllables, for each unit
    tag: str


class Row(NamedTuple):
    """What is known of a pair besides its words. In an index, each field is an array."""

    pair: Any
    version: Any
    position: Any
    document: Any
    is_reviewed: Any


class IndexedPair(NamedTuple):
    row: Row
    work: Pair
    # By side. The words cover all its units.
    words: Sequence[Sequence[WordType]]
    columns: Mapping[str, str] | None = None


class Types(NamedTuple):
    tag: Ints  # or MISSING
    is_mark: Flags
    size: Ints  # in units
    # The same for all spellings of a word.
    entry: Ints
    # Its first three characters, as a number that sorts as they do.
    rank: Ints


class Units(NamedTuple):
    """The keys of the units of all the types, end to end."""

    character: Ints
    toneless: Ints
    syllable: Ints


class Tokens(NamedTuple):
    type: Ints
    # Which of its pair's connected sets of links its phrase is in, or MISSING.
    group: Ints
    # Whether one of those links crosses another link.
    is_crossing: Flags


@dataclass
class SideIndex:
    written: list[str]
    readings: list[str]
    types: Types
    units: Units
    tokens: Tokens
    lengths: Ints  # of each pair's sentence, in words

    @cached_property
    def bounds(self) -> Ints:
        return bounds_of(self.lengths).astype(np.int32)

    @cached_property
    def rows(self) -> Ints:
        """For each token, the row of its pair."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @cached_property
    def unit_bounds(self) -> Ints:
        return bounds_of(self.types.size)

    def words(self, start: int, end: int) -> list[str]:
        return [self.written[n] for n in self.tokens.type[start:end].tolist()]

    def replacing(self, is_kept: Flags, new: "SideIndex") -> "SideIndex":
        kept = self.tokens if is_kept.all() else rows_of(self.tokens, is_kept[self.rows])
        added = new.tokens._replace(type=new.tokens.type + len(self.written))
        return SideIndex(
            *(self.written + new.written, self.readings + new.readings),
            *(concatenated([self.types, new.types]), concatenated([self.units, new.units])),
            concatenated([kept, added]),
            np.concatenate([self.lengths[is_kept], new.lengths]),
        )


@dataclass
class WordIndex(Storable):
    rows: Row
    group_counts: Ints
    sides: tuple[SideIndex, ...]
    # A key for each name and value in the pairs' other columns, and the row that it is in.
    cells: Ints
    cell_rows: Ints

    @classmethod
    def of(cls, pairs: Iterable[IndexedPair], profiles: Profiles) -> Self:
        rows: list[Row] = []
        group_counts, sides = [], [_SideBuilder(profile) for profile in profiles]
        cells, cell_rows = array("q"), array("q")
        for row, work, words, columns in pairs:
            cells.extend(map(_cell_key, (columns or {}).items()))
            cell_rows.extend([len(rows)] * len(columns or ()))
            rows.append(row)
            found = groups(work.links)
            group_counts.append(len(found))
            is_crossing = _are_crossing(found)
            for side, builder in enumerate(sides):
                owners = {position: n for n, group in enumerate(found) for position in group[side]}
                builder.add(
                    words[side], _groups_of(words[side], work[:2][side], owners), is_crossing
                )
        return cls(
            Row(*_columns(rows, len(Row._fields))),
            np.array(group_counts, np.int16),
            tuple(builder.built() for builder in sides),
            *map(np.array, (cells, cell_rows)),
        )

    def with_cell(self, column: str, value: str) -> Flags:
        """Whether each pair has this value in that one of its other columns."""
        rows = self.cell_rows[self.cells == _cell_key((column, value))]
        return np.bincount(rows, minlength=len(self.group_counts)) > 0

    def replacing(self, is_kept: Flags, new: "WordIndex") -> "WordIndex":
        """The kept pairs, and then the new ones."""
        stays, moved = is_kept[self.cell_rows], bounds_of(is_kept.astype(np.int64))
        return WordIndex(
            concatenated([rows_of(self.rows, is_kept), new.rows]),
            np.concatenate([self.group_counts[is_kept], new.group_counts]),
            tuple(a.replacing(is_kept, b) for a, b in zip(self.sides, new.sides, strict=True)),
            np.concatenate([self.cells[stays], new.cells]),
            np.concatenate([moved[self.cell_rows[stays]], moved[-1] + new.cell_rows]),
        )


def narrowed(unit: str) -> str:
    """Full-width letters, as a Chinese input method types them, count as the usual ones."""
    return unit.translate(_WIDE_LETTERS)


@lru_cache(maxsize=1 << 16)
def unit_keys(unit: str, profile: Profile) -> tuple[int, int, int]:
    """As in `Units`. Only a syllable has the last two."""
    unit = narrowed(unit)
    key = _hash(fold(unit, profile))
    return (key, key, _hash(profile.unit_key(unit))) if is_syllable(unit) else (key, 0, 0)


class _SideBuilder:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._ids: dict[WordType, int] = {}
        self._lengths: list[int] = []
        self._tokens = bytearray()

    def add(self, words: Sequence[WordType], owners: Iterable[int], crossing: list[bool]) -> None:
        self._lengths.append(len(words))
        for word, group in zip(words, owners, strict=True):
            number = self._ids.setdefault(word, len(self._ids))
            self._tokens += _TOKEN.pack(number, group, group != MISSING and crossing[group])

    def built(self) -> SideIndex:
        types, keys = [], []
        for word in self._ids:
            own = list(self._keys(word))
            keys += own
            folded = fold(word.han, self._profile)
            rank = sum(ord(c) << 21 * (2 - n) for n, c in enumerate(folded.strip()[:3]))
            entry = _hash(str([syllable if han == loose else han for han, loose, syllable in own]))
            tag = TAG_IDS.get(word.tag, MISSING)
            types.append((tag, is_punctuation(word.written), len(own), entry, rank))
        tag, is_mark, size, entry, rank = _columns(types, len(Types._fields))
        tokens = np.frombuffer(self._tokens, "<i4,<i2,?")
        return SideIndex(
            *([word.written for word in self._ids], [word.reading for word in self._ids]),
            Types(tag.astype(np.int8), is_mark > 0, size.astype(np.int16), entry, rank),
            Units(*_columns(keys, len(Units._fields))),
            Tokens(*(tokens[name].copy() for name in ("f0", "f1", "f2"))),
            np.array(self._lengths, np.int32),
        )

    def _keys(self, word: WordType) -> Iterator[tuple[int, int, int]]:
        """A character gets its sound from the reading, and a syllable its character from `han`."""
        written, characters = units(word.written) or [word.written], units(word.han)
        syllables = [word.reading[start:end] for start, end in syllable_spans(word.reading)]
        starts = list(accumulate(word.counts, initial=0))
        for n, unit in enumerate(written):
            spoken = syllables[starts[n] : starts[n + 1]] if n < len(word.counts) else []
            sound = spoken[0] if len(spoken) == 1 and not is_syllable(unit) else unit
            character = characters[n] if len(characters) == len(written) else unit
            yield unit_keys(character, self._profile)[0], *unit_keys(sound, self._profile)[1:]


def _groups_of(
    words: Sequence[WordType], phrases: Phrases, owners: dict[int, int]
) -> Iterator[int]:
    """A word that runs over a phrase boundary goes with its first linked phrase."""
    by_unit = [
        owners.get(n, MISSING) for n, own in enumerate(phrases) for _ in range(unit_count(own))
    ]
    start = 0
    for word in words:
        end = start + len(word.counts)
        yield next((group for group in by_unit[start:end] if group != MISSING), MISSING)
        start = end


def _are_crossing(found: Sequence[Group]) -> list[bool]:
    """Whether each group, given in the source's order, changes places with another."""
    firsts = [group.target[0] for group in found]
    if firsts == sorted(firsts):
        return [False] * len(found)
    highest, lowest = accumulate(firsts, max), list(accumulate(firsts[::-1], min))[::-1]
    return [not high == own == low for high, own, low in zip(highest, firsts, lowest, strict=True)]


def _columns(rows: Sequence[Sequence[int]], width: int) -> Ints:
    return np.array(rows, np.int64).reshape(-1, width).T.copy()


def _cell_key(cell: tuple[str, str]) -> int:
    return _hash("\t".join(cell))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
