"""What the first release stored is whole after an upgrade, and after a restore.

make_fixture.py says what is in the archive. Upgrading is slow, so each test makes every check.
"""

import contextlib
import hashlib
import io
import json
import sqlite3
import tarfile
import zipfile

import pytest
from django.db import connection
from django.test import Client
from django_tasks_db.models import DBTaskResult

from corpus_app.db.migrating import migrate_if_needed
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.models import Corpus, Document, SentencePair, TrainedModel
from corpus_app.models.links import LinkFields, link_fields
from corpus_app.text.search import search_key
from tests.helpers import work_off_the_jobs
from tests.upgrade.make_fixture import ARCHIVE, PASSWORD
from translate_app.models import Judgement

PAGES = (
    "",
    *("align/", "sheet/", "pairs/", "inbox/", "dashboard/", "proposals/", "drafts/", "practice/"),
    *("search/?query=欲去", "dictionary/", "dictionary/new-terms/", "glossary/", "translate/"),
    *("evaluation/", "evaluation/judge/", "releases/", "releases/1.0/", "members/", "settings/"),
)


@pytest.fixture
def old(transactional_db, settings, tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    return tmp_path


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The data folder's database is SQLite.")
def test_a_data_folder_is_upgraded(old, settings):
    settings.DATA_DIR, settings.MEDIA_ROOT = old / "data", old / "data" / "files"
    with database_replaced_by(old / "data" / "langgeh.sqlite3"):
        migrate_if_needed()
        assert TrainedModel.objects.exists()
        check_everything(Site(old))


def test_a_backup_is_restored(old, settings, run):
    settings.MEDIA_ROOT = old / "restored"
    run("restore", old / "backup.zip")
    check_everything(Site(old))


@contextlib.contextmanager
def database_replaced_by(path):
    connection.ensure_connection()
    with (
        contextlib.closing(sqlite3.connect(path)) as other,
        contextlib.closing(sqlite3.connect(":memory:")) as own,
    ):
        connection.connection.backup(own)
        other.backup(connection.connection)
        try:
            yield
        finally:
            connection.ensure_connection()
            own.backup(connection.connection)


class Site:
    """The upgraded site, used with the first release's tokens and passwords."""

    def __init__(self, folder):
        self.facts = json.loads((folder / "facts.json").read_text("utf-8"))
        self.browser = Client(SERVER_NAME="localhost")
        assert self.browser.login(username="teacher", password=PASSWORD)

    def page(self, path):
        reply = self.browser.get(f"/corpora/stories/{path}", follow=True)
        assert reply.status_code == 200, path
        return reply.text

    def api(self, path, body=None, name="teacher"):
        headers = {"Authorization": f"Token {self.facts['tokens'][name]}"}
        client = Client(SERVER_NAME="localhost", headers=headers)
        if body is None:
            reply = client.get(f"/api/{path}")
        else:
            reply = client.post(f"/api/{path}", body, "application/json")
        assert reply.status_code < 300, (path, reply.getvalue())
        return reply.getvalue() if reply.streaming else reply.json()

    def results(self, path, field):
        return [row[field] for row in self.api(f"corpora/{path}")["results"]]


def check_everything(site):
    check_the_api_answers_as_it_did(site)
    check_each_language_is_folded_by_its_own_rules(site)
    check_keys_are_as_they_would_be_made_now()
    check_the_release(site)
    check_peoples_work(site)
    check_files_are_known_as_imported(site)
    for path in PAGES:
        site.page(path)
    check_the_waiting_jobs_run(site)
    check_sentences_keep_their_splits(site)
    check_peoples_work(site)


def check_the_api_answers_as_it_did(site):
    """Pairs, history, blind opinions, search, the dictionary, the glossary and the members."""
    for name, path, then in site.facts["answers"]:
        now = site.api(path, name=name)
        assert comparable(now, then) == comparable(then, then), (name, path)


def comparable(value, then):
    """Without fields that are new since `then`, or proposals, which a newer model may change."""
    if isinstance(value, dict) and isinstance(then, dict):
        proposed = {"links", "confidence"} if then.get("is_proposal") else set()
        return {key: comparable(value[key], then[key]) for key in then.keys() - proposed}
    if isinstance(value, list) and isinstance(then, list) and len(value) == len(then):
        return list(map(comparable, value, then))
    return value


def check_each_language_is_folded_by_its_own_rules(site):
    assert site.results("cantonese/concordance/?query=hou2", "source") == [["si1", "hou2"]]
    assert site.results("cantonese/concordance/?query=chair", "source") == [["dang3"]]
    assert site.results("cantonese/concordance/?query=tsair", "source") == []
    assert site.results("cantonese/dictionary/?query=chair", "text") == ["chair"]
    assert len(site.results("romanized/concordance/?query=gua2", "pair")) == 2
    # Once as Guá and once as guá.
    assert sum(site.results("romanized/dictionary/?query=gua", "count")) == 2


def check_keys_are_as_they_would_be_made_now():
    for pair in SentencePair.objects.select_related("corpus"):
        first, second = profiles = pair.corpus.profiles
        assert pair.source_search == search_key(pair.source, first, pair.reading)
        assert pair.target_search == search_key(pair.target, second)
        links = link_fields(pair.work, profiles) if pair.state == "reviewed" else []
        assert sorted(pair.phrase_links.values_list(*LinkFields._fields)) == sorted(links)


def check_the_release(site):
    data = site.api("corpora/stories/releases/1.0/download/")
    assert hashlib.sha256(data).hexdigest() in site.facts["citations"][0]
    Corpus.objects.filter(slug="stories").update(name="Renamed")
    page = Client(SERVER_NAME="localhost").get("/corpora/stories/releases/1.0/").text
    assert [citation for citation in site.facts["citations"] if citation not in page] == []
    assert "personal details: Phone" in site.page("releases/1.0/")


def check_peoples_work(site):
    scores = site.page("practice/1/scores.csv").splitlines()
    assert scores[1].startswith("amy,1,1,")
    verdicts = Judgement.objects.order_by("pk").values_list("judge__username", "is_alternate")
    assert list(verdicts) == [("teacher", True), ("teacher", False)]
    assert "Look at 無 again." in site.page("pairs/?state=returned")
    assert "0900-000-001" in site.api("corpora/stories/export/?format=tsv").decode()


def check_files_are_known_as_imported(site):
    corpus = Corpus.objects.get(slug="stories")
    for name, text in site.facts["files"].items():
        upload = read_upload(corpus, [File(name, text.encode())], ImportOptions())
        assert upload.documents == [], name


def check_the_waiting_jobs_run(site):
    previewed = site.facts["previewed_import"]
    assert "漂亮" in site.page(f"import/{previewed}/")
    site.api(f"jobs/{previewed}/store/", {})
    waiting = list(DBTaskResult.objects.filter(finished_at=None).values_list("pk", "task_path"))
    assert len({path for _, path in waiting}) >= 7
    work_off_the_jobs()
    assert list(DBTaskResult.objects.failed().values_list("task_path", "traceback")) == []
    assert not DBTaskResult.objects.filter(pk__in=dict(waiting), finished_at=None).exists()
    assert {"previewed.txt", "queued.txt"} <= set(site.results("stories/documents/", "title"))
    assert site.results("romanized/releases/", "state") == ["frozen"]
    assert not Document.objects.hidden().exists()
    asked = {"source": "nan", "text": "阿公明仔載欲去病院"}
    assert "醫院" in json.dumps(site.api("corpora/stories/translate/", asked), ensure_ascii=False)


def check_sentences_keep_their_splits(site):
    def splits(name):
        data = site.api(f"corpora/stories/releases/{name}/download/")
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {
                "".join(line.split("\t")[0].split()): split
                for split in ("train", "dev", "test")
                for line in archive.read(f"splits/{split}.tsv").decode().splitlines()[1:]
            }

    release = site.api("corpora/stories/releases/", {"name": "2.0"})
    assert len(splits("1.0")) == release["pairs"]
    assert set(splits("1.0").values()) == {"train", "dev", "test"}
    assert release["other_columns"] == []
    assert splits("2.0") == splits("1.0")
