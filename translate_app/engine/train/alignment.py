"""Aligning each target unit to one source unit, inside the reviewed links where there are any."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.batches import EncodedPairs, PairBatch
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Flags, Floats, Ints, concatenated, rows_of
from corpus_app.text.pairs import Pair

# A link less likely than this is as good as any other, and word order decides.
_FLOOR = 0.02
_OUTSIDE_LINKS = 50.0
# What a jump costs, other than one to the next unit.
_STAY, _SKIP, _GO_BACK, _COST_A_UNIT = 0.6, 0.3, 1.2, 0.1
# A larger corpus is aligned in equal parts, each with a lexicon of its own.
_PAIRS_AT_ONCE = 100_000


class UnitAlignment(NamedTuple):
    positions: Ints  # (target units,) of the source unit, counted from the start of its sentence
    confidence: Floats  # (target units,) the probability that the two translate each other


def align_units(
    languages: Sequence[str], pairs: Sequence[Pair]
) -> tuple[UnitAlignment, UnitAlignment]:
    """For all the pairs end to end, and for the pairs turned round. Any links are taken as true.

    No side may be empty or longer than `MAX_UNITS`.
    """
    parts = 1 + len(pairs) // _PAIRS_AT_ONCE
    bounds = (len(pairs) * part // parts for part in range(parts + 1))
    there, back = zip(*(_align(languages, pairs[a:b]) for a, b in pairwise(bounds)), strict=True)
    return concatenated(there), concatenated(back)


def _align(languages: Sequence[str], pairs: Sequence[Pair]) -> list[UnitAlignment]:
    lexicon = Lexicon.train(languages, pairs)
    nothing = UnitAlignment(np.zeros(0, np.int16), np.zeros(0, np.float32))
    # For each direction: the alignments by batch, and the pair that each unit is in.
    found: list[list[UnitAlignment]] = [[nothing], [nothing]]
    in_pair: list[list[Ints]] = [[nothing.positions], [nothing.positions]]
    for batch in EncodedPairs(pairs, languages, lexicon.ids).batches(np.arange(len(pairs))):
        forward, backward = (direction.posterior for direction in lexicon.align(batch))
        scores, confidence = np.log((forward + backward) / 2 + _FLOOR), np.sqrt(forward * backward)
        linked = _linked(batch, pairs)
        sizes = [side.present.sum(axis=0) for side in (batch.source, batch.target)]
        for way, target in enumerate([batch.target, batch.source]):
            penalty = _OUTSIDE_LINKS * (linked.any(axis=0) & ~linked)
            positions = _best_path(scores - penalty, *sizes)
            best = np.take_along_axis(confidence, positions[None], axis=0)[0]
            found[way].append(rows_of(UnitAlignment(positions.T, best.T), target.present.T))
            in_pair[way].append(np.repeat(batch.pairs, sizes[1]))
            scores, confidence, linked = (a.swapaxes(0, 1) for a in (scores, confidence, linked))
            sizes.reverse()
    return [
        rows_of(concatenated(alignment), np.argsort(np.concatenate(numbers), kind="stable"))
        for alignment, numbers in zip(found, in_pair, strict=True)
    ]


def _linked(batch: PairBatch, pairs: Sequence[Pair]) -> Flags:
    """(source units, target units, pairs): whether the phrases of two units are linked."""
    source, target = batch.source, batch.target
    linked = np.zeros((len(source.phrases), len(target.phrases), len(batch.pairs)), bool)
    for column, pair in enumerate(batch.pairs.tolist()):
        for link in pairs[pair].links:
            linked[*link, column] = True
    return linked[source.phrase_of[:, None], target.phrase_of, np.arange(len(batch.pairs))]


def _best_path(scores: Floats, source_sizes: Ints, target_sizes: Ints) -> Ints:
    """Viterbi over `scores` (source units, target units, pairs), favouring the same order.

    The sizes are (pairs,). The result is (target units, pairs).
    """
    rows, steps, size = scores.shape
    positions, columns = np.arange(rows), np.arange(size)
    padding = np.where(positions[:, None] < source_sizes, 0, np.inf).astype(np.float32)
    best = np.empty((steps, rows, size), np.float32)
    arriving = -_jump_cost(positions + 1)[:, None]
    for step in range(steps):
        best[step] = arriving + scores[:, step] - padding
        arriving = _best_arrivals(best[step])

    path = np.zeros((steps, size), np.int16)
    following = source_sizes
    for step in reversed(range(steps)):
        path[step] = (best[step] - _jump_cost(following - positions[:, None])).argmax(axis=0)
        following = np.where(step < target_sizes, path[step, columns], following)
    return path


def _best_arrivals(scores: Floats) -> Floats:
    """For each position, the best of `scores` (positions, pairs) less the cost of jumping from it.

    Far jumps cost so much a unit, so a running maximum does instead of trying every one.
    """
    slope = _COST_A_UNIT * np.arange(len(scores), dtype=np.float32)[:, None]
    best = scores - _STAY
    best[1:] = np.maximum(best[1:], scores[:-1])
    from_before = np.maximum.accumulate(scores + slope)[:-2] - (slope[2:] + _SKIP)
    from_after = np.maximum.accumulate((scores - slope)[::-1])[::-1][1:] + (slope[:-1] - _GO_BACK)
    best[2:] = np.maximum(best[2:], from_before)
    best[:-1] = np.maximum(best[:-1], from_after)
    return best


def _jump_cost(jumps: Ints) -> Floats:
    cost = np.where(jumps < 0, _GO_BACK, np.where(jumps, _SKIP, _STAY)) + _COST_A_UNIT * abs(jumps)
    return np.where(jumps == 1, 0, cost).astype(np.float32)
