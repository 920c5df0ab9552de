"""What speaks for and against each step of a pairing, and how much."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_app.learning.arrays import Flags, Floats, Ints, bounds_of
from corpus_app.text.limits import MAX_CHARACTERS, MAX_PHRASES
from corpus_app.text.pairing.lattice import (
    ACROSS,
    DOWN,
    ENTER_GAP,
    IN_GAP,
    LEAVE_GAP,
    PAIR,
    SKIP,
    PairingLattice,
)
from corpus_app.text.pairing.prose import COLON, COMMA, FULL_STOP, QUESTION, EncodedProse
from corpus_app.text.pairing.translations import Translations

# Log weights of a conditional random field, as `benchmarks/pairing_weights.py` prints them.
LEARNED = {
    "pair": 2.79,
    "extra sentences": 0.82,
    "several on both sides": -0.61,
    "explained": 0.24,
    "length": -0.30,
    "length gap": -2.42,
    "full stops inside": -0.72,
    "both stop": 1.40,
    "both ask": 1.07,
    "one stops": -0.73,
    "skip": -3.35,
    "skipped length": -0.51,
    "gap end": -3.38,
    "gap": 0.34,
    "grouped": -0.79,
}
# Set by judgement: the training text has no real paragraphs, times or vectors.
_CHOSEN = {
    "breaks inside": -2.0,
    "both break": 1.0,
    "in step": 1.5,
    "same time": 4.0,
    "time apart": -2.0,
    "pauses inside": -5.0,
    "cosine": 4.0,
}
_WEIGHTS = LEARNED | _CHOSEN
# In seconds. A subtitle is shown for seven at most, so a longer wait for its end holds a pause.
_SAME_TIME, _NEAR_TIME, _LONGEST_SUBTITLE = 0.5, 2.0, 7.0
# Only a likeness above this counts for a pair, lest many small pairs win by their number.
_USUAL_COSINE = 0.3

# A name, the steps that it speaks of, and values that broadcast to (points, those steps).
Feature = tuple[str, slice, NDArray[Any]]
_SIZES = DOWN[PAIR], ACROSS[PAIR]


class PairingEvidence(NamedTuple):
    forward: Translations
    backward: Translations
    pins: Ints  # (p, 2)
    ratio: float  # target units to a source unit
    delays: Floats  # (source places,) of the target's subtitles, in seconds

    def scores(self, lattice: PairingLattice) -> Floats:
        """The log weight (points, steps) of each step."""
        scores = np.zeros((lattice.size, len(DOWN)), np.float32)
        for name, steps, values in self.features(lattice):
            scores[:, steps] += np.float32(_WEIGHTS[name]) * values
        scores[:, PAIR][self._is_too_long(lattice)] = -np.inf
        # One sentence on each side, between two pins, is a pair however little they have in common.
        start, end = self._pins_around(lattice)
        scores[(end - start == 1).all(axis=1), PAIR.stop :] = -np.inf
        return scores

    def features(self, lattice: PairingLattice) -> Iterator[Feature]:
        (down, across), i, j = _SIZES, lattice.i, lattice.j
        source, target = self.forward.given, self.backward.given
        yield "pair", PAIR, np.ones(1)
        yield "grouped", PAIR, down + across > 2
        yield "extra sentences", PAIR, down + across - 2
        yield "several on both sides", PAIR, np.minimum(down, across) - 1
        forward = self.forward.explain(i, j, down, across)
        yield "explained", PAIR, forward + self.backward.explain(j, i, across, down)

        scale = np.float32(self.ratio**0.5)
        left, right = _sums(source.bounds, down)[i] * scale, _sums(target.bounds, across)[j] / scale
        yield "length", PAIR, np.log1p(np.minimum(left, right))
        yield "length gap", PAIR, np.log1p((left - right) ** 2 / (left + right + 2))
        stops = source.endings >= FULL_STOP, target.endings >= FULL_STOP
        yield "full stops inside", PAIR, _inside(stops[0], down)[i] + _inside(stops[1], across)[j]
        if source.prose.breaks or target.prose.breaks:
            breaks = _inside(source.is_break, down)[i] + _inside(target.is_break, across)[j]
            yield "breaks inside", PAIR, breaks
        if source.prose.times and target.prose.times:
            pauses = _inside(_pauses(source), down)[i] + _inside(_pauses(target), across)[j]
            yield "pauses inside", PAIR, pauses
        for name, values in self._at_the_end(lattice):
            yield name, PAIR, values[:, None]
        if source.prose.vectors is not None and target.prose.vectors is not None:
            cosines = _cosines(source.prose.vectors, target.prose.vectors, lattice)
            yield "cosine", PAIR, cosines - _USUAL_COSINE

        yield "skip", SKIP, np.ones(1)
        yield "skipped length", SKIP, np.log1p(np.column_stack([left[:, 0], right[:, 0]]))
        yield "gap end", slice(LEAVE_GAP.start, ENTER_GAP.stop), np.ones(1)
        yield "gap", IN_GAP, np.ones(1)

    def _at_the_end(self, lattice: PairingLattice) -> Iterator[tuple[str, NDArray[Any]]]:
        """Features (points,) of the point at which a pair ends."""
        source, target, i, j = self.forward.given, self.backward.given, lattice.i, lattice.j
        left, right = source.endings[i], target.endings[j]
        yield "both stop", (left > COLON) & (right > COLON)
        yield "both ask", (left == QUESTION) & (right == QUESTION)
        yield "one stops", (np.minimum(left, right) == COMMA) & (np.maximum(left, right) > COLON)
        yield "both break", source.is_break[i] & target.is_break[j]
        # Equally many sentences between two pins are evidence that they pair one to one.
        first, last = (pin[:, 0] - pin[:, 1] for pin in self._pins_around(lattice))
        yield "in step", (first == last) & (i - j == first)
        if source.prose.times and target.prose.times:
            lag = target.times[j] - source.times[i] - self.delays[i]
            yield "same time", np.nan_to_num(np.exp(-((lag / _SAME_TIME) ** 2)))
            yield "time apart", np.nan_to_num(np.log1p((lag / _NEAR_TIME) ** 2))

    def _pins_around(self, lattice: PairingLattice) -> tuple[Ints, Ints]:
        """The pin (points, 2) before each point, and the one at or after it."""
        after = self.pins.sum(axis=1).searchsorted(lattice.i + lattice.j)
        return self.pins[after - 1], self.pins[after]

    def _is_too_long(self, lattice: PairingLattice) -> Flags:
        """(points, pair steps). A sentence that is too long alone is the caller's to refuse."""
        found = np.zeros((lattice.size, PAIR.stop), bool)
        texts = self.forward.given, self.backward.given
        for text, places, sizes in zip(texts, (lattice.i, lattice.j), _SIZES, strict=True):
            phrases, characters = (_sums(bounds, sizes) for bounds in text.sizes)
            is_over = (phrases > MAX_PHRASES) | (characters > MAX_CHARACTERS)
            found |= (is_over & (sizes > 1))[places]
        return found


