"""The probability of a cut at each gap, over all the ways to cut a stretch into phrases.

This is forward-backward for a semi-Markov CRF. Its states refine Begin, Inside, End and Single:
each unit is labelled with its place in its phrase and with whether the phrase ends there. The last
state stands for every later place too, so a phrase can have any length.
"""

from itertools import pairwise

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, ahead, bounds_of
from corpus_app.text.spacing.rows import Rows

STATES = 6
# Log odds that settle a gap, yet keep the arithmetic finite.
CERTAIN = 25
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
    # The rows are put in the order of the steps, so that each step takes one slice of them.
    bounds = bounds_of(still_running)
    steps = [slice(*span) for span in pairwise(bounds.tolist())]
    step_of = np.repeat(np.arange(len(steps)), still_running)
    rows = longest_first[np.arange(len(step_of)) - bounds[step_of]] + step_of
    scores_in_order = scores.take(rows, axis=0).clip(-2 * CERTAIN, 2 * CERTAIN)
    weights = np.exp(scores_in_order.T, dtype=np.float64, order="C")

    forward = np.empty_like(weights)
    state = np.zeros((STATES, len(starts)))
    state[0] = 1
    backward = state.copy()
    for step in steps:
        forward[:, step] = state = state[:, : step.stop - step.start]
        cut = _ONES @ (state * weights[:, step])
        state = _GO_ON.T @ state
        state[0] = cut
        state /= _ONES @ state

    by_either = np.empty_like(weights)
    for step in reversed(steps):
        state = backward[:, : step.stop - step.start]
        weights[:, step] *= state[0]
        by_either[:, step] = either = _GO_ON @ state + weights[:, step]
        np.divide(either, _ONES @ either, out=state)

    totals = np.maximum(_ONES @ (forward * by_either), np.finfo(float).tiny)
    ends = np.zeros(scores.shape, np.float32)
    ends[rows] = (forward * weights / totals).T
    return ends


def given_phrase_ends(rows: Rows) -> Floats:
    """The phrases of spaced text, in the form that `phrase_ends` gives."""
    cuts = np.flatnonzero(rows.is_cut)
    ends = np.zeros((len(rows.codes), STATES), np.float32)
    ends[cuts, (cuts - ahead(cuts, -1)).clip(1, STATES) - 1] = ~rows.is_edge[cuts]
    return ends
