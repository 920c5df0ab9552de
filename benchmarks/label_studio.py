"""Label Studio as a peer: its default SQLite set-up, over its API, from a venv of its own."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import requests

from benchmarks.server import PASSWORD, free_port, running

_TOKEN = "benchmark0token"
_CONFIG = (
    '<View><Text name="source" value="$source"/><Text name="target" value="$target"/>'
    '<TextArea name="links" toName="target"/></View>'
)
# Without these it listens on every address and calls home.
_QUIET = {
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "COLLECT_ANALYTICS": "false",
}


class LabelStudio:
    def __init__(self, url: str) -> None:
        self._url = url
        self._session = requests.Session()
        self._session.headers["Authorization"] = f"Token {_TOKEN}"
        self.start_project()

    def start_project(self) -> None:
        self._project = self._call(
            "POST", "projects", json={"title": "pairs", "label_config": _CONFIG}
        )["id"]

    def import_rows(self, rows: Sequence[tuple[str, str]]) -> None:
        tasks = [{"source": source, "target": target} for source, target in rows]
        self._call("POST", f"projects/{self._project}/import", json=tasks)

    def next_task(self) -> int:
        return int(self._call("GET", f"projects/{self._project}/next")["id"])

    def save_then_next(self, task: int) -> int:
        links = {
            "from_name": "links",
            "to_name": "target",
            "type": "textarea",
            "value": {"text": ["0-0 1-1"]},
        }
        self._call("POST", f"tasks/{task}/annotations", json={"result": [links]})
        return self.next_task()

    def search(self, text: str) -> int:
        """Fetches the first page of hits, and gives how many there are in all."""
        test = {
            "filter": "filter:tasks:data.source",
            "operator": "contains",
            "type": "String",
            "value": text,
        }
        query = json.dumps({"filters": {"conjunction": "and", "items": [test]}})
        parameters = {"project": self._project, "page_size": 30, "query": query}
        return int(self._call("GET", "tasks", params=parameters)["total"])

    def export_all(self) -> int:
        """Gives how many tasks came out."""
        parameters = {"exportType": "JSON", "download_all_tasks": "true"}
        return len(self._call("GET", f"projects/{self._project}/export", params=parameters))

    def _call(self, method: str, path: str, **details: Any) -> Any:
        reply = self._session.request(method, f"{self._url}/api/{path}", **details)
        reply.raise_for_status()
        return reply.json()


@contextlib.contextmanager
def label_studio(venv: Path) -> Iterator[LabelStudio]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(str(venv / "bin" / "label-studio"), "start", "--no-browser", "--data-dir", folder),
            *("--internal-host", "127.0.0.1", "--port", str(port), "--enable-legacy-api-token"),
            *("--username", "peer@example.org", "--password", PASSWORD, "--user-token", _TOKEN),
        ]
        environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        with running(command, environment | _QUIET, f"{url}/health", Path(folder) / "log"):
            yield LabelStudio(url)
