"""After a deletion, the text is on no page, and then in no byte of the data folder."""

import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django_tasks_db.models import DBTaskResult

from alignment_app.models import PossibleMistake
from alignment_app.team import practice
from corpus_app.concordance import shortlist
from corpus_app.corpora.first_corpus import load_sample_if_new
from corpus_app.db import remnants
from corpus_app.documents.deletion import delete_for_good, erase_discarded
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions
from corpus_app.imports.tasks import start_import
from corpus_app.models import Corpus, Document, ImportJob, Role, SentencePair, TrainedModel
from corpus_app.releases.build import make_release
from corpus_app.worker import housekeeping, queues
from corpus_app.worker.runner import Worker
from tests.helpers import aligned, confirm, load, work_off_the_jobs
from tests.translated_pairs import ALL

WORD = "鑫鱻"
SECRET = f"{WORD}[1] 代誌[2]", f"事情(2) {WORD}的(1)"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's files.")


@pytest.fixture(autouse=True)
def _files_of_its_own(settings):
    settings.MEDIA_ROOT = settings.DATA_DIR / "erasure"
    yield
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)


@pytest.fixture
def owner(transactional_db, member, client):
    user = member("owner", Role.ADMIN)
    client.force_login(user)
    return user


@pytest.fixture
def secret(corpus, owner):
    """A document whose text has got everywhere that it can."""
    load(corpus, aligned(*ALL), reviewed=True, name="open")
    text = aligned(*[(f"{SECRET[0]} {n}[3]", f"{SECRET[1]} {n}(3)") for n in range(60)])
    start_import(corpus, owner, [File("left.txt", text.encode())], ImportOptions(), preview=True)
    pairs = load(corpus, text, name="secret")
    pair = confirm(owner, pairs[0], *SECRET)
    work_off_the_jobs()
    confirm(owner, pairs[1], *SECRET)
    make_release(corpus, "1")
    exercise = practice.make_set(corpus, "Week 1", 2, pair.document).exercises.first()
    practice.attempt(exercise, owner, exercise.work)
    PossibleMistake.objects.create(corpus=corpus, pair=pair, version=1, score=1, links=())
    DBTaskResult.objects.exclude(finished_at=None).update(traceback=f"KeyError: {WORD}")
    if connection.vendor == "sqlite":
        # This leaves far more behind than the stray copies that compacting is there for.
        connection.cursor().execute("PRAGMA secure_delete=OFF")
        copy_the_database("before-upgrade-1.sqlite3")
    return pair.document


def copy_the_database(name):
    with contextlib.closing(sqlite3.connect(settings.DATA_DIR / name)) as copy:
        connection.connection.backup(copy)
    return settings.DATA_DIR / name


def files_with_the_word():
    forms = [WORD.encode(codec) for codec in ("utf-8", "utf-16-le", "utf-32-le")]
    forms.append(json.dumps(WORD).strip('"').encode())
    files = [path for path in settings.DATA_DIR.rglob("*") if path.is_file()]
    return [path for path in files if any(f in data for data in unpacked(path) for f in forms)]


def unpacked(path):
    if path.name.startswith("test.sqlite3"):
        # In another process, since closing the file here would drop SQLite's locks on it.
        code = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
        yield subprocess.check_output([sys.executable, "-c", code, path])
    else:
        yield path.read_bytes()
    if path.suffix in (".zip", ".npz") and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())


def finish_the_jobs():
    """Each job may queue another."""
    while DBTaskResult.objects.filter(finished_at=None).exists():
        work_off_the_jobs()
    assert not DBTaskResult.objects.failed().exists()


def test_a_deleted_documents_text_leaves_the_pages_at_once_and_then_the_disk(
    secret, corpus, client
):
    places = {path.parent.name for path in files_with_the_word()}
    assert {"imports", "models", "releases"} <= places
    # As if the clock had been set back since the import.
    TrainedModel.objects.update(created_at="2000-01-01T00:00Z")
    assert WORD in client.get("/corpora/stories/search/?query=代誌").text
    assert corpus.pk in shortlist._copies
    upload = ImportJob.objects.get().get_absolute_url()

    client.post(f"/corpora/stories/documents/{secret.pk}/delete/", {"title": "secret"})
    assert [path for path in files_with_the_word() if ".sqlite3" not in path.name] == []
    assert corpus.pk not in shortlist._copies
    set_id = corpus.practice_sets.get().pk
    pages = "pairs inbox dashboard proposals sheet dictionary dictionary/new-terms releases/1"
    urls = [f"/corpora/stories/{page}/" for page in (*pages.split(), f"practice/{set_id}")]
    urls += [upload, "/corpora/stories/search/?query=代誌"]
    assert [url for url in urls if WORD in client.get(url, follow=True).text] == []

    finish_the_jobs()
    assert files_with_the_word() == []
    assert SentencePair.objects.count() == len(ALL)
    assert TrainedModel.objects.exists()


