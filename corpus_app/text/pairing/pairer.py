"""Pairing in two passes: on shared units, and then on the translations that the first one shows."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.text.pairing.anchors import delays, find_anchors, length_ratio
from corpus_app.text.pairing.evidence import PairingEvidence
from corpus_app.text.pairing.lattice import DOWN, PAIR, SKIP, PairingLattice, in_order, lattices
from corpus_app.text.pairing.prose import EncodedProse, Prose, keys_of
from corpus_app.text.pairing.translations import learn
from corpus_app.text.pairs import Pair
from corpus_app.text.units import units

DOUBTFUL = 0.1
# A pair ends wherever that is this likely. Joining two pairs is less work than cutting one.
_WORTH_CUTTING = 0.35
_WORTH_LEARNING, _CERTAIN = 0.7, 0.999
_BETWEEN_RESTS = 300


class Pairing(NamedTuple):
    """Sentences that belong together. One side is empty where nothing matches."""

    source: slice
    target: slice
    doubt: float  # the probability that no pair should end where this one does
    is_doubtful: bool  # it has an empty side, or one of its ends is in doubt


def pair_sentences(
    source: Prose, target: Prose, pins: Iterable[tuple[int, int]] = (), known: Sequence[Pair] = ()
) -> list[Pairing]:
    """Pair all the sentences, in order.

    A pair is sure to end at each pin: (source sentences before it, target sentences before it).
    To pair a stretch again, give its sentences alone, or the whole text with pins around it.
    `known` are translations from elsewhere, terms or sentences, in the script of `Prose.in_han`.
    """
    pairer = Pairer(source, target, pins, known)
    points, likelihood = pairer.search(pairer.second_pass())
    ends = zip(points.tolist(), (1 - likelihood).clip(0).tolist(), strict=True)
    return [
        Pairing(slice(i, k), slice(j, m), doubt, i == k or j == m or max(before, doubt) > DOUBTFUL)
        for ((i, j), before), ((k, m), doubt) in pairwise(ends)
    ]


class Pass(NamedTuple):
    evidence: PairingEvidence
    anchors: Ints  # (n, 2), to search around
    # Anchors that are taken as pins, so that a book is searched in parts, which is quicker.
    rests: Ints


class Pairer:
    """The passes one by one, so that weights can be fitted to each."""

    def __init__(
        self, source: Prose, target: Prose, pins: Iterable[tuple[int, int]], known: Sequence[Pair]
    ) -> None:
        self._ids: dict[str, int] = {}
        self.texts = EncodedProse(source, self._ids), EncodedProse(target, self._ids)
        end = len(source.sentences), len(target.sentences)
        self.pins = np.array([(0, 0), *sorted(set(pins) - {(0, 0), end}), end])
        if (np.diff(self.pins, axis=0) < 0).any():
            raise ValueError("The pins cross, or lie outside the text.")
        self._known = [
            Pair(keys_of(units(" ".join(pair.source))), keys_of(units(" ".join(pair.target))))
            for pair in known
        ]

    def first_pass(self) -> Pass:
        anchors = find_anchors(*self.texts, self.pins)
        # Anchors that are next to each other on both sides are hardly ever wrong.
        is_next = (np.diff(anchors, axis=0) == 1).all(axis=1)
        rests = _rests(anchors[1:-1][is_next[:-1] & is_next[1:]], 0)
        return Pass(self._evidence(anchors, self._known), anchors, rests)

    def second_pass(self) -> Pass:
        points, likelihood = self.search(first := self.first_pass())
        is_sure = likelihood > _WORTH_LEARNING
        is_example = is_sure[:-1] & is_sure[1:] & np.diff(points, axis=0).all(axis=1)
        source, target = (text.keys for text in self.texts)
        examples = [
            Pair(list(chain(*source[i:k])), list(chain(*target[j:m])))
            for i, j, k, m in np.hstack([points[:-1], points[1:]])[is_example].tolist()
        ]
        anchors = points[1:][is_example]
        is_certain = (likelihood[1:][is_example] > _CERTAIN) & ~np.isin(
            anchors[:, 0], first.rests[:, 0]
        )
        # Halfway between the first pass's rests, so that those are looked at again.
        rests = _rests(anchors[is_certain], _BETWEEN_RESTS // 2)
        return Pass(self._evidence(anchors, self._known + examples), anchors, rests)

    def search(self, own: Pass) -> tuple[Ints, Floats]:
        """The points (n, 2) of the best pairing, from (0, 0) on, and how likely (n,) each is."""
        found: list[tuple[Ints, Floats]] = [(self.pins[:1], np.ones(1))]
        for lattice in lattices(in_order(self.pins, own.rests), own.anchors):
            found.append(_decode(lattice, own.evidence.scores(lattice)))
        points, likelihood = map(np.concatenate, zip(*found, strict=True))
        return points, likelihood

    def _evidence(self, anchors: Ints, examples: Sequence[Pair]) -> PairingEvidence:
        source, target = self.texts
        return PairingEvidence(
            *learn(self.texts, self._ids, examples),
            pins=self.pins,
            ratio=length_ratio(source, target, in_order(self.pins, anchors)),
            delays=delays(source, target, anchors),
        )


def _rests(points: Ints, offset: int) -> Ints:
    """The first of `points` (n, 2) in each part of the source but the first."""
    parts, firsts = np.unique((points[:, 0] - offset) // _BETWEEN_RESTS, return_index=True)
    return np.asarray(points[firsts[parts > 0]])


def _decode(lattice: PairingLattice, scores: Floats) -> tuple[Ints, Floats]:
    """The path that expects the most right ends and skips, which need not be the likeliest."""
    steps, _ = lattice.posteriors(scores)
    likelihood = steps.sum(axis=1)
    gains = np.where(np.isfinite(scores), np.float32(0), np.float32(-np.inf))
    gains[:, PAIR] += likelihood[:, None] - _WORTH_CUTTING
    gains[:, SKIP.stop :] = -np.inf
    for side, places in enumerate((lattice.i, lattice.j)):
        skips = steps[:, SKIP.start + side : len(DOWN) : 2].sum(axis=1)
        skipped = np.bincount(places, skips)[places]
        # Twice, or a skip would be a cheap way to end a pair at both of two rival points.
        gains[:, SKIP.start + side] += 2 * (skipped - 0.5) + 0.01 * likelihood
    path = lattice.best_path(gains)
    return np.column_stack([lattice.i[path], lattice.j[path]]), likelihood[path]
