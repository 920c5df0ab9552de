"""Where words end by a treebank's conventions, learned as a correction to the segmenter's guess."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead, hash_rows, hash_spans
from corpus_app.learning.lookup import LookupTable
from corpus_app.learning.maxent import Features, MaxEnt
from corpus_app.text.readings.lattice import span_keys, span_probabilities
from corpus_app.text.readings.symbols import Lines
from corpus_app.text.spacing.starter import load_starter
from corpus_app.text.spacing.word_list import LONGEST_WORD
from corpus_app.text.units import unit_count

# Frequencies are logarithms of counts in a text of e to the power of the first of these words.
_TEXT_SIZE, _UNKNOWN_UNIT = 17, 4


def learn_word_ends(lines: Lines, guesses: Floats, sentences: Sequence[Sequence[str]]) -> MaxEnt:
    """`lines` are the sentences run together. `guesses` (units,) are the segmenter's own."""
    labels = np.zeros(len(guesses), np.int64)
    for edge, words in zip(lines.bounds(), sentences, strict=False):
        labels.put(list(accumulate(map(unit_count, words), initial=edge)), 1, mode="clip")
    return MaxEnt.train(_features(lines, guesses), np.full(len(labels), 2), labels)


def word_ends(model: MaxEnt, lines: Lines, guesses: Floats) -> Flags:
    """Whether a word ends with each unit."""
    return model.predict(_features(lines, guesses), np.full(len(guesses), 2), False)[1::2] > 0.5


def _features(lines: Lines, guesses: Floats) -> Features:
    """Of the gap after each unit."""
    symbols = lines.symbols + lines.kinds
    found = _listed().get(span_keys(lines.symbols, LONGEST_WORD).ravel().view(np.uint64))
    frequencies, classes = found.reshape(2, -1, LONGEST_WORD)
    frequencies[:, 0] = np.maximum(frequencies[:, 0], _UNKNOWN_UNIT)
    weights = np.where(frequencies > 0, np.exp(frequencies.astype(float) - _TEXT_SIZE), 0)
    listed_end = _steps(span_probabilities(weights).sum(axis=1))
    guess, kinds = _steps(guesses), classes.astype(np.int64) + (frequencies > 0)
    far_left, left, right, far_right = (ahead(symbols, step) for step in range(-1, 3))
    single, double = kinds[:, 0], kinds[:, 1]
    across = ahead(double, 1)
    templates: list[tuple[Ints, ...]] = [
        *((own,) for own in (far_left, left, right, far_right, across)),
        *((far_left, left), (left, right), (right, far_right)),
        *((own, listed_end) for own in (left, right, guess, across)),
        *((own, guess) for own in (left, right)),
        *((ahead(listed_end, -1), listed_end, own) for own in (right, ahead(listed_end, 1))),
        (listed_end, ahead(listed_end, 1), left),
        (single, ahead(single, 1), listed_end),
        *((left, own) for own in (ahead(single, 1), ahead(double, 2))),
        *((right, own) for own in (single, double)),
        (double, across, ahead(double, 2)),
        (ahead(kinds[:, 2], 1), ahead(kinds[:, 2], 2), listed_end),
    ]
    return Features([hash_rows(n, *parts) for n, parts in enumerate(templates)], [])


def _steps(probabilities: Floats) -> Ints:
    return np.digitize(probabilities, [0.02, 0.2, 0.5, 0.8, 0.98])


@cache
def _listed() -> LookupTable:
    """The frequency and the class of each Mandarin word that the spacer knows."""
    listed = load_starter()[0].listed
    words = listed.words.split(" ")
    sizes = np.array([len(word) for word in words])
    characters = np.array([*map(ord, "".join(words))])
    keys = hash_spans(characters, sizes.cumsum() - sizes, sizes.cumsum())
    columns = listed.frequencies[1], listed.classes[1]
    return LookupTable.of_sums(keys.view(np.uint64), [own.astype(np.float32) for own in columns])