def test_a_deleted_corpus_goes_at_once_and_leaves_nothing(secret, corpus, client, admin_client):
    other = Corpus.objects.create(slug="other", name="Other")
    load(other, aligned(*ALL))
    corpus.releases.update(is_public=True)
    client.post("/corpora/stories/settings/delete/", {"name": "Other"})
    assert client.get("/corpora/stories/").status_code == 200

    client.post("/corpora/stories/settings/delete/", {"name": " Stories "})
    for url in "/corpora/stories/", "/corpora/stories/releases/1/":
        assert admin_client.get(url).status_code == 404
    assert "Stories" not in admin_client.get("/").text
    Corpus.objects.create(slug="stories", name="Again")

    finish_the_jobs()
    assert files_with_the_word() == []
    assert [c.name for c in Corpus.with_discarded.all()] == ["Again", "Other"]
    assert Document.objects.get().corpus == other
    kept = TrainedModel.objects.values_list("file", flat=True)
    left = {f"{p.parent.name}/{p.name}" for p in settings.MEDIA_ROOT.glob("*/*")}
    assert left <= set(kept)


def test_the_sample_comes_with_the_first_start_and_not_back_once_deleted(
    transactional_db, client, django_user_model, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    # No site admin is ever made where accounts come from `add_member`.
    teacher = django_user_model.objects.create_user("teacher")
    load_sample_if_new()
    sample = Corpus.objects.get()
    sample.memberships.create(user=teacher, role=Role.ADMIN)
    client.force_login(teacher)
    client.post("/corpora/sample/settings/delete/", {"name": sample.name})
    load_sample_if_new()
    assert not Corpus.objects.exists()


def test_a_zip_that_windows_holds_open_is_deleted_later_and_not_backed_up(
    corpus, owner, monkeypatch, run, tmp_path
):
    def unlink(path, missing_ok=False, unlink=Path.unlink):
        if path.suffix == ".zip":
            raise PermissionError
        unlink(path, missing_ok)

    [pair] = load(corpus, aligned(SECRET), reviewed=True)
    name = make_release(corpus, "1").file.name
    with monkeypatch.context() as downloading:
        downloading.setattr(Path, "unlink", unlink)
        delete_for_good(pair.document)
        housekeeping.finish_deletions()
    assert default_storage.exists(name)
    run("backup", "-o", tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert [member for member in backup.namelist() if name in member] == []
    Worker(queues.FILES).take_a_turn()
    assert list(settings.MEDIA_ROOT.glob(f"{name}*")) == []


@on_sqlite
def test_a_copy_from_before_the_document_is_kept(corpus, owner):
    earlier = copy_the_database("before-upgrade-2.sqlite3")
    [pair] = load(corpus, aligned(SECRET))
    later = copy_the_database("before-upgrade-3.sqlite3")
    remnants.delete_copies_with(corpus.pk, pair.document_id)
    assert (earlier.exists(), later.exists()) == (True, False)


@on_sqlite
def test_the_log_is_emptied_later_if_someone_is_reading(corpus, owner):
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    with contextlib.closing(sqlite3.connect(connection.settings_dict["NAME"])) as export:
        export.execute("BEGIN")
        export.execute("SELECT * FROM corpus_app_corpus").fetchall()
        remnants.compact.call()
    assert log.stat().st_size
    remnants.compact.call(**DBTaskResult.objects.get().args_kwargs["kwargs"])
    assert log.stat().st_size == 0


def has_free_pages():
    return connection.cursor().execute("PRAGMA freelist_count").fetchone() != (0,)


def take_up_compacting():
    job = DBTaskResult.objects.get(task_path=remnants.compact.module_path)
    job.delete()
    remnants.compact.call(**job.args_kwargs["kwargs"])


@on_sqlite
@pytest.mark.parametrize("work_goes_on", [False, True])
def test_a_large_file_is_compacted_in_a_pause_or_else_at_last(
    corpus, owner, monkeypatch, work_goes_on
):
    monkeypatch.setattr(remnants, "_BYTES_WRITTEN_UNNOTICED", 0)
    monkeypatch.setattr(remnants, "_MOST_WAITS", 3 if work_goes_on else 100)
    pairs = load(corpus, aligned(*ALL))
    many = "".join(f"伊 {n}\t他 {n}\n" for n in range(2000))
    delete_for_good(load(corpus, many, name="many")[0].document)
    erase_discarded.call()
    for pair in pairs[:3]:
        confirm(owner, pair, *SECRET)
        take_up_compacting()
        assert has_free_pages()
    if work_goes_on:
        confirm(owner, pairs[3], *SECRET)
    take_up_compacting()
    assert not has_free_pages()


@on_sqlite
def test_saves_do_not_wait_for_the_worker_with_the_lowest_priority(corpus, owner):
    remnants.compact_soon()
    assert Worker(queues.FILES).take_a_turn()
    assert DBTaskResult.objects.get(task_path=remnants.compact.module_path).status == "SUCCESSFUL"
