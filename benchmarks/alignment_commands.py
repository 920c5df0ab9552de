"""The product's own commands, run on a corpus in a temporary folder."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import read_aligned
from corpus_app.text.brackets import print_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import spaced

MANAGE = Path(__file__).parent.parent / "manage.py"


def through_commands(
    text: Path | None, reviewed: Sequence[Pair], asked: Sequence[Pair]
) -> tuple[float, list[Sequence[Link]]]:
    """The wall time of `propose`, and the links exported for `asked`, which go in without any."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        if text:
            _manage(folder, "import_corpus", text)
        if reviewed:
            blocks = (".da. {}\n.ma. {}\n<br>\n".format(*print_pair(pair)) for pair in reviewed)
            (folder / "reviewed.txt").write_text("".join(blocks), "utf-8")
            _manage(folder, "import_corpus", folder / "reviewed.txt", "--reviewed")
        if asked:
            rows = "".join(f"{spaced(pair.source)}\t{spaced(pair.target)}\n" for pair in asked)
            (folder / "asked.tsv").write_text("nan\tcmn\n" + rows, "utf-8")
            _manage(folder, "import_corpus", folder / "asked.tsv", "--spaces", "phrases")
        seconds = _manage(folder, "propose")
        if not asked:
            return seconds, []
        _manage(folder, "export_corpus", "--with-proposals", "-o", folder / "out.txt")
        exported = read_aligned(folder / "out.txt")[-len(asked) :]
    respaced = sum(ours[:2] != theirs[:2] for ours, theirs in zip(exported, asked, strict=True))
    if respaced:
        print(f"{respaced} pairs came back in other phrases than they went in.", file=sys.stderr)
    return seconds, [pair.links for pair in exported]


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
