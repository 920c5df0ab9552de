"""The product on a throwaway data folder, driven from outside as its users drive it."""

import contextlib
import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import psutil
import requests

MANAGE = Path(__file__).parent.parent / "manage.py"
PASSWORD = "benchmark password"


class Studio:
    """Uses SQLite, or the database that DATABASE_URL names."""

    def __init__(self, folder: Path, manage: Path = MANAGE) -> None:
        self.folder, self.manage = folder, manage
        self.environment = {**os.environ, "LANGGEH_DATA_DIR": str(folder)}
        # Python would compile the whole project at each start, which it does for no user.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.url = ""
        self.process: psutil.Popen | None = None

    def run(self, *arguments: str | Path, stdin: str = "") -> str:
        result = subprocess.run(
            [sys.executable, self.manage, *arguments],
            env=self.environment,
            input=stdin,
            encoding="utf-8",
            capture_output=True,
        )
        if result.returncode:
            raise RuntimeError(result.stderr)
        return result.stdout

    def add_member(self, name: str, slug: str, role: str = "admin") -> str:
        """Gives the member's API token."""
        return self.run(
            "add_member", name, "--corpus", slug, "--role", role, stdin=PASSWORD
        ).strip()

    @contextlib.contextmanager
    def serving(self, *options: str) -> Iterator[None]:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        command = [sys.executable, str(self.manage), "serve", "--port", str(port), *options]
        with running(
            command, self.environment, self.url, self.folder / "serve.log"
        ) as self.process:
            yield

    def log_in(self, name: str) -> requests.Session:
        """A session that sends the CSRF header with every request, as the pages' scripts do."""
        session = requests.Session()
        url = f"{self.url}/accounts/login/"
        session.get(url)
        session.headers["X-CSRFToken"] = session.cookies["csrftoken"] or ""
        reply = session.post(url, {"username": name, "password": PASSWORD}, allow_redirects=False)
        if not reply.is_redirect:
            raise RuntimeError(f"{name} could not log in.")
        session.headers["X-CSRFToken"] = session.cookies["csrftoken"] or ""
        return session

    def confirm_and_next(self, session: requests.Session, pair: dict[str, Any]) -> dict[str, Any]:
        """The request that Enter sends in the editor. Gives the next pair."""
        work = work_of(pair)
        fields = {"outcome": "confirm", "version": pair["version"], "work": work, "then_next": 1}
        url = f"{self.url}{pair['url']}save/"
        return pair_in(session.post(url, fields, headers={"HX-Request": "true"}))


@contextlib.contextmanager
def studio(manage: Path = MANAGE) -> Iterator[Studio]:
    with tempfile.TemporaryDirectory() as folder:
        yield Studio(Path(folder), manage)


def pair_in(editor_page: requests.Response) -> dict[str, Any]:
    editor_page.raise_for_status()
    found = re.search(r'id="pair-payload"[^>]*>(.*?)</script>', editor_page.text)
    return dict(json.loads(found[1])) if found else {}


def work_of(pair: dict[str, Any]) -> str:
    """A pair that a page was given, as its script sends it back."""
    source, target = ([phrase["text"] for phrase in side] for side in pair["work"]["sides"])
    return json.dumps({"source": source, "target": target, "links": pair["work"]["links"]})


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def running(
    command: Sequence[str], environment: dict[str, str], url: str, log: Path
) -> Iterator[psutil.Popen]:
    """Runs a server from when `url` answers until the block ends."""
    with log.open("a") as output:
        process = psutil.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 300
        while not _answers(url):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield process
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for member in [process, *process.children(recursive=True)]:
                member.kill()
        process.wait()


def median_and_p95(seconds: Sequence[float]) -> str:
    p95 = statistics.quantiles(seconds, n=20)[-1]
    return f"median {1000 * statistics.median(seconds):.1f} ms, p95 {1000 * p95:.1f} ms"


def _answers(url: str) -> bool:
    try:
        return requests.get(url, timeout=30).status_code < 500
    except requests.ConnectionError:
        return False
