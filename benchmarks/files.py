"""Import and export beside Label Studio, export's memory, and saves while files come and go.

python -m benchmarks.files DATA [--label-studio VENV] [--only speed|memory|saves|peer|import]
"""

import argparse
import contextlib
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import psutil
import requests

from benchmarks.data import read_rows
from benchmarks.label_studio import label_studio
from benchmarks.server import MANAGE, Studio, median_and_p95, pair_in, studio

FORMATS = "langgeh", "jsonl", "tsv", "xlsx", "tmx", "pharaoh"
_BIG_IMPORT = 50_000
# A fast annotator is many times slower than this.
_SECONDS_BETWEEN_SAVES = 0.03

Rows = list[tuple[str, str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--label-studio", type=Path, metavar="VENV")
    parser.add_argument("--only", choices=["speed", "memory", "saves", "peer", "import"])
    arguments = parser.parse_args()
    rows = read_rows(arguments.data / "news" / "train.tsv")
    for name, measure in ("speed", speed), ("memory", memory), ("saves", saves):
        if arguments.only in (None, name):
            with studio() as ours:
                # Creates the database, which no timing should include.
                ours.run("import_corpus", _table(ours, rows[:10]), "--corpus", "big")
                measure(ours, rows)
    if arguments.label_studio and arguments.only in (None, "peer"):
        with label_studio(arguments.label_studio) as peer:
            with _timed("Label Studio, import"):
                peer.import_rows(rows)
            with _timed("Label Studio, export"):
                if peer.export_all() != len(rows):
                    raise RuntimeError("Label Studio did not export every pair.")
    if arguments.label_studio and arguments.only in (None, "import"):
        imports_turn_about(rows, arguments.label_studio)


def imports_turn_about(rows: Rows, venv: Path) -> None:
    """So that both meet the same load."""
    with studio() as ours, label_studio(venv) as peer:
        ours.run("import_corpus", _table(ours, rows[:10]), "--corpus", "first")
        for number in range(3):
            with _timed("import"):
                ours.run("import_corpus", _table(ours, rows), "--corpus", f"news{number}")
            peer.start_project()
            with _timed("Label Studio, import"):
                peer.import_rows(rows)


def speed(ours: Studio, rows: Rows) -> None:
    """Commands are timed whole, with their start-up."""
    with _timed("import"):
        ours.run("import_corpus", _table(ours, rows), "--corpus", "news")
    ours.run("propose", "--corpus", "news")
    export = partial(ours.run, "export_corpus", "-o", ours.folder / "out", "--corpus")
    with _timed("export jsonl, proposing every pair's links"):
        export("news", "--format", "jsonl", "--with-proposals")
    with _timed("import with links, as reviewed"):
        ours.run("import_corpus", _table(ours, rows, links=True), "--corpus", "done", "--reviewed")
    for name in FORMATS:
        with _timed(f"export {name}"):
            export("done", "--format", name)
    with _timed("release"):
        ours.run("make_release", "--corpus", "done", "--name", "1", "-o", ours.folder / "out")


def memory(ours: Studio, rows: Rows) -> None:
    for times in 1, 10:
        table = _table(ours, rows * times, links=True)
        corpus = "--corpus", f"times{times}"
        peaks = {"import": _peak_megabytes(ours, "import_corpus", table, *corpus, "--reviewed")}
        for name in FORMATS:
            peaks[name] = _peak_megabytes(ours, "export_corpus", *corpus, "--format", name)
        print(f"peak MB for {len(rows) * times:,} pairs: {peaks}", flush=True)


def saves(ours: Studio, rows: Rows) -> None:
    """One person confirms pairs in the editor, while an admin works in another corpus."""
    ours.run("import_corpus", _table(ours, rows[:3000]), "--corpus", "news")
    ours.run("propose", "--corpus", "news")
    for slug in "news", "big":
        ours.add_member("admin", slug)
    big = _table(ours, list(islice(cycle(rows), _BIG_IMPORT)))
    with ours.serving(), ThreadPoolExecutor(1) as pool:
        annotator, admin = ours.log_in("admin"), ours.log_in("admin")
        pair = pair_in(annotator.get(f"{ours.url}/corpora/news/align/"))
        phases: dict[str, Callable[[], None]] = {
            "the workers' start": partial(time.sleep, 5),
            "nothing": partial(time.sleep, 8),
            "the import": partial(_import_by_page, admin, ours.url, big),
            "its withdrawal": partial(_withdraw_by_page, admin, ours.url),
        }
        for name, work in phases.items():
            running, seconds = pool.submit(work), []
            with _timed(name):
                while not running.done():
                    started = time.perf_counter()
                    pair = ours.confirm_and_next(annotator, pair)
                    seconds.append(time.perf_counter() - started)
                    time.sleep(_SECONDS_BETWEEN_SAVES)
            running.result()
            print(
                f"  {len(seconds)} saves: {median_and_p95(seconds)}, slowest {max(seconds):.2f} s"
            )


def _import_by_page(admin: requests.Session, url: str, table: Path) -> None:
    job = admin.post(f"{url}/corpora/big/import/", files={"file": table.read_bytes()}).url
    _wait_for(admin, job, "The first pairs")
    admin.post(job, {"has_header": "on", "source": 1, "target": 2, "store": ""})
    _wait_for(admin, job, f"Imported {_BIG_IMPORT:,} pairs")


def _withdraw_by_page(admin: requests.Session, url: str) -> None:
    (job,) = re.findall(r"/corpora/big/import/\d+/", admin.get(f"{url}/corpora/big/import/").text)
    admin.post(f"{url}{job}undo/", {"withdraw": ""}).raise_for_status()
    # The job's page goes with the last of its rows.
    _wait_for(admin, url + job, "")


def _wait_for(admin: requests.Session, url: str, text: str) -> None:
    """Until the page holds the text or, with no text, until it is gone."""
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        reply = admin.get(url)
        if text in reply.text if text else reply.status_code == 404:
            return
        time.sleep(0.7)
    raise RuntimeError(f"{url} never said “{text}”.")


def _table(ours: Studio, rows: Rows, *, links: bool = False) -> Path:
    """Any links are the diagonal, which costs as much to store and write as true ones."""
    lines = ["nan\tcmn\tlinks" if links else "nan\tcmn"]
    for row in rows:
        diagonal = " ".join(f"{n}-{n}" for n in range(min(len(side.split()) for side in row)))
        lines.append("\t".join([*row, diagonal] if links else row))
    (path := ours.folder / "pairs.tsv").write_text("\n".join(lines), "utf-8")
    return path


def _peak_megabytes(ours: Studio, *arguments: str | Path) -> int:
    command = [sys.executable, MANAGE, *arguments]
    process = psutil.Popen(command, env=ours.environment, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"{arguments[0]} failed.")
    return peak >> 20


@contextlib.contextmanager
def _timed(name: str) -> Iterator[None]:
    """Processor time is given too, because it holds up on a busy computer."""
    started, used = time.perf_counter(), _processor_seconds()
    yield
    wall, processor = time.perf_counter() - started, _processor_seconds() - used
    print(f"{name}: {wall:.2f} s ({processor:.2f} s of processor time)", flush=True)


def _processor_seconds() -> float:
    """Of this process and all under it, running or ended."""
    own = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [own, *own.children(recursive=True)])


if __name__ == "__main__":
    main()
