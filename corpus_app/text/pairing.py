"""Pairing the sentences of a paragraph with those of its translation."""

from itertools import chain
from typing import NamedTuple

from corpus_app.text.units import units

_STEP_COSTS = {(1, 1): 0.0, (1, 2): 1.0, (2, 1): 1.0, (1, 0): 3.0, (0, 1): 3.0}
_BAND = 20


class Pairing(NamedTuple):
    """The phrases of up to two sentences a side. One side is empty where nothing matches."""

    source: list[str]
    target: list[str]
    is_doubtful: bool


def pair_sentences(source: list[list[str]], target: list[list[str]]) -> list[Pairing]:
    """Pair sentences in order, keeping every phrase."""
    if len(source) == len(target):
        return [Pairing(list(s), list(t), False) for s, t in zip(source, target, strict=True)]
    source_units = [units(" ".join(sentence)) for sentence in source]
    target_units = [units(" ".join(sentence)) for sentence in target]
    slope = len(target) / max(len(source), 1)
    best = {(0, 0): (0.0, (0, 0))}
    for i in range(len(source) + 1):
        low, high = int((i - 1) * slope) - _BAND, int((i + 1) * slope) + _BAND
        for j in range(max(low, 0), min(high, len(target)) + 1):
            for (a, b), cost in _STEP_COSTS.items():
                if (i - a, j - b) in best:
                    left = list(chain(*source_units[i - a : i]))
                    right = list(chain(*target_units[j - b : j]))
                    gap = abs(len(left) - len(right)) - len(set(left) & set(right))
                    total = best[i - a, j - b][0] + cost + 4 * gap / (len(left + right) + 1)
                    best[i, j] = min(best.get((i, j), (total, (a, b))), (total, (a, b)))
    pairings = []
    i, j = len(source), len(target)
    while i or j:
        a, b = best[i, j][1]
        pairings.append(
            Pairing(list(chain(*source[i - a : i])), list(chain(*target[j - b : j])), a != b)
        )
        i, j = i - a, j - b
    return pairings[::-1]
