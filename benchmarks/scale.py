"""Every command, page and API endpoint at one size of corpus, with peak memory.

python -m benchmarks.scale DATA --pairs 365000
scripts/with-postgres python -m benchmarks.scale DATA --pairs 365000
"""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import requests

from benchmarks.data import read_rows
from benchmarks.scale_api import change_through_the_api
from benchmarks.scale_changes import change_everything, judge, start_long_jobs
from benchmarks.scale_class import annotate, crowd, teach
from benchmarks.scale_corpus import write_files
from benchmarks.scale_reads import download_everything, read_everything
from benchmarks.scale_research import change_research, download_research, read_research
from benchmarks.server import MANAGE, PASSWORD, Studio, median_and_p95, studio
from benchmarks.stopwatch import Stopwatch, Visitor

_CORPUS = "--corpus", "big"
_REVIEWED = "reviewed.txt"
_ROUNDS = 4


def command(ours: Studio, *arguments: str | Path, stdin: Path | None = None) -> None:
    """Run a command and print its wall time, processor time and peak memory."""
    started, used, peak = time.perf_counter(), os.times(), 0
    with (stdin or Path(os.devnull)).open("rb") as text, (ours.folder / "log").open("w") as log:
        process = psutil.Popen(
            [sys.executable, MANAGE, *arguments],
            env=ours.environment,
            stdin=text,
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise RuntimeError((ours.folder / "log").read_text())
    name = " ".join(a.name if isinstance(a, Path) else a for a in arguments if a not in _CORPUS)
    wall, processor = time.perf_counter() - started, sum(os.times()[2:4]) - sum(used[2:4])
    print(f"{wall:8.1f} s {processor:8.1f} s of CPU {peak / 2**20:6.0f} MB  {name}", flush=True)


def import_pairs(ours: Studio, data: Path, size: int) -> None:
    reviewed, unreviewed = ours.folder / _REVIEWED, ours.folder / "rest.tsv"
    write_files(data, size, reviewed, unreviewed)
    ours.run("migrate")
    command(ours, "import_corpus", reviewed, *_CORPUS, "--reviewed")
    command(ours, "import_corpus", unreviewed, *_CORPUS)
    ours.run("shell", "-c", f"from benchmarks.scale_corpus import *; add_history({PASSWORD!r})")


def time_commands(ours: Studio, data: Path) -> None:
    lines = ours.folder / "lines"
    lines.write_text(
        "".join(f"{s}\n" for s, _ in read_rows(data / "news/train.tsv")[-1000:]), "utf-8"
    )
    published, nan = data / "as-published", ("--language", "nan")
    command(ours, "load_resource", "itaigi", published / "itaigi.csv", *_CORPUS)
    command(ours, "import_glossary", published / "moe-headwords.csv", *_CORPUS)
    variants = published / "moe-variants.json", published / "moe-headwords.csv"
    command(ours, "import_variants", *variants, *_CORPUS)
    trees = data / "treebanks/cmn.train.conllu"
    command(ours, "import_treebank", trees, *_CORPUS, "--language", "cmn")
    command(ours, "propose", *_CORPUS)
    command(ours, "train_translator", *_CORPUS)
    command(ours, "translate", *_CORPUS, "--source", "nan", stdin=lines)
    command(ours, "space_text", *_CORPUS, *nan, stdin=lines)
    command(ours, "convert", *_CORPUS, "--to", "tailo", stdin=lines)
    command(ours, "parse", *_CORPUS, *nan, stdin=lines)
    command(ours, "export_treebank", *_CORPUS, *nan)
    document = "--document", _REVIEWED, "-o", ours.folder / "document.docx"
    command(ours, "export_document", *_CORPUS, *document)
    command(ours, "export_dictionary", *_CORPUS, "--source", "nan")
    for name in "langgeh", "jsonl", "tsv", "xlsx", "tmx", "pharaoh":
        command(ours, "export_corpus", *_CORPUS, "--format", name, "-o", ours.folder / "export")
    command(ours, "evaluate", *_CORPUS)
    command(ours, "make_release", *_CORPUS, "--name", "1", "-o", ours.folder / "release.zip")
    command(ours, "backup", "-o", ours.folder / "backup.zip")
    if "DATABASE_URL" not in ours.environment:
        with studio() as empty:
            command(empty, "restore", ours.folder / "backup.zip")


def on_jobs(ours: Studio, expression: str) -> str:
    jobs = "from django_tasks_db.models import DBTaskResult; jobs = DBTaskResult.objects"
    return ours.run("shell", "-v0", "-c", f"{jobs}; print({expression})").strip()


def start_due_jobs(ours: Studio) -> None:
    on_jobs(ours, "jobs.filter(started_at=None).update(run_after='2000-01-01T00:00Z')")


def wait_until_idle(ours: Studio) -> None:
    """The worker checks every corpus as it starts, which is not what the pages should meet."""
    time.sleep(3)
    start_due_jobs(ours)
    while on_jobs(ours, "jobs.filter(finished_at=None).count()") != "0":
        time.sleep(3)


def time_class(ours: Studio) -> None:
    start_due_jobs(ours)
    if len(times := crowd(ours, saves=15)) > 1:
        print(f"{len(times)} saves by a class, during training: {median_and_p95(times)}")


def time_requests(ours: Studio, token: str) -> None:
    watch = Stopwatch(ours)
    browser, api = (
        Visitor(watch, ours.log_in("teacher")),
        Visitor(watch, requests.Session(), "/api"),
    )
    api.session.headers["Authorization"] = f"Token {token}"
    for _ in range(_ROUNDS):
        read_everything(browser, api)
        read_research(browser, api)
    download_everything(browser, api)
    download_research(browser, api)
    print(f"Confirm and next: {median_and_p95(annotate(ours, browser.session, saves=30))}")
    waits = teach(ours, browser.session, api.session, saves=10)
    print(f"From a save to its translation: {median_and_p95(waits)}")
    # These come first, since deleting a document takes the index and the evaluation away.
    for _ in range(_ROUNDS):
        change_research(browser, api)
        judge(browser)
    for _ in range(_ROUNDS):
        change_through_the_api(api)
    for _ in range(_ROUNDS):
        change_everything(browser, api)
    # Those changes have queued a retraining.
    time_class(ours)
    if ours.process:
        print(f"The web server holds {ours.process.memory_info().rss / 2**20:.0f} MB")
    start_long_jobs(browser, api)
    print(*watch.report(), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=36_000)
    parser.add_argument("--class-only", action="store_true", help="Time only a class's saves.")
    arguments = parser.parse_args()
    with studio() as ours:
        import_pairs(ours, arguments.data, arguments.pairs)
        if arguments.class_only:
            command(ours, "propose", *_CORPUS)
            # The worker has the other models to train meanwhile.
            with ours.serving():
                annotate(ours, ours.log_in("student0"), saves=3)
                time_class(ours)
            return
        time_commands(ours, arguments.data)
        token = ours.add_member("teacher", "big")
        with ours.serving():
            wait_until_idle(ours)
            # The first query has the worker index the corpus.
            ours.log_in("teacher").get(f"{ours.url}/corpora/big/query/?query=的")
            wait_until_idle(ours)
            time_requests(ours, token)


if __name__ == "__main__":
    main()