def _sums(bounds: NDArray[Any], sizes: Ints) -> Floats:
    """From running totals (places,) to those (places, k) of the k groups that end at each."""
    starts = (np.arange(len(bounds))[:, None] - sizes).clip(0)
    return np.asarray(bounds[:, None] - bounds[starts], np.float32)


def _inside(flags: Flags, sizes: Ints) -> Floats:
    """How many flagged places (places,) lie strictly within each group: (places, k)."""
    return _sums(bounds_of(flags.astype(int))[:-1], sizes - 1)


def _pauses(text: EncodedProse) -> Flags:
    """The places (places,) at which a subtitle ends and the next is long in coming."""
    timed = np.flatnonzero(np.isfinite(text.times))
    return np.isin(range(text.size + 1), timed[:-1][np.diff(text.times[timed]) > _LONGEST_SUBTITLE])


def _cosines(source: Floats, target: Floats, lattice: PairingLattice) -> Floats:
    """Between each group's summed vectors (points, pair steps), once each side is centred."""
    left, right = (np.vstack([0 * v[:1], v - v.mean(axis=0)]).cumsum(0) for v in (source, target))
    found = []
    for start in range(0, lattice.size, 256):
        i, j = lattice.i[start : start + 256, None], lattice.j[start : start + 256, None]
        a, b = left[i] - left[(i - _SIZES[0]).clip(0)], right[j] - right[(j - _SIZES[1]).clip(0)]
        found.append(np.vecdot(a, b) / np.sqrt(np.vecdot(a, a) * np.vecdot(b, b) + 1e-9))
    return np.concatenate(found)
