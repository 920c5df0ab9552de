"""Fitting the network to spaced text, by the likelihood of its phrases."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, ranges, rows_of
from corpus_app.learning.optimize import Adam
from corpus_app.text.spacing.crf import CERTAIN, given_phrase_ends, phrase_ends
from corpus_app.text.spacing.network import Inputs, Network
from corpus_app.text.spacing.rows import Rows, stretches_of

_WARM_UP_STEPS = 10


class Schedule(NamedTuple):
    epochs: int
    most_steps: int
    batch_size: int  # in stretches
    rate: float
    decay: float
    dropout: float
    feature_dropout: float = 0


class Lesson(NamedTuple):
    """Spaced text, as the network learns from it."""

    inputs: Inputs
    ends: Floats  # (rows, STATES) its phrases, in the form that `phrase_ends` gives
    biases: Floats  # (rows,) log odds for the gaps that a rule settles

    @classmethod
    def of(cls, rows: Rows, inputs: Inputs) -> "Lesson":
        inputs = inputs._replace(features=np.ascontiguousarray(inputs.features))
        return cls(inputs, given_phrase_ends(rows), rows.is_joined * np.float32(-CERTAIN))


def fit(start: Network, lesson: Lesson, schedule: Schedule) -> Network:
    """A copy of `start`, trained further by AdamW. The same lesson gives the same network."""
    random, network = np.random.default_rng(0), deepcopy(start)
    adam = Adam(network.parameters(), epsilon=1e-5)
    starts, lengths = stretches_of(lesson.inputs.is_edge)
    order = np.concatenate([random.permutation(len(starts)) for _ in range(schedule.epochs)])
    firsts = range(0, len(order), schedule.batch_size)[: schedule.most_steps]
    for step, first in enumerate(firsts):
        rate = schedule.rate * min(1, (step + 1) / _WARM_UP_STEPS) * (1 - step / len(firsts))
        batch = order[first : first + schedule.batch_size]
        rows = ranges(starts[batch] - 1, lengths[batch] + 2)
        inputs = rows_of(lesson.inputs, rows)
        shape = len(network.weights) - 1, len(rows), len(network.biases[0])
        masks = _dropout(random, shape, schedule.dropout) * ~inputs.is_edge[:, None]
        if schedule.feature_dropout:
            inputs.features[:] *= _dropout(random, inputs.features.shape, schedule.feature_dropout)
        scores, backward = network.forward(inputs, list(masks))
        expected = phrase_ends(scores + lesson.biases[rows, None], *stretches_of(inputs.is_edge))
        gradient = backward(expected - lesson.ends[rows])
        for weights in network.embeddings, *network.weights:
            weights *= 1 - rate * schedule.decay
        adam.step(gradient, rate)
    return network


def _dropout(random: np.random.Generator, shape: tuple[int, ...], share: float) -> Floats:
    """Factors that are 0 for this share of the cells, and 1 on average."""
    is_kept = random.integers(256, size=shape, dtype=np.uint8) >= int(256 * share)
    return is_kept * np.float32(1 / (1 - share))
