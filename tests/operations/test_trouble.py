"""What people see, and what the log keeps, when a request fails."""

import errno
import sqlite3

import pytest
from django.db import OperationalError, connection
from django.test import Client

from corpus_app.people.first_admin import setup_token
from corpus_app.worker.locks import lock
from langgeh.logs import DiscreetFormatter

EDITOR = "/corpora/stories/align/"


def sqlite_is_full():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.execute("CREATE TABLE too_much (text)")
    error = OperationalError(*caught.value.args)
    error.__cause__ = caught.value
    return error


def failing_with(error):
    def fail(*_):
        raise error

    return connection.execute_wrapper(fail)


@pytest.fixture
def person(annotator):
    client = Client(raise_request_exception=False)
    client.force_login(annotator)
    return client


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError("connection refused"), 503, "database is not answering"),
        (sqlite_is_full(), 503, "disk is full"),
        (OSError(errno.ENOSPC, "No space left on device"), 503, "disk is full"),
        (RuntimeError("a bug"), 500, "could not finish"),
    ],
)
def test_pages_the_editor_and_the_api_say_why_with_no_database(person, log, error, status, words):
    with failing_with(error):
        page = person.get(EDITOR)
        editor = person.get(EDITOR, headers={"HX-Request": "true"})
        api = person.get("/api/corpora/", headers={"Authorization": "Token any"})
    assert {page.status_code, editor.status_code, api.status_code} == {status}
    assert all(words in text for text in [page.text, editor.json()["error"], api.json()["detail"]])
    assert ("Traceback" in log.text) == (status == 500)
    assert person.get("/").status_code == 200


def test_the_log_has_failed_requests_without_keys_or_corpus_text(person, log):
    text = "伊欲來"
    with failing_with(ValueError(text)):
        person.get(f"/setup/{setup_token()}/", {"q": text})
    assert "GET /setup/***/ gave 500" in log.text and "ValueError" in log.text
    assert setup_token() not in log.text and text not in log.text and "q=" not in log.text


def test_health_needs_the_database_and_a_live_worker(client, db):
    assert client.get("/health/").json()["worker"] is False
    with lock("worker-alive"):
        assert client.get("/health/").status_code == 200
        with failing_with(OperationalError()):
            reply = client.get("/health/")
    assert (reply.status_code, reply.json()["database"]) == (503, False)


def test_a_wrong_address_and_a_stale_form_are_explained(client, db, log):
    assert "does not go by" in client.get("/", headers={"Host": "other.example"}).text
    assert "LANGGEH_ALLOWED_HOSTS" in log.text and "Traceback" not in log.text
    assert "Reload the page" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
