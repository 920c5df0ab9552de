"""Giving each target unit to one source unit, inside the reviewed links where there are any."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.batches import Batch, Text
from alignment_app.aligner.lexicon import Lexicon
from corpus_app.text.pairs import Pair
from translate_app.engine.ragged import Flags, Floats, Ints

# A link less likely than this is as good as any other, and word order decides.
_FLOOR = 0.02
_OUTSIDE_LINKS = 50.0


class Owners(NamedTuple):
    """Each array has a value for each target unit of one pair."""

    positions: Ints
    # The chance that the two units translate each other.
    confidence: Floats


def find_owners(pairs: Sequence[Pair]) -> tuple[list[Owners], list[Owners]]:
    """The owners of each pair, and of each pair turned round. Any links are taken as true.

    No side may be empty or longer than the aligner's `MAX_UNITS`.
    """
    lexicon = Lexicon.train(pairs)
    found: tuple[dict[int, Owners], dict[int, Owners]] = ({}, {})
    for batch in Text(pairs, lexicon.ids).batches(np.arange(len(pairs))):
        forward, backward = (direction.posterior for direction in lexicon.align(batch))
        scores, confidence = np.log((forward + backward) / 2 + _FLOOR), np.sqrt(forward * backward)
        linked = _linked(batch, pairs)
        sizes = [side.present.sum(axis=0) for side in (batch.source, batch.target)]
        for owners in found:
            penalty = _OUTSIDE_LINKS * (linked.any(axis=0) & ~linked)
            positions = _best_path(scores - penalty, *sizes)
            chances = np.take_along_axis(confidence, positions[None], axis=0)[0]
            for column, (pair, size) in enumerate(zip(batch.pairs.tolist(), sizes[1], strict=True)):
                owners[pair] = Owners(positions[:size, column], chances[:size, column])
            scores, confidence, linked = (a.swapaxes(0, 1) for a in (scores, confidence, linked))
            sizes.reverse()
    there, back = ([owners[pair] for pair in range(len(pairs))] for owners in found)
    return there, back


def _linked(batch: Batch, pairs: Sequence[Pair]) -> Flags:
    """(source units, target units, pairs): whether the phrases of two units are linked."""
    _, source, target = batch
    linked = np.zeros((len(source.phrases), len(target.phrases), len(batch.pairs)), bool)
    for column, pair in enumerate(batch.pairs.tolist()):
        for link in pairs[pair].links:
            linked[*link, column] = True
    return linked[source.phrase_of[:, None], target.phrase_of, np.arange(len(batch.pairs))]


def _best_path(scores: Floats, source_sizes: Ints, target_sizes: Ints) -> Ints:
    """Viterbi over `scores` (source units, target units, pairs), favouring the same order.

    The result is (target units, pairs).
    """
    rows, steps, size = scores.shape
    positions, columns = np.arange(rows), np.arange(size)
    moves = _jump_cost(positions[:, None] - positions)[:, :, None]
    padding = np.where(positions[:, None] < source_sizes, 0, np.inf).astype(np.float32)
    best = np.empty((steps, rows, size), np.float32)
    arriving = -_jump_cost(positions + 1)[:, None]
    for step in range(steps):
        best[step] = arriving + scores[:, step] - padding
        arriving = (best[step] - moves).max(axis=1)

    path = np.zeros((steps, size), np.int64)
    following = source_sizes
    for step in reversed(range(steps)):
        path[step] = (best[step] - _jump_cost(following - positions[:, None])).argmax(axis=0)
        following = np.where(step < target_sizes, path[step, columns], following)
    return path


def _jump_cost(jumps: Ints) -> Floats:
    cost = np.where(jumps < 0, 1.2 - 0.1 * jumps, np.where(jumps == 0, 0.6, 0.3 + 0.1 * jumps))
    return np.where(jumps == 1, 0, cost).astype(np.float32)
