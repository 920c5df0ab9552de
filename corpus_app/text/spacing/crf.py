"""The probability of a cut at each gap, over all the ways to cut a stretch into phrases.

This is forward-backward for a semi-Markov CRF. Its states refine Begin, Inside, End and Single:
each unit is labelled with its place in its phrase and with whether the phrase ends there. The last
state stands for every later place too, so a phrase can have any length.
"""

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, ahead
from corpus_app.text.spacing.rows import Rows

STATES = 6
# Each unit past the last state has a price, or one phrase could swallow unfamiliar text whole.
OVERRUN = 0.1

_GO_ON = np.eye(STATES, k=1)
_GO_ON[-1, -1] = OVERRUN
_ONES = np.ones(STATES)


def phrase_ends(scores: Floats, starts: Ints, lengths: Ints) -> Floats:
    """The probability that a phrase of each length ends at each row, (rows, STATES).

    `scores` has the same shape, and holds the log weight of that phrase. All the stretches, given
    by their first rows and lengths, advance together, one unit a step.
    """
    longest_first = starts[np.argsort(-lengths, kind="stable")]
    still_running = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
    steps = [longest_first[:count] + step for step, count in enumerate(still_running)]
    weights = np.exp(scores.clip(-30, 30), dtype=np.float64)

    forward = np.zeros_like(weights)
    state = np.zeros((len(starts), STATES))
    state[:, 0] = 1
    backward = state.copy()
    for rows in steps:
        forward[rows] = state = state[: len(rows)]
        cut = (state * weights[rows]) @ _ONES
        state = state @ _GO_ON
        state[:, 0] = cut
        state /= (state @ _ONES)[:, None]

    by_cutting, by_either = np.zeros_like(weights), np.zeros_like(weights)
    for rows in reversed(steps):
        state = backward[: len(rows)]
        by_cutting[rows] = cutting = weights[rows] * state[:, :1]
        by_either[rows] = either = state @ _GO_ON.T + cutting
        state[:] = either / (either @ _ONES)[:, None]

    totals = np.maximum((forward * by_either) @ _ONES, np.finfo(float).tiny)
    ends: Floats = (forward * by_cutting / totals[:, None]).astype(np.float32)
    return ends


def given_phrase_ends(rows: Rows) -> Floats:
    """The phrases of spaced text, in the form that `phrase_ends` gives."""
    cuts = np.flatnonzero(rows.is_cut)
    ends = np.zeros((len(rows.codes), STATES), np.float32)
    ends[cuts, (cuts - ahead(cuts, -1)).clip(1, STATES) - 1] = ~rows.is_edge[cuts]
    return ends
