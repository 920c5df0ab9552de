"""Tuning the weights straight for chrF, on pairs that the tables have not seen.

Translations are sampled from the lattice, and the weights move towards those that beat the other
samples: a policy gradient (Williams, 1992).
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, bounds_of, ranges, rows_of
from corpus_app.learning.compiled import compiled
from corpus_app.learning.optimize import Adam
from corpus_app.text.languages import Profile
from translate_app.engine.decode.lattice import Input, Options, find_options
from translate_app.engine.decode.search import BeamSettings
from translate_app.engine.text.rendering import Style
from translate_app.engine.text.tokens import EncodedText, Separator, UnitKind, kinds_of
from translate_app.engine.text.words import find_words
from translate_app.engine.train.bitext import Bitext
from translate_app.engine.train.tables import Tables, build_tables
from translate_app.engine.weights import MODELS

STEPS, BATCH_SIZE = 1000, 25
RATE = 0.04
SEARCH = BeamSettings(beam=10, margin=7.0, samples=30)
# Samples are weighed by a softmax of their rewards times this, which favours the rare good one.
REWARD_SCALE = 0.5
ORDERS = 6
# chrF weighs recall this many times as much as precision.
RECALL_WEIGHT = 4


class TuningBatch(NamedTuple):
    tables: Tables
    options: Options
    references: list[Ints]  # the target units of each sentence


def held_out(
    bitext: Bitext, held: slice, profile: Profile, style: Style
) -> Iterator[list[TuningBatch]]:
    """Some pairs under tables made from the others: first unspaced, and then spaced.

    `profile` is the source's, and `style` the target's.
    """
    pairs = np.arange(len(bitext.source.eos_positions()) - 1 - bitext.synthetic)
    tables = build_tables(bitext.select(np.delete(pairs, held)))
    test = bitext.select(pairs[held])
    source, references = (rows_of(t, slice(test.first, None)) for t in (test.source, test.target))
    kinds = kinds_of(bitext.vocabulary.words)[source.ids]
    units = [bitext.vocabulary.words[unit] for unit in source.ids.tolist()]
    words = find_words(units, (profile, style.profile))
    in_han = (kinds <= UnitKind.HAN_NUMERAL) & (np.roll(kinds, 1) <= UnitKind.HAN_NUMERAL)
    unspaced = source._replace(separators=np.where(in_han, Separator.NONE, source.separators))
    eos = source.eos_positions().tolist()
    rows = [references.ids[start + 1 : end] for start, end in pairwise(references.eos_positions())]

    def batch(text: EncodedText, first: int) -> TuningBatch:
        span = slice(eos[first], eos[min(first + BATCH_SIZE, len(rows))] + 1)
        part = rows_of(text, span)
        given = Input(
            part,
            part.ids,
            kinds[span],
            rows_of(words, span),
            text is source,
            not style.is_romanized,
        )
        return TuningBatch(tables, find_options(tables, given), rows[first : first + BATCH_SIZE])

    # One list at a time, since their lattices take much memory.
    for text in unspaced, source:
        yield [batch(text, first) for first in range(0, len(rows), BATCH_SIZE)]


def tune(weights: Floats, data: Sequence[TuningBatch]) -> Floats:
    """Better `weights` (features,). Every batch is used at least once."""
    order = np.random.default_rng(0).permutation(max(STEPS, len(data))) % len(data)
    weights, average = weights.copy(), np.zeros(len(weights))
    adam = Adam([weights], epsilon=1e-8)
    for step, number in enumerate(order, 1):
        adam.step([-_gradient(weights, data[number])], RATE)
        # The search prunes on the ground that the models' weights are not negative.
        weights[: len(MODELS)] = weights[: len(MODELS)].clip(min=0)
        # Later steps count for more in the average, which is steadier than the last step.
        average += (weights - average) * 3 / (step + 2)
    return np.asarray(average)


def _gradient(weights: Floats, batch: TuningBatch) -> Floats:
    """Of the expected reward, by `weights` (features,)."""
    tables, options, references = batch
    lattice = options.lattice
    by_model, by_arc = np.zeros(len(MODELS)), np.zeros(len(lattice.score), np.float32)
    for paths, reference in zip(options.decode(tables, weights, SEARCH), references, strict=True):
        starts = lattice.token_bounds[0, paths.arcs]
        sizes = lattice.token_bounds[0, paths.arcs + 1] - starts
        # The last arc of a path only ends the sentence.
        sizes[paths.bounds[1:] - 1] = 0
        units, bounds = lattice.tokens[ranges(starts, sizes)], bounds_of(sizes)[paths.bounds]
        # Corpus chrF counts n-grams, so a long sentence matters more.
        rewards = sentence_chrf(units, bounds, reference) * min(len(reference), 30)
        shares = np.exp(REWARD_SCALE * rewards)
        advantage = shares / shares.sum() - 1 / len(shares)
        by_model[: len(tables.models.roots)] += advantage @ paths.model_scores
        of_arcs = np.repeat(advantage.astype(np.float32), np.diff(paths.bounds))
        np.add.at(by_arc, paths.arcs, of_arcs)
    return np.concatenate([by_model, by_arc @ options.features])


def sentence_chrf(units: Ints, bounds: Ints, reference: Ints) -> Floats:
    """The chrF (rows,) over units, from 0 to 1, each order weighed by its n-grams (Popović, 2015).

    `bounds` (rows + 1,) cuts `units` into rows, and each is scored against `reference` (units,).
    """
    matched = np.zeros((len(bounds) - 1, ORDERS))
    _count_matches(units, bounds, reference, np.empty(len(reference), np.int64), matched)
    written = np.maximum(np.diff(bounds)[:, None] - np.arange(ORDERS), 0)
    wanted = np.maximum(len(reference) - np.arange(ORDERS), 0)
    scores = (1 + RECALL_WEIGHT) * matched / (RECALL_WEIGHT * wanted + written + 1e-9)
    return np.asarray(scores @ wanted / wanted.sum())


@compiled
def _count_matches(
    units: Ints, bounds: Ints, reference: Ints, taken: Ints, matched: Floats
) -> None:
    """Fill `matched` (rows, ORDERS). `taken` has a bit for each reference n-gram already used."""
    for row in range(len(matched)):
        for place in range(len(reference)):
            taken[place] = 0
        for start in range(bounds[row], bounds[row + 1]):
            found = 0
            for place in range(len(reference)):
                for order in range(min(ORDERS, bounds[row + 1] - start, len(reference) - place)):
                    if units[start + order] != reference[place + order]:
                        break
                    if not (found | taken[place]) >> order & 1:
                        found |= 1 << order
                        taken[place] |= 1 << order
                        matched[row, order] += 1
