"""The product's own commands, run on a corpus in a temporary folder."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from alignment_app.aligner.lcs import keys_and_phrases
from benchmarks.alignment_sets import LinkSet
from benchmarks.data import read_aligned
from corpus_app.learning.alignment.batches import phrase_units
from corpus_app.text.languages import PLAIN
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import spaced

MANAGE = Path(__file__).parent.parent / "manage.py"


def through_commands(
    known: LinkSet, asked: Sequence[Pair], spaces: str = ""
) -> tuple[float, list[Sequence[Link]]]:
    """The wall time of `propose`, and the links exported for `asked`, which go in without any.

    `spaces` says what those in the set's text separate.
    """
    with TemporaryDirectory() as name:
        folder = Path(name)

        def load(name: str, pairs: Sequence[Pair], *options: str) -> None:
            rows = [(*known.languages, "links"), *map(_row, pairs)]
            width = 3 if "--reviewed" in options else 2
            lines = ("\t".join(row[:width]) + "\n" for row in rows)
            (folder / name).write_text("".join(lines), "utf-8")
            if pairs:
                languages = "--languages", *known.languages
                _manage(folder, "import_corpus", folder / name, *languages, *options)

        load("text.tsv", known.text, *(["--spaces", spaces] if spaces else []))
        load("reviewed.tsv", known.linked, "--reviewed", "--spaces", "phrases")
        load("asked.tsv", asked, "--spaces", "phrases")
        seconds = _manage(folder, "propose")
        if not asked:
            return seconds, []
        _manage(folder, "export_corpus", "--with-proposals", "-o", folder / "out.txt")
        exported = read_aligned(folder / "out.txt")[-len(asked) :]
    return seconds, list(map(_by_given_phrases, exported, asked))


def _row(pair: Pair) -> tuple[str, str, str]:
    # One phrase alone is running text, whose spaces have to stay.
    source, target = (side[0] if len(side) == 1 else spaced(side) for side in pair[:2])
    return source, target, " ".join(f"{s}-{t}" for s, t in pair.links)


def _by_given_phrases(exported: Pair, asked: Pair) -> list[Link]:
    """Importing cuts a phrase such as `NOS/NTR` at its mark, so links are traced back by units."""
    places = []
    for ours, theirs in zip(exported[:2], asked[:2], strict=True):
        _, phrase_of = keys_and_phrases(theirs, PLAIN)
        starts = accumulate((len(phrase_units(phrase)) for phrase in ours[:-1]), initial=0)
        places.append([phrase_of[min(start, len(phrase_of) - 1)] for start in starts])
    return sorted({(places[0][s], places[1][t]) for s, t in exported.links})


def _manage(folder: Path, *arguments: str | Path) -> float:
    environment = os.environ | {"LANGGEH_DATA_DIR": str(folder / "data")}
    # A benchmark must never write to someone's real database.
    environment.pop("DATABASE_URL", None)
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, MANAGE, *arguments, "--corpus", "benchmark"],
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start
