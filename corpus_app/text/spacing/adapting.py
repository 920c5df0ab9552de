"""Adapting the starter to a corpus, the more boldly the less the corpus spaces like it."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import ahead
from corpus_app.text.spacing.crf import phrase_ends
from corpus_app.text.spacing.evidence import Evidence, SpacedStretch, count_spaced
from corpus_app.text.spacing.fitting import Lesson, Schedule, fit
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.rows import Rows, stretches_of
from corpus_app.text.spacing.starter import load_starter

# The counts come from all the text, but the network gains little from more than this.
_FITTED_UNITS = 150_000
_TRIAL_UNITS = 5000
# A batch takes as many steps as its longest stretch has units.
_LONGEST_FITTED = 100
_MOST_STEPS = 300
# A model's mistakes over those that it expects: in a corpus that spaces as it does, and in one with
# a convention of its own.
_SURPRISES = 1.12, 1.35
# In the second kind of corpus, what the text that was learned from before is worth in the counts.
_LEAST_WEIGHT = 0.05
# Added to the mistakes made and expected, so that a few odd pairs do not pass for a convention.
_PRIOR_MISTAKES = 30


class Stage(NamedTuple):
    """A model on its way from the starter to a corpus."""

    evidence: Evidence
    network: Network
    counted: list[SpacedStretch]  # the stretches in the evidence's counts of cuts


def adapt(
    spaced: Sequence[SpacedStretch],
    reference: Sequence[SpacedStretch],
    unspaced: Sequence[str],
    known: Sequence[str],
) -> Stage:
    """To the corpus's `spaced` text, by way of its `reference` text if that is spaced more alike.

    Each of the `known` phrases counts as cut once, but is not fitted to.
    """
    starter, word_list = load_starter()
    text = [*starter.stretches, *unspaced, *(s.symbols for s in chain(spaced, reference))]
    counted, terms = [*map(SpacedStretch, starter.stretches)], [*map(SpacedStretch, known)]
    stage = Stage(Evidence.gather(counted + terms, text, word_list), starter.network, counted)
    if reference:
        stages = _taught(stage, reference, terms), stage
        # With no spacing of its own to go by, a corpus follows the reference text.
        stage = stages[0]
        if trial := _sample(spaced, _TRIAL_UNITS):
            stage = min(stages, key=lambda own: _mistakes(own.network, _as_new(own, trial))[0])
    return _taught(stage, spaced, terms)


def _taught(stage: Stage, spaced: Sequence[SpacedStretch], terms: list[SpacedStretch]) -> Stage:
    if not (sample := _sample(spaced, _FITTED_UNITS)):
        return stage
    boldness = boldness_for(stage.network, _as_new(stage, _sample(sample, _TRIAL_UNITS)))
    weight = 1 - boldness * (1 - _LEAST_WEIGHT)
    counted = [
        *spaced,
        *(SpacedStretch(s.symbols, weight=s.weight * weight) for s in stage.counted),
    ]
    evidence = stage.evidence._replace(cuts=count_spaced(counted + terms))
    network = fit(stage.network, evidence.lesson(sample), schedule_for(boldness, len(sample)))
    return Stage(evidence, network, counted)


def boldness_for(network: Network, lesson: Lesson) -> float:
    """From 0, if the lesson holds no surprise for the network, to 1, if it has other habits."""
    made, expected = _mistakes(network, lesson)
    surprise = (made + _PRIOR_MISTAKES) / (expected + _PRIOR_MISTAKES)
    return float(np.interp(surprise, _SURPRISES, (0, 1)))


def schedule_for(boldness: float, count: int) -> Schedule:
    """For `count` stretches. `boldness` is from 0, to refine a model, to 1, to retrain it."""
    # A small corpus takes small batches, or it would get too few steps to change anything.
    batch_size = min(max(count // 30, 8), 64)
    # The more text there is, the less the network needs holding back.
    caution = min(1, 5000 / count)
    return Schedule(
        epochs=round(4 + 7 * boldness),
        most_steps=_MOST_STEPS,
        batch_size=batch_size,
        # Small batches are noisy, so a corpus with little to teach takes small steps with them.
        rate=max(2.5e-5 * batch_size, 0.01 * boldness),
        decay=2 * boldness * caution,
        dropout=0.3 * caution,
        feature_dropout=0.1 * boldness if caution == 1 else 0,
    )


def _as_new(stage: Stage, spaced: Sequence[SpacedStretch]) -> Lesson:
    """For text whose cuts the stage has not counted."""
    rows = Rows([stretch.symbols for stretch in spaced])
    languages = rows.spread([stretch.language for stretch in spaced])
    return Lesson.of(rows, stage.evidence.inputs(rows, languages, rows.is_joined))


def _mistakes(network: Network, lesson: Lesson) -> tuple[float, float]:
    """How many the network makes on average, and how many it expects to."""
    is_edge = lesson.inputs.is_edge
    scores = network.scores(lesson.inputs) + lesson.biases[:, None]
    is_inner = ~(is_edge | ahead(is_edge, 1))
    cuts = phrase_ends(scores, *stretches_of(is_edge)).sum(axis=1)[is_inner]
    made = abs(cuts - lesson.ends.sum(axis=1)[is_inner]).sum()
    return float(made), float((2 * cuts * (1 - cuts)).sum())


def _sample(spaced: Sequence[SpacedStretch], most_units: int) -> list[SpacedStretch]:
    """The stretches of randomly chosen pairs."""
    random = np.random.default_rng(0)
    lengths = np.array([len(stretch.symbols) for stretch in spaced], np.intp)
    pairs = np.array([stretch.pair for stretch in spaced], np.intp)
    fitting = np.flatnonzero(lengths <= _LONGEST_FITTED)
    order = fitting[np.argsort(random.random(pairs.max(initial=0) + 1)[pairs[fitting]])]
    return [spaced[index] for index in np.sort(order[np.cumsum(lengths[order]) <= most_units])]
