"""Spacing through the product's commands: the boundaries to add or remove in each dev pair.

python -m benchmarks.spacing DATA [--encoder NAME]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from benchmarks.data import read_aligned, read_rows
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, running_text, spaced, split_at_spaces, tidy
from corpus_app.text.units import is_punctuation

MANAGE = Path(__file__).parent.parent / "manage.py"


def read_spaced(path: Path) -> list[Pair]:
    return [Pair(split_at_spaces(tidy(s)), split_at_spaces(tidy(t))) for s, t in read_rows(path)]


def boundaries(phrases: Phrases) -> set[int]:
    """The boundaries not next to punctuation, counted in characters other than spaces."""
    ends = accumulate(len(phrase.replace(" ", "").replace("·", "")) for phrase in phrases)
    return {
        end
        for end, neighbours in zip(ends, pairwise(phrases), strict=False)
        if not any(map(is_punctuation, neighbours))
    }


def score(proposed: Sequence[Sequence[Phrases]], reference: Sequence[Pair]) -> str:
    """`proposed` holds the two sides of each pair."""
    sides = [
        [
            (boundaries(p[side]), boundaries(r[:2][side]))
            for p, r in zip(proposed, reference, strict=True)
        ]
        for side in (0, 1)
    ]
    edits = [len(a ^ b) + len(c ^ d) for (a, b), (c, d) in zip(*sides, strict=True)]
    f1 = [200 * sum(len(p & r) for p, r in s) / sum(len(p) + len(r) for p, r in s) for s in sides]
    return (
        f"{sum(edits) / len(edits):.2f} edits a pair, {edits.count(0) / len(edits):.0%} need none,"
        f" F1 {f1[0]:.1f} / {f1[1]:.1f}"
    )


def write_table(path: Path, pairs: Sequence[Pair], *, is_spaced: bool) -> Path:
    line = spaced if is_spaced else running_text
    rows = "".join(f"{line(pair.source)}\t{line(pair.target)}\n" for pair in pairs)
    path.write_text(f"nan\tcmn\n{rows}", "utf-8")
    return path


def run(folder: Path, *arguments: str | Path) -> list[str]:
    return subprocess.run(
        [sys.executable, MANAGE, *arguments, "--corpus", "benchmark"],
        env={**os.environ, "LANGGEH_DATA_DIR": str(folder / "data")},
        encoding="utf-8",
        stdout=subprocess.PIPE,
        check=True,
    ).stdout.splitlines()


def report(name: str, folder: Path, dev: Sequence[Pair], encoder: str) -> None:
    """The dev pairs must be the first that the corpus has."""
    started = time.perf_counter()
    run(folder, "propose", "--encoder", encoder)
    seconds = time.perf_counter() - started
    lines = run(folder, "export_corpus", "--format", "jsonl", "--with-proposals")[: len(dev)]
    proposed = [(pair["source"], pair["target"]) for pair in map(json.loads, lines)]
    print(f"{name}: {score(proposed, dev)}; propose takes {seconds:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default="none")
    options = parser.parse_args()
    data, encoder = options.data, options.encoder

    with tempfile.TemporaryDirectory() as name:
        folder, dev = Path(name), read_aligned(data / "aligned/dev.txt")
        run(folder, "import_corpus", write_table(folder / "dev.tsv", dev, is_spaced=False))
        run(folder, "import_corpus", data / "everyday/train.tsv")
        report("everyday, nothing spaced", folder, dev, encoder)
        run(folder, "import_corpus", data / "aligned/train.txt", "--reviewed")
        report("everyday, 600 reviewed", folder, dev, encoder)

    with tempfile.TemporaryDirectory() as name:
        folder, dev = Path(name), read_spaced(data / "news/dev.tsv")
        news = read_spaced(data / "news/train.tsv")
        for number, pairs in enumerate((dev, news[600:5000], news[:600])):
            table = write_table(folder / f"{number}.tsv", pairs, is_spaced=number == 2)
            run(folder, "import_corpus", table)
        report("news, 600 spaced and 4,400 not", folder, dev, encoder)
        if encoder == "none":
            run(folder, "import_corpus", write_table(folder / "3.tsv", news[5000:], is_spaced=True))
            report(f"news, {len(news) - 4400:,} spaced", folder, dev, encoder)


if __name__ == "__main__":
    main()
