import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus_app.exports import FORMATS, export
from corpus_app.imports import tasks
from corpus_app.models import SentencePair
from tests.api.client import checked
from tests.helpers import aligned

RELEASES = "corpora/stories/releases/"
LINKED = aligned(("落雨[1]", "下雨(1)"))


@pytest.fixture
def send(admin_api):
    def files(texts, status=202, **options):
        uploads = [SimpleUploadedFile(name, text.encode()) for name, text in texts.items()]
        url = "/api/corpora/stories/imports/"
        return checked(admin_api.client.post(url, {"file": uploads, **options}), status)

    return files


def test_a_small_file_is_imported_at_once_with_its_options(send, admin_api, corpus):
    job = send({"rain.txt": LINKED}, as_reviewed="true", title="Rain")
    assert (job["state"], job["stored"], job["total"]) == ("done", 1, 1)
    document = admin_api.get(f"documents/{job['documents'][0]}/")
    assert (document["title"], document["is_publishable"]) == ("Rain", True)
    assert corpus.pairs.get().state == "reviewed"


def test_columns_can_be_named(send, corpus):
    table = {"table.tsv": "left\tright\n下雨\t落雨\n"}
    send(table, source_column="right", target_column="left", has_header="true")
    assert corpus.pairs.get().source == ["落雨"]


def test_text_in_one_language_waits_for_its_translation(send, admin_api):
    send({"story.txt": "今天下雨。\n"}, only_language="cmn")
    (pair,) = admin_api.get("corpora/stories/pairs/")["results"]
    assert (pair["state"], pair["source"], pair["is_proposal"]) == ("untranslated", [], False)
    admin_api.put(f"pairs/{pair['id']}/alignment/", {"version": 0, "links": []}, 400)


def test_a_large_file_is_left_to_the_worker(send, admin_api, monkeypatch):
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    job = send({"rain.txt": LINKED})
    assert job["state"] == "storing"
    tasks.run_import.call(job["id"])
    assert admin_api.get(f"jobs/{job['id']}/")["state"] == "done"


def test_a_bad_file_fails_with_its_line_and_stores_nothing(send, admin_api, corpus):
    job = send({"bad.txt": aligned(("落雨[1]", "下雨(2)"))})
    assert "line" in job["problems"][0]
    assert admin_api.get("corpora/stories/jobs/", state="failed")["results"] == [job]
    assert not corpus.pairs.exists()
    assert "file" in send({}, 400)["errors"]


def test_a_preview_stores_nothing_until_it_is_told_to_and_can_be_undone(send, admin_api, corpus):
    job, pairs = send({"rain.txt": LINKED}, preview="true"), SentencePair.objects.of(corpus)
    assert (job["state"], pairs.count()) == ("checked", 0)
    assert admin_api.post(f"jobs/{job['id']}/store/", status=202)["state"] == "done"
    assert pairs.count() == 1
    admin_api.delete(f"jobs/{job['id']}/", status=204)
    assert pairs.count() == 0


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_exported(api, corpus, pairs, reviewed, name):
    url = "corpora/stories/export/"
    assert api.get(url, format=name) == b"".join(export(corpus, name))
    assert api.get(url, format=name, with_proposals="true") != api.get(url, format=name)


def test_a_release_is_made_downloaded_published_and_withdrawn(admin_api, api, client, reviewed):
    release = admin_api.post(RELEASES, {"name": "1.0"}, 202)
    assert (release["state"], release["pairs"]) == ("frozen", 2)
    assert api.get(RELEASES)["results"] == [release]
    assert hashlib.sha256(api.get(f"{RELEASES}1.0/download/")).hexdigest() == release["sha256"]
    admin_api.post(RELEASES, {"name": "1.0"}, 400)

    admin_api.put(f"{RELEASES}1.0/public/", {"is_public": True})
    assert client.get("/corpora/stories/releases/1.0/").status_code == 200
    admin_api.delete(f"{RELEASES}1.0/", status=204)
    assert api.get(f"{RELEASES}1.0/")["state"] == "withdrawn"
    api.get(f"{RELEASES}1.0/download/", status=404)
