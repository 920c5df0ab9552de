"""Sending requests to the corpus `big`, and keeping the time of each under its URL's name."""

import html
import os
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import django
import requests
from django.urls import get_resolver, resolve

from benchmarks.server import Studio


class Stopwatch:
    def __init__(self, ours: Studio) -> None:
        # Only for the URLs' names. The database is never opened from here.
        os.environ.update(ours.environment, DJANGO_SETTINGS_MODULE="langgeh.settings")
        django.setup()
        self.ours = ours
        self._times: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)

    def now(self) -> tuple[float, float]:
        """By the wall, and in the web server's processor time, which holds on a busy computer."""
        assert self.ours.process
        # As Linux's clock_getcpuclockid() gives it. psutil counts only hundredths of a second.
        clock = ~self.ours.process.pid << 3 | 2
        return time.perf_counter(), time.clock_gettime(clock)

    def add(self, method: str, url: str, note: str, started: tuple[float, float]) -> None:
        wall, processor = self.now()
        seconds = wall - started[0], processor - started[1]
        name = str(resolve(urlsplit(url).path).url_name)
        self._times[name, f"{method} {name} {note}"].append(seconds)

    def report(self) -> Iterator[str]:
        """Slowest last: the first time that each request was sent, and the median of the others."""
        rows = [
            (*map(statistics.median, zip(*times[1:] or times, strict=True)), times[0][0], label)
            for (_, label), times in self._times.items()
        ]
        for *seconds, label in sorted(rows):
            usual, processor, first = (f"{1000 * each:8.1f} ms" for each in seconds)
            yield f"{usual}, {processor} of CPU, at first {first}  {label}"
        names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
        if left_out := names - {name for name, _ in self._times}:
            yield f"Not timed: {', '.join(sorted(left_out))}"


class Visitor:
    """One browser, or one program. Paths are relative to the corpus's own."""

    def __init__(self, watch: Stopwatch, session: requests.Session, prefix: str = "") -> None:
        self.watch, self.session = watch, session
        self._base = f"{watch.ours.url}{prefix}/corpora/big/"

    def send(
        self, method: str, path: str, status: int = 200, note: str | None = None, **details: Any
    ) -> requests.Response:
        url, started = urljoin(self._base, path), self.watch.now()
        headers = {"X-CSRFToken": self.session.cookies.get("csrftoken") or ""}
        if details.pop("htmx", False):
            headers["HX-Request"] = "true"
        reply = self.session.request(method, url, headers=headers, allow_redirects=False, **details)
        if reply.status_code != status:
            raise RuntimeError(f"{method} {url} gave {reply.status_code}:\n{reply.text[-3000:]}")
        self.watch.add(method, url, urlsplit(url).query if note is None else note, started)
        return reply

    def get(self, path: str, **details: Any) -> requests.Response:
        return self.send("GET", path, **details)

    def ask(self, path: str, **fields: Any) -> requests.Response:
        """A form that a page's script sends, which is answered in place."""
        return self.send("POST", path, data=fields, htmx=True)

    def submit(self, path: str, files: Any = None, **fields: Any) -> str:
        """A form that is accepted. Gives the address that it leads to."""
        return self.send("POST", path, 302, data=fields, files=files).headers["Location"]


def found_in(page: requests.Response, pattern: str) -> list[str]:
    """The quoted attribute values that match, such as a page's links."""
    return [html.unescape(value) for value in re.findall(f'"({pattern})"', page.text)]
