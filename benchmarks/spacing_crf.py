"""The peer for spacing: a B/I/E/S CRF over the units and bigrams in a window of five.

Needs python-crfsuite, which the product does not: python -m benchmarks.spacing_crf DATA
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from benchmarks.data import read_aligned
from benchmarks.spacing import read_spaced, score
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import units


def features(phrases: Phrases) -> list[list[str]]:
    padded = ["^", "^", *(unit for phrase in phrases for unit in units(phrase)), "$", "$"]
    return [
        [f"{k}:{' '.join(padded[i + k : i + k + n])}" for n in (1, 2) for k in range(6 - n)]
        for i in range(len(padded) - 4)
    ]


def tags(phrases: Phrases) -> list[str]:
    lengths = [len(units(phrase)) for phrase in phrases]
    return list("".join("S" if n == 1 else "B" + "I" * (n - 2) + "E" for n in lengths))


def cut(phrases: Phrases, tagged: Sequence[str]) -> list[str]:
    found = (unit for phrase in phrases for unit in units(phrase))
    return "".join(u + " " * (tag in "ES") for u, tag in zip(found, tagged, strict=True)).split()


def space(train: Sequence[Phrases], dev: Sequence[Phrases]) -> list[list[str]]:
    trainer = pycrfsuite.Trainer(params={"c2": 0.3, "max_iterations": 80}, verbose=False)
    for phrases in train:
        trainer.append(features(phrases), tags(phrases))
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder) / "model")
        trainer.train(model)
        tagger = pycrfsuite.Tagger()
        with tagger.open(model):
            return [cut(phrases, tagger.tag(features(phrases))) for phrases in dev]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name, read, suffix in (("news", read_spaced, "tsv"), ("aligned", read_aligned, "txt")):
        train, dev = (read(data / name / f"{part}.{suffix}") for part in ("train", "dev"))
        started = time.perf_counter()
        sides = [space([p[:2][side] for p in train], [p[:2][side] for p in dev]) for side in (0, 1)]
        result = score(list(zip(*sides, strict=True)), dev)
        print(f"{name}: {result}; takes {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
