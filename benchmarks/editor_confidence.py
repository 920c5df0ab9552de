"""Expected against actual share of wholly right pairs, from unspaced text, through the API.

python -m benchmarks.editor_confidence DATA
"""

import argparse
from itertools import pairwise
from pathlib import Path
from statistics import mean

import requests

from benchmarks.data import read_aligned
from benchmarks.server import Studio, studio
from corpus_app.text.brackets import print_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text

BINS = 0, 0.25, 0.5, 0.75, 1.001
FOLDS = 3
SLUG = "confidence"
Outcomes = list[tuple[float, bool]]


def outcomes(ours: Studio, data: Path, reviewed: list[Pair], held_out: list[Pair]) -> Outcomes:
    """Each held-out pair's confidence, and whether its spacing and links are all right."""
    raw, done = ours.folder / "raw.tsv", ours.folder / "done.txt"
    lines = (f"{running_text(p.source)}\t{running_text(p.target)}\n" for p in held_out)
    raw.write_text("".join(lines), "utf-8")
    ours.run("import_corpus", raw, data / "everyday/train.tsv", "--corpus", SLUG)
    if reviewed:
        records = (".da. {}\n.ma. {}\n<\\br>\n".format(*print_pair(pair)) for pair in reviewed)
        done.write_text("".join(records), "utf-8")
        ours.run("import_corpus", done, "--corpus", SLUG, "--reviewed")
    ours.run("propose", "--corpus", SLUG)
    headers = {"Authorization": f"Token {ours.add_member(SLUG, SLUG).split()[-1]}"}
    with ours.serving():
        url = f"{ours.url}/api/corpora/{SLUG}/pairs/?page_size={len(held_out)}"
        rows = requests.get(url, headers=headers, timeout=300).json()["results"]
    shown = (Pair(r["source"], r["target"], [(s - 1, t - 1) for s, t in r["links"]]) for r in rows)
    return [(r["confidence"], a == b) for r, a, b in zip(rows, shown, held_out, strict=True)]


def report(name: str, found: Outcomes) -> None:
    bins = [[each for each in found if low <= each[0] < high] for low, high in pairwise(BINS)]
    cells = (
        f"{mean(c for c, _ in own):.0%} / {mean(r for _, r in own):.0%} ({len(own)})" if own else ""
        for own in [*bins, found]
    )
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    train, dev = (read_aligned(data / f"aligned/{name}.txt") for name in ("train", "dev"))

    def run(reviewed: list[Pair], held_out: list[Pair]) -> Outcomes:
        with studio() as ours:
            return outcomes(ours, data, reviewed, held_out)

    print("Expected / right (pairs), for each quarter of the scale and for all")
    folds = (
        run([pair for n, pair in enumerate(train) if n % FOLDS != fold], train[fold::FOLDS])
        for fold in range(FOLDS)
    )
    report("train, held out in thirds", [each for fold in folds for each in fold])
    report("train, nothing reviewed", run([], train))
    report("dev, train reviewed", run(train, dev))


if __name__ == "__main__":
    main()
