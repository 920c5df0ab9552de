import contextlib
import csv
import os
import re
import socket
import subprocess
import sys
import time
import urllib.parse
import urllib.request

import psutil
import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError

from corpus_app.corpora.first_corpus import load_sample
from corpus_app.models import Role, SentencePair
from corpus_app.people.first_admin import setup_token
from tests.helpers import PASSWORD

ACCOUNT = {"username": "teacher", "password1": PASSWORD, "password2": PASSWORD}


def test_the_setup_link_makes_one_admin_and_then_no_more(client, db):
    assert client.post("/setup/guess/", ACCOUNT).status_code == 404
    client.post(f"/setup/{setup_token()}/", ACCOUNT)
    client.post(f"/setup/{setup_token()}/", ACCOUNT | {"username": "second"})
    assert list(User.objects.values_list("username", "is_superuser")) == [("teacher", True)]


def test_the_sample_is_two_thirds_reviewed_and_shows_every_class(run):
    corpus = load_sample()
    pairs = SentencePair.objects.of(corpus)
    assert pairs.count() >= 300
    assert 0.6 < pairs.reviewed().count() / pairs.count() < 0.72
    assert not pairs.unreviewed().exclude(links=None).exists()
    assert "model-labelled" in corpus.documents.get().credit
    for language in corpus.languages:
        lines = run("export_dictionary", "--corpus", "sample", "--source", language).splitlines()
        assert len({row["class"] for row in csv.DictReader(lines, delimiter="\t")}) == 6


def test_add_member_makes_an_account_that_logs_in_and_later_changes_its_role(run, corpus, client):
    token = run(
        "add_member",
        "student",
        "--corpus",
        "stories",
        "--role",
        "annotator",
        stdin=PASSWORD + "\r\n",
    )
    assert client.login(username="student", password=PASSWORD)
    run("add_member", "student", "--corpus", "stories", "--role", "admin")
    assert corpus.memberships.get().role == Role.ADMIN
    headers = {"Authorization": f"Token {token.strip()}"}
    assert client.post("/api/corpora/stories/next/", headers=headers).status_code == 204


@pytest.mark.parametrize("password", ["", "123"])
def test_add_member_refuses_a_missing_or_weak_password(run, corpus, password):
    with pytest.raises(CommandError, match="password"):
        run("add_member", "student", "--corpus", "stories", "--role", "viewer", stdin=password)
    assert not User.objects.exists()


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.2)
    raise TimeoutError


def test_serve_starts_from_nothing_on_loopback_and_its_worker_trains_the_sample(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {**os.environ, "LANGGEH_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    environment["DJANGO_SETTINGS_MODULE"] = "langgeh.settings"
    log = tmp_path / "log"
    with log.open("w") as output:
        command = [sys.executable, settings.BASE_DIR / "manage.py", "serve", "--port", str(port)]
        server = psutil.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        link = wait_for(lambda: re.search(r"http\S+/setup/\S+", log.read_text("utf-8")))[0]
        assert "Create the admin" in urllib.request.urlopen(link).read().decode()
        # On Windows, a virtual environment's Python only starts the one that serves.
        sockets = (psutil if sys.platform == "win32" else server).net_connections()
        listening = [s.laddr for s in sockets if s.status == "LISTEN"]
        assert {address.ip for address in listening if address.port == port} == {"127.0.0.1"}
        wait_for(lambda: list((tmp_path / "files" / "models").glob("*-translator-*")))
        workers = server.children(recursive=True)
    finally:
        server.kill()
        server.wait()
    assert workers
    wait_for(
        lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers), 20
    )
    assert "Traceback" not in log.read_text("utf-8")
