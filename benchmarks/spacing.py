"""Spacing through the product's commands: boundary F1 on the dev files, and wall time.

python -m benchmarks.spacing DATA
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from benchmarks.data import LANGUAGES, read_aligned, read_rows
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, running_text, split_at_spaces, tidy
from corpus_app.text.units import is_punctuation, units

MANAGE = Path(__file__).parent.parent / "manage.py"


def read_spaced(path: Path) -> list[Pair]:
    return [Pair(split_at_spaces(tidy(s)), split_at_spaces(tidy(t))) for s, t in read_rows(path)]


def side_of(pairs: Sequence[Pair], side: int) -> list[Phrases]:
    return [pair.target if side else pair.source for pair in pairs]


def boundaries(phrases: Phrases) -> set[int]:
    """The boundaries not next to punctuation, counted in characters other than spaces."""
    ends = accumulate(len(phrase.replace(" ", "").replace("·", "")) for phrase in phrases)
    return {
        end
        for end, neighbours in zip(ends, pairwise(phrases), strict=False)
        if not any(map(is_punctuation, neighbours))
    }


def score(proposed: Sequence[Phrases], reference: Sequence[Phrases]) -> str:
    both = [(boundaries(p), boundaries(r)) for p, r in zip(proposed, reference, strict=True)]
    f1 = 200 * sum(len(p & r) for p, r in both) / sum(len(p) + len(r) for p, r in both)
    lengths = [len(units(p)) for phrases in proposed for p in phrases if not is_punctuation(p)]
    return f"F1 {f1:.1f} at {sum(lengths) / len(lengths):.1f} units a phrase"


def report(name: str, imports: Sequence[Sequence[str | Path]], dev: Sequence[Pair]) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str | Path, text: str = "") -> list[str]:
            return subprocess.run(
                [sys.executable, MANAGE, *arguments, "--corpus", "benchmark"],
                env={**os.environ, "LANGGEH_DATA_DIR": folder},
                input=text,
                encoding="utf-8",
                stdout=subprocess.PIPE,
                check=True,
            ).stdout.splitlines()

        for arguments in imports:
            run("import_corpus", *arguments)
        run("propose")
        for side, language in enumerate(LANGUAGES):
            reference = side_of(dev, side)
            text = "".join(f"{running_text(phrases)}\n" for phrases in reference)
            started = time.perf_counter()
            lines = run("space_text", "--language", language, text=text)
            seconds = time.perf_counter() - started
            result = score([line.split() for line in lines], reference)
            print(f"{name}, {language}: {result}; {len(lines):,} lines in {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    everyday, aligned = [data / "everyday/train.tsv"], [data / "aligned/train.txt", "--reviewed"]
    aligned_dev = read_aligned(data / "aligned/dev.txt")
    report("news", [[data / "news/train.tsv"]], read_spaced(data / "news/dev.tsv"))
    report("aligned with everyday", [everyday, aligned], aligned_dev)
    report("aligned alone", [aligned], aligned_dev)
    report("everyday alone, no spaced text", [everyday], aligned_dev)


if __name__ == "__main__":
    main()
