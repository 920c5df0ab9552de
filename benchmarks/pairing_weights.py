"""Fit the weights of `text/pairing/evidence.py`, to make known row ends as likely as can be.

python -m benchmarks.pairing_weights DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import read_aligned
from benchmarks.pairing_books import (
    ONE_PAIR,
    TRANSLATED,
    UNTRANSLATED,
    Book,
    book,
    linked_rows,
    sentences,
    verses,
    with_passages,
)
from corpus_app.learning.arrays import Floats, Ints
from corpus_app.text.languages import MANDARIN, PLAIN
from corpus_app.text.pairing.evidence import LEARNED, PairingEvidence
from corpus_app.text.pairing.lattice import DOWN, PAIR, PairingLattice, lattices
from corpus_app.text.pairing.pairer import Pairer, pair_sentences

# The rest of each file is left for `benchmarks.pairing`.
VERSES, ROWS = 860, 300
# Finite, so that a row which no step can span still has a path.
_WRONG = -10
_STEPS, _L2, _ROWS_A_STRETCH = 45, 1.0, 25


class Paths:
    """All the paths of a lattice or, given its book, the right ones."""

    def __init__(
        self, lattice: PairingLattice, evidence: PairingEvidence, own: Book | None
    ) -> None:
        self.lattice = lattice
        self.features = [f for f in evidence.features(lattice) if f[0] in LEARNED]
        self.base = np.zeros((lattice.size, len(DOWN)), np.float32)
        if own:
            ends = zip(lattice.i[lattice.ends], lattice.j[lattice.ends], strict=True)
            kinds = np.array([own.kinds[end] for end in ends])[lattice.stretch]
            self.base[kinds == UNTRANSLATED, PAIR] += _WRONG
            self.base[kinds != UNTRANSLATED, PAIR.stop :] += _WRONG
            kinds[lattice.ends] = TRANSLATED
            self.base[kinds == ONE_PAIR] += _WRONG

    def log_weight(self, weights: Floats) -> Floats:
        """It, followed by its gradient."""
        named = dict(zip(LEARNED, weights.astype(np.float32), strict=True))
        scores = self.base.copy()
        for name, steps, values in self.features:
            scores[:, steps] += named[name] * values
        found, total = self.lattice.posteriors(scores)
        expected = {
            name: (found[:, steps] * v).sum(dtype=float) for name, steps, v in self.features
        }
        return np.array([total, *(expected[name] for name in LEARNED)])


def training_books(data: Path) -> Iterator[tuple[Book, bool]]:
    """Each with whether to fit its second pass rather than its first."""
    prose, first = data / "prose/train.tsv", slice(ROWS)
    linked = linked_rows(read_aligned(data / "prose/train-aligned.txt"))
    yield _agreed(book(verses(prose, 2)[:VERSES] + linked)), True
    yield book(linked), False
    yield book(linked), True
    yield _agreed(book(with_passages(verses(prose, 3)[:VERSES], 20))), True
    yield book(with_passages(sentences(data / "everyday/train.tsv", MANDARIN, first), 8)), False
    yield book(sentences(data / "everyday/train-romanized.tsv", MANDARIN, first)), True
    yield book(sentences(data / "everyday/train-romanized.tsv", MANDARIN, first), han=False), False
    yield book(sentences(data / "human-links/en-nl.text.tsv", PLAIN, first), PLAIN), True


def _agreed(own: Book) -> Book:
    """Without the verse ends that the two translations put in different places.

    There, each side's end is already the end of a pair, though not of the same one.
    """
    cuts = {(p.source.stop, p.target.stop) for p in pair_sentences(own.source, own.target)}
    left, right = map(set, zip(*cuts, strict=True))
    ends = [(i, j) for i, j in own.ends if (i, j) in cuts or i not in left or j not in right]
    return own._replace(ends=ends)


def terms(data: Path) -> Iterator[tuple[int, Paths]]:
    """The loss is the log weight of all paths, less that of the right ones."""
    for own, is_second in training_books(data):
        pairer = Pairer(own.source, own.target, (), ())
        evidence = (pairer.second_pass() if is_second else pairer.first_pass()).evidence
        ends: Ints = np.array(own.ends)
        pins = np.vstack([ends[:-1:_ROWS_A_STRETCH], ends[-1:]])
        yield from ((1, Paths(lattice, evidence, None)) for lattice in lattices(pins, ends))
        yield from ((-1, Paths(lattice, evidence, own)) for lattice in lattices(ends, ends))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parts = list(terms(parser.parse_args().data))

    def loss(weights: Floats) -> tuple[float, Floats]:
        found = np.sum([sign * paths.log_weight(weights) for sign, paths in parts], axis=0)
        return found[0] + _L2 / 2 * weights @ weights, found[1:] + _L2 * weights

    # BFGS, with steps halved until they help.
    weights = np.array(list(LEARNED.values()))
    (value, gradient), identity = loss(weights), np.eye(len(weights))
    inverse = identity / 300
    for _ in range(_STEPS):
        step = -inverse @ gradient
        step /= max(1, abs(step).max())
        while (tried := loss(weights + step))[0] > value + 0.01:
            step /= 2
        change = tried[1] - gradient
        if (curve := step @ change) > 0:
            turn = identity - np.outer(step, change) / curve
            inverse = turn @ inverse @ turn.T + np.outer(step, step) / curve
        weights, (value, gradient) = weights + step, tried
    print(f"# Loss {value:.1f}")
    for name, weight in zip(LEARNED, weights, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
