"""The probabilities of a pair's gaps, unit by unit, for whoever shows or ranks its spacing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats
from corpus_app.text.phrases import Phrases
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.gaps import Gaps
from corpus_app.text.spacing.symbols import Parts
from corpus_app.text.units import pieces

# Mistakes come together, as when a boundary is one unit off or is missed on both sides. So a pair
# is right more often than the product over its gaps says: about as often as this power of it.
_DEPENDENCE = 0.56


class GapProbabilities(NamedTuple):
    """For each side, that a boundary belongs after each of `units(" ".join(phrases))` but the last.

    A gap that a rule settles, and every gap of a side that a person spaced, has 0 or 1.
    """

    source: Floats  # (units - 1,)
    target: Floats
    confidence: float  # that the spacing of both sides, as it stands, needs no change


def by_unit(
    examples: Sequence[Example], gaps: Gaps, probabilities: Floats
) -> Iterator[GapProbabilities]:
    """From the `probabilities` (rows,) of the examples' `gaps`."""
    rest = iter(probabilities[~gaps.rows.is_edge].tolist())
    found = [_by_offset(text, rest) for text in gaps.texts]
    for example, *own in zip(examples, found[::2], found[1::2], strict=True):
        source, target = map(_at_units, example[:2], example[2:4], own)
        yield GapProbabilities(source[0], target[0], (source[1] * target[1]) ** _DEPENDENCE)


def confidences(
    examples: Sequence[Example], gaps: Gaps, probabilities: Floats, is_cut: Flags
) -> list[float]:
    """The `confidence` that each example will have once it is cut so. Arrays are (rows,)."""
    logs = np.log(np.where(is_cut, probabilities, 1 - probabilities).clip(min=1e-9))
    by_side = np.bincount(gaps.numbers, logs, len(gaps.texts)).reshape(-1, 2)
    is_automatic = ~np.array([example[2:4] for example in examples])
    return list(np.exp(_DEPENDENCE * (by_side * is_automatic).sum(axis=1)).tolist())


def _by_offset(text: Parts, probabilities: Iterator[float]) -> dict[int, float]:
    """The probability of a cut after so many characters other than spaces.

    Units would not do, since taking a space out can make one unit of two, as in `Ａ Ｂ`.
    """
    slices: list[str] = []
    own: list[float] = []
    for part in text:
        slices += [part] if isinstance(part, str) else part.pieces
        own += [1.0] if isinstance(part, str) else islice(probabilities, len(part.pieces))
    return dict(zip(_ends(slices), own, strict=True))


def _at_units(phrases: Phrases, is_spaced: bool, found: dict[int, float]) -> tuple[Floats, float]:
    """One side's probabilities (units - 1,), and the chance that its spacing is right."""
    gaps, cuts = _ends(pieces(" ".join(phrases)))[:-1], set(_ends(phrases))
    is_cut = [gap in cuts for gap in gaps]
    probabilities = np.array(is_cut if is_spaced else [found.get(gap, 0) for gap in gaps], float)
    return probabilities, float(np.where(is_cut, probabilities, 1 - probabilities).prod())


def _ends(slices: Iterable[str]) -> list[int]:
    return list(accumulate(len(text) - text.count(" ") for text in slices))
