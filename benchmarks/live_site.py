"""An install with its processes and busy annotators, for the deployment and fault scripts."""

import contextlib
import itertools
import sqlite3
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import psycopg
import requests

from benchmarks.data import read_aligned
from benchmarks.server import MANAGE, Studio
from benchmarks.waiting import wait_for
from corpus_app.text.brackets import print_pair
from corpus_app.text.pairs import Pair

_ANNOTATORS = 4


class Site(Studio):
    """Its corpus is called `main`, and is run by `admin`."""

    def __init__(self, folder: Path, database_url: str = "") -> None:
        super().__init__(folder / "data")
        self.scratch = folder
        self.log = folder / "log"
        self.database_url = self.environment["DATABASE_URL"] = database_url
        self.processes: list[psutil.Popen] = []
        self.token = ""
        self.certificate: str | bool = True
        self.acknowledged: dict[int, list[list[int]]] = {}
        self.replies: Counter[tuple[int, str]] = Counter()

    def fill(self, reviewed: int, unreviewed: int) -> None:
        for count, options in (reviewed, ["--reviewed"]), (unreviewed, []):
            path = self.scratch / "pairs.txt"
            path.write_text(made_up_pairs(count), "utf-8")
            self.run("import_corpus", path, "--corpus", "main", *options)
        self.token = self.add_member("admin", "main")

    def start(self, *arguments: str) -> psutil.Popen:
        with self.log.open("a") as log:
            command = [sys.executable, str(MANAGE), *arguments]
            process = psutil.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def kill(self, *processes: psutil.Process) -> None:
        """With SIGKILL, children and all. By default, everything."""
        for process in processes or list(self.processes):
            with contextlib.suppress(psutil.NoSuchProcess):
                for member in [process, *process.children(recursive=True)]:
                    member.kill()
            if isinstance(process, psutil.Popen):
                process.wait()
                self.processes.remove(process)

    def api(self, method: str, path: str, **options: Any) -> requests.Response:
        """A path without a leading slash is within the corpus."""
        url = f"{self.url}/api{path if path.startswith('/') else f'/corpora/main/{path}'}"
        headers = {"Authorization": f"Token {self.token}"}
        return requests.request(
            method, url, headers=headers, verify=self.certificate, timeout=120, **options
        )

    def wait_until_healthy(self) -> None:
        def is_healthy() -> bool:
            assert all(process.poll() is None for process in self.processes), "One has ended."
            with contextlib.suppress(requests.ConnectionError):
                return requests.get(f"{self.url}/health/", verify=self.certificate).ok
            return False

        wait_for(is_healthy, "the health check to pass")

    def value(self, query: str) -> Any:
        """Looks into the database, to time a fault or to see what no page shows."""
        connection: Any = (
            psycopg.connect(self.database_url)
            if self.database_url
            else sqlite3.connect(self.folder / "langgeh.sqlite3", timeout=30)
        )
        with contextlib.closing(connection):
            return connection.execute(query).fetchone()[0]

    @contextlib.contextmanager
    def annotating(self, pause: float = 0.1) -> Iterator[None]:
        """People claim and confirm pairs throughout the block, whatever happens to the server."""
        stop = threading.Event()
        people = [
            threading.Thread(target=self._annotate, args=[stop, pause]) for _ in range(_ANNOTATORS)
        ]
        for person in people:
            person.start()
        try:
            yield
        finally:
            stop.set()
            for person in people:
                person.join()

    def wait_for_saves(self, count: int = 20) -> None:
        goal = len(self.acknowledged) + count
        wait_for(lambda: len(self.acknowledged) >= goal, "saves to be acknowledged")

    def check_saves(self) -> str:
        for pair_id, links in self.acknowledged.items():
            pair = self.api("GET", f"/pairs/{pair_id}/").json()
            assert (pair["state"], pair["links"]) == ("reviewed", links), f"Lost: pair {pair_id}"
        half_saved = self.value(
            "SELECT count(*) FROM corpus_app_sentencepair p WHERE version > 0 AND ("
            " NOT EXISTS (SELECT 1 FROM corpus_app_revision WHERE pair_id = p.id"
            " AND version = p.version)"
            " OR NOT EXISTS (SELECT 1 FROM corpus_app_phraselink WHERE pair_id = p.id))"
        )
        assert not half_saved, "A saved pair lacks its revision or its links."
        assert all(status < 400 or status in (502, 503) for status, _ in self.replies), self.replies
        return f"all {len(self.acknowledged)} acknowledged saves are there"

    def _annotate(self, stop: threading.Event, pause: float) -> None:
        while not stop.wait(pause):
            with contextlib.suppress(requests.RequestException):
                reply = self.api("POST", "next/")
                if reply.status_code == 200:
                    pair = reply.json()
                    # Unlike the draft and the neighbours' links, so that a mix-up would show.
                    links = [[1, 1 + pair["id"] % len(pair["target"])]]
                    answer = {"version": pair["version"], "links": links}
                    reply = self.api("PUT", f"/pairs/{pair['id']}/alignment/", json=answer)
                    if reply.ok:
                        self.acknowledged[pair["id"]] = links
                self.replies[reply.status_code, "" if reply.ok else reply.text] += 1


@contextlib.contextmanager
def site(folder: Path, database_url: str = "") -> Iterator[Site]:
    folder.mkdir(exist_ok=True)
    ours = Site(folder, database_url)
    try:
        yield ours
    except BaseException:
        if ours.log.exists():
            print(ours.log.read_text("utf-8")[-4000:], file=sys.stderr)
        raise
    finally:
        ours.kill()


_serial_numbers = itertools.count(1)


def made_up_pairs(count: int) -> str:
    """The sample's pairs over and over, as a LangGeh file. A last phrase makes each one new."""
    sample = read_aligned(MANAGE.parent / "samples" / "sample.txt")
    paragraphs = []
    for pair in itertools.islice(itertools.cycle(sample), count):
        end = f"第{next(_serial_numbers)}"
        links = [*pair.links, (len(pair.source), len(pair.target))]
        source, target = print_pair(Pair([*pair.source, end], [*pair.target, end], links))
        paragraphs.append(f".da. {source}\n.ma. {target}\n<\\br>\n")
    return "".join(paragraphs)
