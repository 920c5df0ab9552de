"""eflomal (Östling and Tiedemann, 2016), the aligner's peer, run from its own environment."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from alignment_app.aligner.lcs import keys_and_phrases
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.pairs import Link, Pair


def run_eflomal(environment: Path, pairs: Sequence[Pair]) -> tuple[float, list[list[Link]]]:
    """The wall time of eflomal's default settings over units, and its links between phrases.

    Only eflomal's own process is timed: not tokenizing, and not joining its two directions.
    """
    folders = (environment / "bin", environment / "Scripts")
    program = next(filter(None, (shutil.which("eflomal-align", path=f) for f in folders)), None)
    if program is None:
        raise SystemExit(f"eflomal is not installed in {environment}.")
    sources = [keys_and_phrases(pair.source, TAIWANESE) for pair in pairs]
    targets = [keys_and_phrases(pair.target, TAIWANESE) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        for name, side in (("source", sources), ("target", targets)):
            Path(folder, name).write_text("".join(" ".join(k) + "\n" for k, _ in side), "utf-8")
        arguments = ["-s", "source", "-t", "target", "-f", "forward", "-r", "reverse"]
        start = time.perf_counter()
        subprocess.run([Path(program).absolute(), *arguments], cwd=folder, check=True)
        seconds = time.perf_counter() - start
        joined = map(_grown, _read(Path(folder, "forward")), _read(Path(folder, "reverse")))
    return seconds, [
        sorted({(source[i], target[j]) for i, j in links})
        for (_, source), (_, target), links in zip(sources, targets, joined, strict=True)
    ]


def _read(path: Path) -> list[set[Link]]:
    return [
        {(int(i), int(j)) for i, j in (link.split("-") for link in line.split())}
        for line in path.read_text("utf-8").splitlines()
    ]


def _grown(forward: set[Link], reverse: set[Link]) -> set[Link]:
    """Join two directions by grow-diag-final-and (Koehn and others, 2005)."""
    links = forward & reverse

    def free_ends(link: Link) -> int:
        return sum(all(link[side] != other[side] for other in links) for side in (0, 1))

    def touches(i: int, j: int) -> bool:
        return not links.isdisjoint(product((i - 1, i, i + 1), (j - 1, j, j + 1)))

    waiting = sorted(forward ^ reverse)
    while grown := next((link for link in waiting if touches(*link) and free_ends(link)), None):
        links.add(grown)
    for link in waiting:
        if free_ends(link) == 2:
            links.add(link)
    return links
