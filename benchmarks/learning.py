"""What one annotator's saves cost the server, and how soon the translator knows each.

python -m benchmarks.learning DATA [--pairs N] [--encoder NAME] [--manage OTHER]
"""

import argparse
import contextlib
import sqlite3
import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import requests

from benchmarks.scale_class import is_known
from benchmarks.scale_corpus import write_files
from benchmarks.server import MANAGE, Studio, pair_in, studio
from benchmarks.waiting import wait_for

_SAVES, _SECONDS_APART, _SECONDS_AFTER = 60, 3, 120
_READINGS = 2000


class Cost(NamedTuple):
    """Of the server and its workers so far."""

    seconds: float
    written: int

    @classmethod
    def of(cls, ours: Studio) -> "Cost":
        assert ours.process
        processes = [ours.process, *ours.process.children(recursive=True)]
        # Linux also counts what is written and deleted before it reaches the disk.
        written = (getattr(io := p.io_counters(), "write_chars", io.write_bytes) for p in processes)
        return cls(sum(sum(p.cpu_times()[:4]) for p in processes), sum(written))

    def since(self, earlier: "Cost") -> str:
        megabytes = (self.written - earlier.written) / 1e6
        return f"{self.seconds - earlier.seconds:.1f} CPU-seconds, {megabytes:.0f} MB written"


def fill(ours: Studio, data: Path, size: int, encoder: str) -> None:
    """With work for every model: reviewed pairs, unspaced ones, readings and trees."""
    reviewed, rest, read = (ours.folder / name for name in ("done.txt", "rest.tsv", "read.tsv"))
    write_files(data, size, reviewed, rest)
    rest.write_text(rest.read_text("utf-8").replace(" ", ""), "utf-8")
    lines = (data / "everyday/train-readings.tsv").read_text("utf-8").splitlines(keepends=True)
    read.write_text("".join(lines[: 1 + _READINGS]), "utf-8")
    for file, *options in (reviewed, "--reviewed"), (rest,), (read, "--reference"):
        ours.run("import_corpus", file, "--corpus", "big", *options)
    trees = data / "treebanks/cmn.train.conllu"
    ours.run("import_treebank", trees, "--corpus", "big", "--language", "cmn")
    _value(ours, "UPDATE corpus_app_corpus SET is_public = 1, encoder = ?", encoder)


def wait_for_the_jobs(ours: Studio) -> None:
    jobs = "SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE finished_at IS NULL"
    wait_for(lambda: not _value(ours, jobs), "every job to end", seconds=3600)


def measure(ours: Studio) -> None:
    start, browser = Cost.of(ours), ours.log_in("teacher")
    # The first query has the worker index the corpus.
    browser.get(f"{ours.url}/corpora/big/query/?query=的").raise_for_status()
    wait_for_the_jobs(ours)
    print(f"First training: {Cost.of(ours).since(start)}", flush=True)
    for file in sorted(ours.folder.rglob("*.npz")):
        print(f"  {file.name.rpartition('-')[0]}: {file.stat().st_size / 1e6:.1f} MB")
    pair = pair_in(browser.get(f"{ours.url}/corpora/big/align/"))
    # This loads the translator.
    visitor = requests.Session()
    is_known(ours, visitor, pair)
    start, began, waits = Cost.of(ours), time.monotonic(), []
    for number in range(1, _SAVES + 1):
        sent, following = time.monotonic(), ours.confirm_and_next(browser, pair)
        if is_known(ours, visitor, pair):
            waits.append(time.monotonic() - sent)
        pair = following
        time.sleep(max(0, began + number * _SECONDS_APART - time.monotonic()))
    print(f"The translator knew {len(waits)} of {_SAVES} sentences when first asked")
    if waits:
        median, longest = statistics.median(waits), max(waits)
        print(f"  from the save to its answer: median {median:.2f} s, longest {longest:.2f} s")
    time.sleep(_SECONDS_AFTER)
    end = Cost.of(ours)
    print(f"{_SAVES} saves and {_SECONDS_AFTER} s after them: {end.since(start)}", flush=True)
    wait_for_the_jobs(ours)
    minutes = (time.monotonic() - began - _SAVES * _SECONDS_APART) / 60
    print(f"Until training ends, {minutes:.0f} min after the last save: {Cost.of(ours).since(end)}")


def _value(ours: Studio, sql: str, *parameters: str) -> Any:
    database = sqlite3.connect(ours.folder / "langgeh.sqlite3", timeout=30, isolation_level=None)
    with contextlib.closing(database):
        return next(database.execute(sql, parameters), [None])[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=36_000)
    parser.add_argument("--encoder", default="", help="With one, the parser is trained too.")
    parser.add_argument("--manage", type=Path, default=MANAGE, help="Another version's manage.py.")
    options = parser.parse_args()
    with studio(options.manage) as ours:
        # A benchmark must never write to someone's real database.
        ours.environment.pop("DATABASE_URL", None)
        fill(ours, options.data, options.pairs, options.encoder)
        ours.add_member("teacher", "big")
        with ours.serving():
            measure(ours)


if __name__ == "__main__":
    main()
