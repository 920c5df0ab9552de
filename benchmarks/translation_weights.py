"""Fit the translator's fixed weights on small corpora cut from the training files.

python -m benchmarks.translation_weights DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import LANGUAGES, PROFILES, read_aligned, read_rows
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from translate_app.engine.text.tokens import tokenize_line
from translate_app.engine.train import tuning
from translate_app.engine.train.trainer import TranslatorTrainer
from translate_app.engine.weights import ENTRY_FEATURES, INPUT_FEATURES, MODELS

START = {"unit_model": 1.2, "joint_model": 1.0, "forward": 1.0, "backward": 1.0, "length": 2.0}


def corpora(data: Path) -> Iterator[tuple[list[Pair], int]]:
    """Pairs, and how many of the last are held out."""
    for name in ("train.txt", "train-romanized.txt"):
        pairs = read_aligned(data / "aligned" / name)
        for start in range(0, len(pairs), 150):
            yield pairs[start:] + pairs[:start], 150
    for name in ("news/train.tsv", "everyday/train.tsv", "everyday/train-romanized.tsv"):
        rows = read_rows(data / name)[-3000:]
        pairs = [
            Pair(tokenize_line(tidy(s)).phrases, tokenize_line(tidy(t)).phrases) for s, t in rows
        ]
        yield pairs, 500
        yield pairs[:800], 400


def batches(pairs: list[Pair], held_out: int) -> Iterator[tuning.TuningBatch]:
    """Both directions, unspaced and spaced."""
    trainer = TranslatorTrainer(LANGUAGES, pairs)
    for side in 0, 1:
        bitext, style = trainer.bitext(side), trainer.style(side)
        for found in tuning.held_out(bitext, slice(-held_out, None), PROFILES[side], style):
            yield from found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = [batch for corpus in corpora(parser.parse_args().data) for batch in batches(*corpus)]
    names = MODELS + ENTRY_FEATURES + INPUT_FEATURES
    weights = tuning.tune(np.array([START.get(name, 0.0) for name in names]), data)
    # Scale changes no best path. Tuning inflates it, which would leave little to draw from.
    for name, weight in zip(names, weights * START["unit_model"] / weights[0], strict=True):
        print(f"{name}\t{weight:.2f}")


if __name__ == "__main__":
    main()
