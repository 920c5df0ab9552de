"""Readers who stop halfway through an export, against the real web server."""

import contextlib
import http.client
import socket
import sqlite3
import threading

import pytest
from django.conf import settings
from django.db import connection
from django.urls import resolve
from waitress import wasyncore
from waitress.server import create_server

from corpus_app.views.threads import is_export
from langgeh.threads import thread_options

EXPORT = "/corpora/stories/export/jsonl/"
PATIENCE = 60


@contextlib.contextmanager
def serving(application):
    """Gives a function that sends a request, and reads nothing."""
    channels = {}
    server = create_server(application, channels, host="127.0.0.1", port=0, **thread_options())
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    with contextlib.ExitStack() as clients:

        def ask(path):
            client = http.client.HTTPConnection("127.0.0.1", server.effective_port, PATIENCE)
            clients.callback(client.close)
            client.request("GET", path)
            client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
            return client

        yield ask
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
    thread.join()


def test_an_export_is_written_to_its_end_though_nobody_reads_it():
    ended = threading.Semaphore(0)

    def application(environ, start_response):
        start_response("200 OK", [])
        # Twice what waitress would hold by default.
        yield from [b"x" * 2**20] * 32
        ended.release()

    with serving(application) as ask:
        paused = [ask(EXPORT) for _ in range(3)]
        assert all(ended.acquire(timeout=PATIENCE) for _ in paused)
        assert len(paused[0].getresponse().read()) == 32 * 2**20


@pytest.mark.parametrize("export", [EXPORT, "/corpora/stories/query/?query=a&download=csv"])
def test_pages_are_answered_while_many_exports_are_being_written(export):
    may_end = threading.Event()

    def application(environ, start_response):
        if environ["PATH_INFO"].startswith("/corpora/"):
            may_end.wait()
        start_response("200 OK", [])
        return [b"done"]

    with serving(application) as ask:
        exports = [ask(export) for _ in range(20)]
        try:
            assert [ask(p).getresponse().read() for p in ("/health/", "/%ff")] == [b"done"] * 2
        finally:
            may_end.set()
        assert {each.getresponse().read() for each in exports} == {b"done"}


@pytest.mark.parametrize(
    ("path", "query", "expected"),
    [
        ("/corpora/stories/documents/1/export/", "", True),
        ("/corpora/stories/dictionary/nan.lift", "", True),
        ("/corpora/stories/treebanks/", "side=0", True),
        ("/api/corpora/stories/export/", "", True),
        ("/api/corpora/stories/dictionary/export/", "", True),
        ("/corpora/stories/query/", "query=download=", False),
        ("/corpora/stories/search/", "download=csv", False),
    ],
)
def test_views_say_whether_they_export(path, query, expected):
    assert is_export(resolve(path).func, query) == expected


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's files.")
def test_a_write_ahead_log_that_grew_behind_a_reader_shrinks_again(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as database:
        database.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        database.execute("CREATE TABLE large AS SELECT zeroblob(40000000)")
        assert (tmp_path / "db-wal").stat().st_size > 40_000_000
        database.execute("CREATE TABLE small (x)")
        assert (tmp_path / "db-wal").stat().st_size <= 2**24
