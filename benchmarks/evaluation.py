"""The paper's experiment, on as many news pairs as the paper had, with automatic links.

python -m benchmarks.evaluation DATA
"""

import argparse
from pathlib import Path

from benchmarks.data import LANGUAGES, read_rows
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_spaces, tidy
from corpus_app.text.proposals import StoredPair
from translate_app.evaluation.experiment import run_experiment, split_pairs
from translate_app.evaluation.figures import as_table

PAIRS_IN_THE_PAPER = 18_363


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rows = read_rows(parser.parse_args().data / "news" / "train.tsv")[:PAIRS_IN_THE_PAPER]
    pairs = [
        Pair(split_at_spaces(tidy(source)), split_at_spaces(tidy(target)))
        for source, target in rows
    ]
    split = split_pairs([], [StoredPair(*pair[:2], None) for pair in pairs], languages=LANGUAGES)
    outcomes = run_experiment(split)
    print(f"Trained on {len(split.unreviewed):,} pairs; {split.repeats:,} repeats left out.\n")
    print(as_table((outcome.figures for outcome in outcomes), ("nan", "cmn")))
    for name, signature in outcomes[0].signatures.items():
        print(f"{name}: {signature}")


if __name__ == "__main__":
    main()
