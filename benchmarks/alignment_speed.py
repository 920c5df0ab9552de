"""The aligner's time and memory: `python -m benchmarks.alignment_speed DATA ENVIRONMENT`.

ENVIRONMENT is a virtual environment that has eflomal. Run it on a quiet machine.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from alignment_app.aligner.model import Aligner
from benchmarks.alignment_commands import through_commands
from benchmarks.alignment_eflomal import run_eflomal
from benchmarks.alignment_sets import LinkSet
from benchmarks.data import LANGUAGES, read_aligned, read_rows
from corpus_app.learning.alignment.batches import phrase_units
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_spaces
from corpus_app.text.units import is_han

RUNS = 3


def read_text(path: Path) -> list[Pair]:
    return [Pair(split_at_spaces(s), split_at_spaces(t)) for s, t in read_rows(path)]


def seconds(work: Callable[[], object]) -> float:
    phrase_units.cache_clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def train_and_propose(text: Sequence[Pair], reviewed: Sequence[Pair]) -> None:
    Aligner.train(LANGUAGES, text, reviewed).propose(text)


def side_by_side(data: Path, eflomal: Path, reviewed: list[Pair]) -> None:
    print("| Text | eflomal | Train and propose | The whole `propose` command |\n|---|---|---|---|")
    for corpus in ("everyday", "news"):
        path = data / corpus / "train.tsv"
        text, lines = read_text(path), [Pair([s], [t]) for s, t in read_rows(path)]
        runs = [
            (
                run_eflomal(eflomal, text + reviewed)[0],
                seconds(partial(train_and_propose, text, reviewed)),
                through_commands(LinkSet(LANGUAGES, lines, reviewed), [])[0],
            )
            for _ in range(RUNS)
        ]
        peer, *ours = map(median, zip(*runs, strict=True))
        cells = " | ".join(f"{own:.2f} s ({own / peer:.0%})" for own in ours)
        print(f"| {corpus} | {peer:.2f} s | {cells} |", flush=True)


def one_at_a_time(text: list[Pair], reviewed: list[Pair]) -> None:
    arrays = Aligner.train(LANGUAGES, text, reviewed[:200]).to_arrays()
    print(f"\nLoading a model: {1000 * seconds(partial(Aligner.from_arrays, arrays)):.1f} ms")
    aligner = Aligner.from_arrays(arrays)
    for recent in ([], reviewed[200:400]):
        times = [1000 * seconds(partial(aligner.propose, [p], recent)) for p in reviewed[400:]]
        print(
            f"One proposal, {len(recent)} recent corrections: median {median(times):.1f} ms,"
            f" p95 {quantiles(times, n=20)[-1]:.1f} ms"
        )


def enlarged(text: list[Pair], times: int) -> list[Pair]:
    """Each copy swaps the Han characters round, since training skips plain repeats."""
    written = {c for pair in text for phrase in (*pair.source, *pair.target) for c in phrase}
    han = "".join(sorted(filter(is_han, written)))
    copies = []
    for shift in range(times):
        swap = str.maketrans(han, han[shift:] + han[:shift])
        for source, target, _ in text:
            copies.append(
                Pair([p.translate(swap) for p in source], [p.translate(swap) for p in target])
            )
    return copies


def growth(text: list[Pair], reviewed: list[Pair]) -> None:
    for times in (1, 10):
        taken = seconds(partial(train_and_propose, enlarged(text, times), reviewed))
        # Tracing slows the work down, so it gets a run of its own. It counts the text too.
        tracemalloc.start()
        train_and_propose(enlarged(text, times), reviewed)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{times * len(text):,} pairs: {taken:.1f} s, {peak / 1e6:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("environment", type=Path)
    options = parser.parse_args()
    reviewed = read_aligned(options.data / "aligned/train.txt")
    side_by_side(options.data, options.environment, reviewed)
    one_at_a_time(read_text(options.data / "everyday/train.tsv"), reviewed)
    growth(read_text(options.data / "news/train.tsv"), reviewed)


if __name__ == "__main__":
    main()
