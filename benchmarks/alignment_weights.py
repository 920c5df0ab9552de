"""Fit the aligner's built-in weights: `python -m benchmarks.alignment_weights DATA`.

Prints the values of alignment_app/aligner/weights.py. No `dev` file is read.
"""

import argparse
from pathlib import Path

import numpy as np

from alignment_app.aligner.classifier import LinkClassifier
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import Candidates, candidates
from alignment_app.aligner.weights import LINK_WEIGHTS, PAIR_WEIGHTS
from benchmarks.data import LANGUAGES, read_aligned, read_rows
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.text.pairs import Pair

L2 = 1.0


def fit(data: Path) -> LinkClassifier:
    """One set of weights has to serve both scripts, and corpora with much, little or no text."""
    situations = []
    for script in ("", "-romanized"):
        reviewed = read_aligned(data / f"aligned/train{script}.txt")
        text = [Pair([s], [t]) for s, t in read_rows(data / f"everyday/train{script}.tsv")]
        situations.append((reviewed, text + reviewed, reviewed))
        situations.append((reviewed, reviewed, []))
    han = situations[0][0]
    situations.append((han, [], []))

    pairs: list[Pair] = []
    found: list[Candidates] = []
    for judged, text, known in situations:
        places = np.arange(len(judged))
        for batch in candidates(
            judged, Lexicon.train(LANGUAGES, text), KnownLinks.train(known), places
        ):
            found.append(batch._replace(pair=batch.pair + len(pairs)))
        pairs += judged
    zero = LinkClassifier(*map(np.zeros_like, LinkClassifier()))
    return zero.train(pairs, found, L2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    tables = {"LINK_WEIGHTS": LINK_WEIGHTS, "PAIR_WEIGHTS": PAIR_WEIGHTS}
    for (title, names), weights in zip(tables.items(), fit(parser.parse_args().data), strict=True):
        print(f"{title} = {{")
        for name, weight in zip(names, weights, strict=True):
            print(f'    "{name}": {weight:.2f},')
        print("}")


if __name__ == "__main__":
    main()
