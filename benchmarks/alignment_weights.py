"""Fit the aligner's built-in network: `python -m benchmarks.alignment_weights DATA [--encoders]`.

Writes its file in alignment_app/aligner/. No link of a `dev` file is read.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.candidates import candidates
from alignment_app.aligner.classifier import by_pair, fit_pair_weights, labels_of
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import Evidence, evidence
from alignment_app.aligner.held_out import held_out_evidence
from alignment_app.aligner.network import WEIGHTS_FILES, Network
from alignment_app.aligner.starter import starter_lexicon
from benchmarks.alignment_sets import LinkSet, as_seen, compared_by, read_set
from benchmarks.data import LANGUAGES
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Flags, Floats, concatenated
from corpus_app.learning.encoder import Encoder
from corpus_app.learning.optimize import Adam, logistic_regression, sigmoid
from corpus_app.text.pairs import Pair

# How much a candidate of each set counts. Prose has few, and English ones have many.
SHARES = {"everyday": 1.0, "romanized": 0.3, "prose": 2.0, "en-es": 0.7, "en-nl": 0.7}
HIDDEN, STEPS, BATCH = 32, 3000, 256
RATE, DECAY, NOISE = 0.01, 0.0015, 0.15
SCREEN_L2, SCREEN_SAMPLE = 3.0, 0.15
PAIR_PRIOR = np.array([0, 1, 0], np.float32)
FOLDS = 3
# One network serves any encoder, so it meets several, each also on languages that it hardly knows.
ENCODERS = (
    "sentence-transformers/LaBSE",
    "google-bert/bert-base-multilingual-cased",
    "google-bert/bert-base-chinese",
)


class Situation(NamedTuple):
    pairs: Sequence[Pair]
    batches: list[Evidence]
    share: float


def situations(found: LinkSet, share: float) -> Iterator[Situation]:
    """One network has to serve corpora with much, little or no text, with or without reviews.

    Either language may come first.
    """
    turned = ([pair.turned() for pair in pairs] for pairs in found[1:])
    for languages, text, linked in found, LinkSet(found.languages[::-1], *turned):
        for seen in text + linked, linked, []:
            lexicon = Lexicon.train(languages, seen, starter_lexicon(languages, len(seen)))
            unaided = list(evidence(linked, lexicon, KnownLinks.train([])))
            yield Situation(linked, unaided, share if seen else share / 3)
            if seen:
                yield Situation(linked, list(held_out_evidence(linked, lexicon)), share)


def refrains() -> Iterator[Situation]:
    """The sets have no long run of one phrase, in which only order tells the links."""
    runs = [[phrase] * times for phrase in ("啦", "哈哈") for times in (3, 5, 9, 18, 30, 50)]
    pairs = [Pair(run, run, [(n, n) for n in range(len(run))]) for run in runs]
    return situations(LinkSet(LANGUAGES, [], pairs), 0.2)


def with_encoders(sets: dict[str, LinkSet]) -> Iterator[Situation]:
    for number, encoder in enumerate(map(Encoder, ENCODERS)):
        for name in "everyday", "prose", "en-es", "en-nl":
            found = sets[name]._replace(linked=compared_by(encoder, sets[name].linked))
            # Neighbouring situations differ little, so the encoders take turns.
            yield from islice(situations(found, SHARES[name]), number % 2, None, 2)


def fit(cases: Sequence[Situation]) -> Network:
    screen = fit_screen(cases)
    pairs: list[Pair] = []
    parts, shares, folds = [], [], []
    for case in cases:
        own = concatenated([candidates(batch, screen) for batch in case.batches])
        parts.append(own._replace(pair=own.pair + len(pairs)))
        shares.append(np.full(len(own.pair), case.share))
        folds.append(own.pair % FOLDS)
        pairs += case.pairs
    found = concatenated(parts)
    columns = found.features, labels_of(pairs, found), np.concatenate(shares)
    # A network is too sure of the pairs that it was fitted on, so others calibrate it.
    held_out, fold_of = np.empty(len(found.pair)), np.concatenate(folds)
    for fold in range(FOLDS):
        network = fit_layers(screen, *(column[fold_of != fold] for column in columns))
        held_out[fold_of == fold] = sigmoid(network.run(found.features[fold_of == fold])[2])
    pair_weights = fit_pair_weights(pairs, by_pair(found, held_out), PAIR_PRIOR)
    return replace(fit_layers(screen, *columns), pair_weights=pair_weights)


def fit_screen(cases: Sequence[Situation]) -> Floats:
    """A logistic regression on a sample of all possible links."""
    random, columns, labels = np.random.default_rng(0), [], []
    for pairs, batches, _ in cases:
        for indices, links, source, target, _ in batches:
            is_real = source.sizes[:, None] * target.sizes > 0
            s, t, column = np.nonzero(is_real & (random.random(is_real.shape) < SCREEN_SAMPLE))
            of_phrases = source.features[:, s, column], target.features[:, t, column]
            columns.append(np.concatenate([np.array(links)[:, s, t, column], *of_phrases]))
            cells = zip(indices[column].tolist(), s.tolist(), t.tolist(), strict=True)
            labels += [(s, t) in pairs[pair].links for pair, s, t in cells]
    features = np.concatenate(columns, axis=1)
    return logistic_regression(features, np.array(labels), np.zeros(len(features)), SCREEN_L2)


def fit_layers(screen: Floats, features: Floats, labels: Flags, shares: Floats) -> Network:
    """Adam, with weight decay and noise on the `features` (N, features) against overfitting."""
    random, width = np.random.default_rng(0), features.shape[1]
    shapes = (width, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)
    layers = [random.standard_normal(shape, np.float32) / 10 for shape in shapes]
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.1
    weights, bias, output, output_bias = layers
    network = Network(screen, mean, spread, weights, bias, output, output_bias, PAIR_PRIOR)
    adam = Adam(layers, 1e-8)
    for step, rows in enumerate(random.choice(len(labels), (STEPS, BATCH), p=shares / sum(shares))):
        noise = NOISE * spread * random.standard_normal((BATCH, width), np.float32)
        noise[:, 0] = 0
        scaled, hidden, logits = network.run(features[rows] + noise)
        error = (sigmoid(logits) - labels[rows]) / BATCH
        back = np.outer(error, output) * (hidden > 0)
        gradients = [scaled.T @ back + DECAY * weights, back.sum(axis=0)]
        gradients += [error @ hidden + DECAY * output, error.sum(keepdims=True)]
        adam.step(gradients, RATE * (1 - step / STEPS))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoders", action="store_true", help="fit the network that uses one")
    options = parser.parse_args()
    sets = {name: as_seen(read_set(options.data, name, "train")) for name in SHARES}
    if options.encoders:
        cases = list(with_encoders(sets))
    else:
        cases = [*refrains(), *(c for name in sets for c in situations(sets[name], SHARES[name]))]
    np.savez(WEIGHTS_FILES[options.encoders], allow_pickle=False, **fit(cases).to_arrays())


if __name__ == "__main__":
    main()
