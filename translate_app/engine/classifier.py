"""A sparse maximum-entropy classifier, in which each case has its own number of classes.

A cue is any 64-bit code. It has a weight only for the classes that it was seen with, so a rare
cue costs little. Training is AdaGrad (Duchi, Hazan and Singer, 2011) with cues dropped at random.
"""

import math
from typing import NamedTuple

import numpy as np

from translate_app.engine.codes import distinct, numbered, paired
from translate_app.engine.compiled import compiled
from translate_app.engine.ragged import Floats, Ints, bounds_of, find, span_sums

_ROUNDS = 3
_RATE = 0.2
_DROPOUT = 0.3
# The share of cases that are shown as if their input had no spaces.
_UNSPACED = 0.4
_SLIGHT = 0.03
_ABSENT = -1


class Cues(NamedTuple):
    """Each array has a cue for each case."""

    always: list[Ints]
    if_spaced: list[Ints]

    def of(self, cases: Ints) -> "Cues":
        return Cues(*([column[cases] for column in columns] for columns in self))


class Classifier(NamedTuple):
    cues: Ints
    # (cues + 1,): the weights of each cue, and the class that each weight speaks for.
    first_weight: Ints
    classes: Ints
    weights: Floats

    def predict(self, cues: Cues, is_spaced: bool, sizes: Ints) -> Floats:
        """The probability of each class of each case, end to end."""
        codes = np.stack(cues.always + cues.if_spaced if is_spaced else cues.always, axis=1)
        # In order, they are found several times as fast.
        wanted, order = numbered(codes.ravel())
        places = find(self.cues, wanted).astype(np.int32)[order].reshape(codes.shape)
        chances = np.empty(sizes.sum())
        _run(self, places, sizes, np.zeros(0, np.int64), np.zeros(0, np.float32), chances)
        return chances


def fit(cues: Cues, sizes: Ints, answers: Ints) -> Classifier:
    """`sizes` counts the classes of each case. Later cases weigh a little more."""
    always, (known, places) = len(cues.always), _numbered_cues(cues)
    # They are as large as all the rest.
    del cues
    model = _untrained(known, places, answers)
    squares, chances = np.full(len(model.weights), 0.1, np.float32), np.empty(sizes.max(initial=0))
    random, count = np.random.default_rng(0), len(answers)
    for left in reversed(range(_ROUNDS)):
        order = np.argsort(random.random(count) + np.linspace(0, 0 if left else 3, count))
        shown = places[order]
        shown[random.random(shown.shape, np.float32) < _DROPOUT] = _ABSENT
        shown[random.random(count) < _UNSPACED, always:] = _ABSENT
        _run(model, shown, sizes[order], answers[order].astype(np.int64), squares, chances)
    del places, shown, squares
    return _without_slight_weights(model)


def _numbered_cues(cues: Cues) -> tuple[Ints, Ints]:
    """The different cues, and (cases, columns) places among them.

    Sorting a column at a time takes a fraction of the memory.
    """
    columns = [numbered(column) for column in cues.always + cues.if_spaced]
    known = distinct(np.concatenate([codes for codes, _ in columns]))
    places = [known.searchsorted(codes).astype(np.int32)[found] for codes, found in columns]
    return known, np.stack(places, axis=1)


def _untrained(cues: Ints, places: Ints, answers: Ints) -> Classifier:
    pairs = distinct(np.concatenate([distinct(paired(column, answers)) for column in places.T]))
    first_weight = bounds_of(np.bincount(pairs >> 32)).astype(np.int32)
    return Classifier(cues, first_weight, pairs.astype(np.int32), np.zeros(len(pairs), np.float32))


def _without_slight_weights(model: Classifier) -> Classifier:
    """Most cues come from cases that were easy without them, and hardly move."""
    is_kept = abs(model.weights) >= _SLIGHT
    sizes = span_sums(is_kept, model.first_weight[:-1], model.first_weight[1:])
    first_weight = bounds_of(sizes[sizes > 0]).astype(np.int32)
    return Classifier(
        model.cues[sizes > 0], first_weight, model.classes[is_kept], model.weights[is_kept]
    )


@compiled
def _run(
    model: Classifier, places: Ints, sizes: Ints, answers: Ints, squares: Floats, chances: Floats
) -> None:
    """Learn from `answers`; or, if there are none, leave every case's chances in `chances`."""
    _, first_weight, classes, weights = model
    start = 0
    for case in range(len(sizes)):
        end = start + sizes[case]
        for place in range(start, end):
            chances[place] = 0
        for column in range(places.shape[1]):
            cue = places[case, column]
            if cue != _ABSENT:
                for weight in range(first_weight[cue], first_weight[cue + 1]):
                    chances[start + classes[weight]] += weights[weight]
        total = 0.0
        for place in range(start, end):
            chances[place] = math.exp(chances[place])
            total += chances[place]
        for place in range(start, end):
            chances[place] /= total
        if not len(answers):
            start = end
            continue

        chances[answers[case]] -= 1
        for column in range(places.shape[1]):
            cue = places[case, column]
            if cue != _ABSENT:
                for weight in range(first_weight[cue], first_weight[cue + 1]):
                    error = chances[classes[weight]]
                    if abs(error) > 0.001:
                        squares[weight] += error * error
                        weights[weight] -= _RATE * error / math.sqrt(squares[weight])
