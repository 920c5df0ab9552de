"""Tuning the weights straight for chrF, on pairs that the tables have not seen.

Translations are drawn from the lattice, and the weights move towards those that beat the other
draws: a policy gradient (Williams, 1992), followed with Adam (Kingma and Ba, 2015).
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext
from translate_app.engine.compiled import compiled
from translate_app.engine.decoder import Search
from translate_app.engine.lattice import Input, Options, find_options
from translate_app.engine.ragged import Floats, Ints, bounds_of, ranges
from translate_app.engine.reading import Gap, Kind, Text, kinds_of
from translate_app.engine.tables import Tables, build_tables
from translate_app.engine.weights import MODELS

STEPS, BATCH = 1000, 25
RATE = 0.04
SEARCH = Search(beam=10, margin=7.0, draws=30)
# Above 0, a rare good draw counts for more than it would in the plain expectation.
DARING = 0.5
ORDERS = 6
# chrF weighs recall this many times as much as precision.
RECALL_WEIGHT = 4


class Batch(NamedTuple):
    tables: Tables
    options: Options
    references: list[Ints]


def held_out(bitext: Bitext, held: slice, is_romanized: bool) -> Iterator[list[Batch]]:
    """Some pairs under tables made from the others: first unspaced, and then spaced."""
    pairs = np.arange(len(bitext.source.edges()) - 1 - bitext.made_up)
    tables = build_tables(bitext.select(np.delete(pairs, held)))
    test = bitext.select(pairs[held])
    source, references = (t.part(test.first, len(t.ids)) for t in (test.source, test.target))
    kinds = kinds_of(bitext.vocabulary.words)[source.ids]
    in_han = (kinds <= Kind.HAN_NUMERAL) & (np.roll(kinds, 1) <= Kind.HAN_NUMERAL)
    unspaced = source._replace(gaps=np.where(in_han, Gap.NONE, source.gaps))
    for text in (unspaced, source):
        given = Input(text, text.ids, kinds, text is source, not is_romanized)
        yield list(_batches(tables, given, references))


def _batches(tables: Tables, given: Input, references: Text) -> Iterator[Batch]:
    edges = given.text.edges().tolist()
    rows = [references.ids[start + 1 : end] for start, end in pairwise(references.edges())]
    for first in range(0, len(rows), BATCH):
        start, end = edges[first], edges[min(first + BATCH, len(rows))] + 1
        part = given._replace(
            text=given.text.part(start, end),
            copies=given.copies[start:end],
            kinds=given.kinds[start:end],
        )
        yield Batch(tables, find_options(tables, part), rows[first : first + BATCH])


def tune(weights: Floats, data: Sequence[Batch]) -> Floats:
    """Every batch is used at least once."""
    order = np.random.default_rng(0).permutation(max(STEPS, len(data))) % len(data)
    mean, square, average = np.zeros((3, len(weights)))
    for step, number in enumerate(order, 1):
        gradient = _gradient(weights, data[number])
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        weights = weights + RATE * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        # The search prunes on the ground that the models' weights are not negative.
        weights[: len(MODELS)] = weights[: len(MODELS)].clip(min=0)
        # Later steps count for more in the average, which is steadier than the last step.
        average += (weights - average) * 3 / (step + 2)
    return np.asarray(average)


def _gradient(weights: Floats, batch: Batch) -> Floats:
    tables, options, references = batch
    lattice = options.scored(weights)
    by_model, by_arc = np.zeros(len(MODELS)), np.zeros(len(lattice.score), np.float32)
    for sentence, reference in enumerate(references):
        paths = options.paths(lattice, sentence, tables, weights, SEARCH)
        starts = lattice.token_bounds[0, paths.arcs]
        sizes = lattice.token_bounds[0, paths.arcs + 1] - starts
        # The last arc of a path only ends the sentence.
        sizes[paths.bounds[1:] - 1] = 0
        units, bounds = lattice.tokens[ranges(starts, sizes)], bounds_of(sizes)[paths.bounds]
        # Corpus chrF counts n-grams, so a long sentence matters more.
        gains = sentence_chrf(units, bounds, reference) * min(len(reference), 30)
        shares = np.exp(DARING * gains)
        advantage = shares / shares.sum() - 1 / len(shares)
        by_model += advantage @ paths.model_scores
        np.add.at(
            by_arc, paths.arcs, np.repeat(advantage, np.diff(paths.bounds)).astype(np.float32)
        )
    return np.concatenate([by_model, by_arc @ options.features])


def sentence_chrf(units: Ints, bounds: Ints, reference: Ints) -> Floats:
    """The chrF of each row over units, from 0 to 1, each order weighed by its n-grams."""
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
    """`taken` has, for each place in the reference, a bit for each order matched from there."""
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
