"""Whether tags and subtrees know anything of phrase boundaries that the spacer does not.

python -m benchmarks.spacing_syntax DATA FOLDER

FOLDER is a data folder with one Taiwanese–Mandarin corpus, which has a treebank and an encoder.
A spacer learns from 300 training pairs. On other training pairs, a logistic regression then adds
each kind of evidence to its probabilities, and is scored by cross-validation.
"""

import argparse
import os
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import django
import numpy as np

from benchmarks.data import LANGUAGES, read_aligned
from benchmarks.spacing import read_spaced
from corpus_app.learning.arrays import Floats
from corpus_app.text.pairs import Pair
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.spacer import Spacer
from corpus_app.text.syntax.trees import TAG_IDS, TAGS, subtree_spans
from corpus_app.text.units import unit_count

# How many columns of a gap's row each kind of evidence takes, with those before it.
KINDS = {"the spacer alone": 4, "and words": 5, "and tags": 5 + 2 * len(TAGS), "and subtrees": None}


def gaps_of(spacer: Spacer, pairs: Sequence[Pair]) -> Iterator[tuple[int, bool, list[float]]]:
    """Each gap that no rule settles: its pair's number, whether it is a boundary, and its row."""
    from corpus_app.formats.records import Spacing
    from corpus_app.models import Corpus
    from corpus_app.syntax.analysis import Analyser
    from corpus_app.words.layer import Sentence

    analyser = Analyser.trained(Corpus.objects.earliest("pk"))
    chances = list(spacer.gap_probabilities([Example(*pair[:2], False, False) for pair in pairs]))
    for side in 0, 1:
        sentences = [Sentence(pair[:2][side], "", Spacing.AUTOMATIC) for pair in pairs]
        for number, analysis in enumerate(analyser.analyse(side, sentences)):
            ends = set(accumulate(map(unit_count, sentences[number].phrases)))
            owners = [n for n, word in enumerate(analysis.words) for _ in range(*word[:2])]
            tags, heads = (
                np.eye(len(TAGS))[[TAG_IDS[t] for t in analysis.tree.tags]],
                analysis.tree.heads,
            )
            spans = [span for span in subtree_spans(heads) if span[0] < span[1]]
            for place, chance in enumerate(chances[number][:2][side], 1):
                if 0 < chance < 1:
                    left, right = owners[place - 1 : place + 1]
                    odds, is_end = np.log(chance / (1 - chance)), left != right
                    syntax = [
                        *(*tags[left], *tags[right]),
                        *(heads[left] == right + 1, heads[right] == left + 1),
                        min(2, sum(last == left + 1 for _, last in spans)),
                        min(2, sum(first == right + 1 for first, _ in spans)),
                    ]
                    row = [1, side, odds, side * odds, is_end, *np.multiply(syntax, is_end)]
                    yield number, place in ends, row


def fitted(rows: Floats, labels: Floats) -> Floats:
    """By Newton's method, with a Gaussian prior."""
    weights = np.zeros(rows.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chances * (1 - chances)) @ rows + 3 * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - labels) + 3 * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder")
    arguments = parser.parse_args()
    os.environ.update(LANGGEH_DATA_DIR=arguments.folder, DJANGO_SETTINGS_MODULE="langgeh.settings")
    django.setup()
    sets = {
        "everyday": read_aligned(arguments.data / "aligned/train.txt"),
        "news": read_spaced(arguments.data / "news/train.tsv")[:900],
    }
    for name, pairs in sets.items():
        spacer = Spacer.train(LANGUAGES, [Example(*pair[:2], True, True) for pair in pairs[:300]])
        numbers, labels, rows = map(np.array, zip(*gaps_of(spacer, pairs[300:]), strict=True))
        for kind, width in KINDS.items():
            edits = 0
            for is_held in (numbers % 10 == fold for fold in range(10)):
                weights = fitted(rows[~is_held, :width], labels[~is_held])
                edits += np.sum((rows[is_held, :width] @ weights > 0) != labels[is_held])
            print(f"{name}, {kind}: {edits / (len(pairs) - 300):.3f} edits a pair", flush=True)


if __name__ == "__main__":
    main()
