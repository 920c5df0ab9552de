"""Lines of text as flat arrays of symbols: characters, syllables and a few classes of the rest."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Ints
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import is_han, is_punctuation, unit_spans

# The kinds of unit. All but the last two also serve as symbols, and begin every vocabulary.
EDGE, STOP, QUESTION, PAUSE, NUMBER, OTHER, SILENT, HAN, SYLLABLE = range(9)
CLASSES = ("<edge>", "<stop>", "<question>", "<pause>", "<number>", "<other>", "<silent>")
# What stands before a unit. In a reading it is one of the first three.
SPACE, HYPHEN, NEUTRAL, TOUCHING = range(4)
JOINERS = (" ", "-", "--")

_KIND_OF_MARK = {**dict.fromkeys("。.!！", STOP), **dict.fromkeys("?？", QUESTION)}


class SymbolTable(dict[str, int]):
    """Names to symbols. It gives a name that it lacks the next number."""

    def __init__(self) -> None:
        super().__init__({name: symbol for symbol, name in enumerate(CLASSES)})

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]


class Lines(NamedTuple):
    """The units of some lines, end to end, with an EDGE before each line and after the last."""

    units: list[str]
    between: list[str]  # the spaces and hyphens before each unit, as written
    kinds: Ints
    symbols: Ints
    gaps: Ints

    @classmethod
    def of(cls, lines: Iterable[str], symbol_of: Callable[[str], int]) -> "Lines":
        units, between = [""], [""]
        for line in lines:
            done = 0
            for start, end in unit_spans(line):
                between.append(line[done:start])
                units.append(line[start:end])
                done = end
            between.append(line[done:])
            units.append("")
        symbols = {unit: symbol_of(name_of(unit)) for unit in dict.fromkeys(units)}
        return cls(
            units,
            between,
            _array(map(kind_of, units)),
            _array(map(symbols.__getitem__, units)),
            _array(map(gap_of, between)),
        )

    def bounds(self) -> Sequence[int]:
        """The places of the edges."""
        return np.flatnonzero(self.kinds == EDGE).tolist()


@lru_cache(maxsize=1 << 16)
def kind_of(unit: str) -> int:
    if not unit:
        return EDGE
    if is_han(unit):
        return HAN
    if is_punctuation(unit):
        return _KIND_OF_MARK.get(unit, PAUSE)
    return SYLLABLE if parse(unit) else NUMBER if unit[0].isdigit() else OTHER


@lru_cache(maxsize=1 << 16)
def name_of(unit: str) -> str:
    """A unit's name in the vocabulary, which is the same for every spelling of a syllable."""
    if syllable := parse(unit):
        return syllable.key
    return unit if kind_of(unit) == HAN else CLASSES[kind_of(unit)]


@lru_cache(maxsize=1 << 8)
def gap_of(between: str) -> int:
    if not between:
        return TOUCHING
    if between.endswith("--"):
        return NEUTRAL
    return SPACE if any(map(str.isspace, between)) else HYPHEN


def _array(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, np.int64)
