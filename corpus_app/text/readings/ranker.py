"""A model that chooses among each case's candidates. Untrained, it follows their prior.

A candidate's score is the log of its prior, plus a small network over its measures, which learns
what holds for all words, plus a weight for its label in each context, which learns single words.
"""

from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, bounds_of, ranges, span_sums
from corpus_app.learning.optimize import Adam

_HIDDEN_UNITS = 32
_BATCH = 256
_EPOCHS = 4
# The network starts alone. Otherwise the context weights learn the cases by heart before it can.
_NETWORK_ONLY_EPOCHS = 2
_NETWORK_RATE = 0.01
_CONTEXT_RATE = 0.1
_MOST_SLOT_BITS = 20


class Cases(NamedTuple):
    """Each case has one or more candidates. The last two arrays hold them end to end."""

    sizes: Ints  # (cases,)
    contexts: Ints  # (cases, contexts) hashes
    labels: Ints  # (candidates,)
    measures: Floats  # (candidates, measures), of which the first is the log of the prior

    def of(self, cases: Ints, candidates: Ints) -> "Cases":
        sizes, contexts = self.sizes[cases], self.contexts[cases]
        return Cases(sizes, contexts, self.labels[candidates], self.measures[candidates])


def with_answers(cases: Cases, answers: Ints) -> tuple[Cases, Flags]:
    """The cases that offer a choice that includes their answer, and which candidates are right."""
    is_right, bounds = cases.labels == np.repeat(answers, cases.sizes), bounds_of(cases.sizes)
    useful = np.flatnonzero((cases.sizes > 1) & (span_sums(is_right, bounds[:-1], bounds[1:]) > 0))
    candidates = ranges(bounds[useful], cases.sizes[useful])
    return cases.of(useful, candidates), is_right[candidates]


def best_of(sizes: Ints, probabilities: Floats) -> Ints:
    """The likeliest candidate of each case."""
    starts = bounds_of(sizes)[:-1]
    highest = np.repeat(np.maximum.reduceat(probabilities, starts), sizes)
    best = np.flatnonzero(probabilities == highest)
    return best[best.searchsorted(starts)]


class Ranker(NamedTuple):
    context_weights: Floats  # hashed, so the size is a power of two
    hidden: Floats  # (measures, units)
    bias: Floats  # (units,)
    output: Floats  # (units,)

    @classmethod
    def train(cls, cases: Cases, is_right: Flags) -> "Ranker":
        """Maximum likelihood, with Adam for the network and AdaGrad for the context weights."""
        random, starts = np.random.default_rng(0), bounds_of(cases.sizes)
        context_count = np.shape(cases.contexts)[-1]
        slot_bits = min(_MOST_SLOT_BITS, (16 * cases.contexts.size).bit_length())
        model = cls(
            np.zeros(1 << slot_bits, np.float32),
            0.2 * random.standard_normal((cases.measures.shape[1], _HIDDEN_UNITS), np.float32),
            np.zeros(_HIDDEN_UNITS, np.float32),
            np.zeros(_HIDDEN_UNITS, np.float32),
        )
        squares, adam = np.full_like(model.context_weights, 0.05), Adam(list(model)[1:], 1e-3)
        order = np.concatenate([random.permutation(len(cases.sizes)) for _ in range(_EPOCHS)])
        for start in range(0, len(order), _BATCH):
            chosen, done = order[start : start + _BATCH], start / len(order)
            candidates = ranges(starts[chosen], cases.sizes[chosen])
            batch = cases.of(chosen, candidates)
            slots, active = model._slots(batch), model._activations(batch)
            errors = model._probabilities(batch, slots, active) - is_right[candidates]
            errors = errors.astype(np.float32)
            back = (active > 0) * errors[:, None] * model.output
            gradients = [batch.measures.T @ back, back.sum(axis=0), errors @ active]
            adam.step(gradients, _NETWORK_RATE * (1 - done))
            if done >= _NETWORK_ONLY_EPOCHS / _EPOCHS:
                matters = abs(errors) > 0.002
                slots, errors = slots[matters].ravel(), errors[matters].repeat(context_count)
                np.add.at(squares, slots, errors**2)
                steps = _CONTEXT_RATE * errors / np.sqrt(squares[slots])
                np.subtract.at(model.context_weights, slots, steps)
        return model

    def predict(self, cases: Cases) -> Floats:
        """The probability (candidates,) of each candidate within its case."""
        return self._probabilities(cases, self._slots(cases), self._activations(cases))

    def _slots(self, cases: Cases) -> Ints:
        slots = np.repeat(cases.contexts, cases.sizes, axis=0) + cases.labels[:, None]
        return slots & (len(self.context_weights) - 1)

    def _activations(self, cases: Cases) -> Floats:
        return np.maximum(cases.measures @ self.hidden + self.bias, 0)

    def _probabilities(self, cases: Cases, slots: Ints, active: Floats) -> Floats:
        scores = self.context_weights.take(slots).sum(axis=1) + active @ self.output
        odds = np.exp(cases.measures[:, 0] + scores, dtype=float)
        owners = np.repeat(np.arange(len(cases.sizes)), cases.sizes)
        return np.asarray(odds / np.bincount(owners, odds)[owners])
