import io
import json
import os
import threading
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection, models

from corpus_app.backups import write
from corpus_app.models import Corpus, Release
from corpus_app.releases.build import make_release
from tests.helpers import PASSWORD, confirm, load

TEXT = "伊 欲來\t他 要來\n𪜶 無來\t他們 沒來\n"
JOBS = "django_tasks_database"


@pytest.fixture
def pairs(transactional_db, corpus, annotator, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    corpus.description = 'Tab\t, line\r\n, \\N, "ta̍k" and \u2028'
    corpus.save()
    pairs = load(corpus, TEXT)
    load(corpus, TEXT, is_reference=True)
    confirm(annotator, pairs[0], "伊[1] 欲來[2]", "他(1) 要來(2)")
    make_release(corpus, "1.0")
    return pairs


@pytest.fixture
def backup(pairs, run, tmp_path):
    run("backup", "-o", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def empty_the_install():
    for release in Release.objects.all():
        release.file.delete(save=False)
    call_command("flush", interactive=False)


def altered(backup, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return backup


def test_everything_comes_back_after_a_trip_through_sqlite(pairs, run, other, tmp_path, client):
    deleted_id = Corpus.objects.create(slug="deleted").pk
    Corpus.objects.filter(pk=deleted_id).delete()
    rows = every_row()
    with Release.objects.get().file.open("rb") as file:
        release = file.read()
    run("backup", "-o", tmp_path / "there.zip")
    other.run("restore", tmp_path / "there.zip")
    other.run("backup", "-o", tmp_path / "back.zip")
    empty_the_install()
    run("restore", tmp_path / "back.zip")
    assert every_row() == rows
    with Release.objects.get().file.open("rb") as file:
        assert file.read() == release
    assert client.login(username="annotator", password=PASSWORD)
    assert Corpus.objects.create(slug="next").pk > deleted_id


@pytest.mark.skipif(connection.vendor != "postgresql", reason="The test above does it on SQLite.")
def test_a_postgresql_database_with_no_tables_takes_a_backup(backup, other):
    url = os.environ["DATABASE_URL"].rpartition("/")[0] + "/test_restored"
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE test_restored")
        try:
            other.run("restore", backup, DATABASE_URL=url)
            export = "export_corpus", "--corpus", "stories", "--format", "tsv"
            assert "欲來" in other.run(*export, DATABASE_URL=url)
        finally:
            cursor.execute("DROP DATABASE test_restored")


def test_a_save_made_meanwhile_neither_waits_nor_shows_in_part(
    pairs, annotator, monkeypatch, tmp_path
):
    def save():
        confirm(annotator, pairs[1], "𪜶[1] 無來[2]", "他們(1) 沒來(2)")
        connection.close()

    def save_then_write(archive):
        thread = threading.Thread(target=save)
        thread.start()
        thread.join()
        return 0

    revisions = apps.get_model("corpus_app.Revision").objects
    before = revisions.count()
    monkeypatch.setattr(write, "_write_files", save_then_write)
    tables = write.write_backup(tmp_path / "backup.zip")["tables"]
    assert tables["corpus_app_revision"]["rows"] == before < revisions.count()


def test_a_failed_backup_leaves_the_last_one_and_nothing_else(backup, run, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    whole = backup.read_bytes()
    monkeypatch.setattr(write, "_write_table", fail)
    with pytest.raises(CommandError, match="disk is full"):
        run("backup", "-o", backup)
    assert [path.read_bytes() for path in backup.parent.glob("*.zip*")] == [whole]


def test_restore_refuses_an_install_that_is_in_use(backup, run):
    rows = every_row()
    with pytest.raises(CommandError, match="already has"):
        run("restore", backup)
    assert every_row() == rows


def lose_a_table(manifest, members):
    members["tables/corpus_app_revision.jsonl"] = b""


def lose_the_accounts(manifest, members):
    del manifest["tables"]["auth_user"]


def name_a_file_outside(manifest, members):
    members["files/../outside"] = b"text"


def come_from_the_future(manifest, members):
    manifest["migrations"].append(["corpus_app", "9999_later"])


@pytest.mark.parametrize(
    "damage", [lose_a_table, lose_the_accounts, name_a_file_outside, come_from_the_future]
)
def test_a_bad_backup_restores_nothing(backup, run, damage):
    release_file = Release.objects.get().file.name
    empty_the_install()
    rows = every_row()
    with pytest.raises(CommandError, match=r"Nothing was restored|newer release"):
        run("restore", altered(backup, damage))
    assert every_row() == rows
    assert not default_storage.exists(release_file)
    assert not (backup.parent / "outside").exists()


def test_a_failed_restore_keeps_files_that_were_there_before(backup, run):
    name = default_storage.save("releases/of-the-old-database.zip", io.BytesIO(b"release"))
    run("backup", "-o", backup)
    empty_the_install()
    with pytest.raises(CommandError):
        run("restore", altered(backup, name_a_file_outside))
    assert default_storage.exists(name)


def test_an_older_release_s_backup_is_migrated_as_it_is_restored(backup, run, other):
    other.run("restore", backup)
    # That release had a column more, and another word for success.
    other.run("migrate", JOBS, "0017")
    other.sql(f"UPDATE {JOBS}_dbtaskresult SET status = 'SUCCEEDED'")
    other.run("backup", "-o", backup)
    empty_the_install()
    run("restore", backup)
    assert {job.status for job in apps.get_model(JOBS, "DBTaskResult").objects.all()} == {
        "SUCCESSFUL"
    }
    assert User.objects.get().username == "annotator"


def test_there_is_no_backup_of_the_wrong_folder(other, tmp_path):
    assert "nothing to back up" in other.run("backup", "-o", tmp_path, fails=True)
    assert not list(tmp_path.glob("*.zip*"))


def test_every_column_is_of_a_kind_that_a_backup_can_hold():
    unsupported = models.BinaryField, models.DecimalField, models.DurationField, models.TimeField
    fields = [field for model in apps.get_models() for field in model._meta.fields]
    assert not [field for field in fields if isinstance(field, unsupported)]
