"""What a release keeps out, and what stays as it was frozen."""

import io
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError

from corpus_app.models import Corpus, Document, Role
from corpus_app.releases import publishing
from corpus_app.releases.build import make_release
from tests.api.client import Api
from tests.helpers import load

TABLE = "nan,cmn,links,Phone,Genre\n食 飯,吃 飯,0-0 1-1,0900-000-001,folk-tale\n"
PAGE = "/corpora/stories/releases/1/"


@pytest.fixture
def owner(corpus, member, client):
    load(corpus, TABLE, reviewed=True, name="table.csv")
    user = member("owner", Role.ADMIN)
    client.force_login(user)
    return user


def unpacked(data):
    """With the workbook inside unpacked too."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(unpacked(archive.read(name)) for name in archive.namelist())


@pytest.mark.parametrize("ticked", [[], ["Genre"]])
@pytest.mark.parametrize("way", ["page", "api", "command"])
def test_other_columns_go_in_only_when_chosen(corpus, owner, client, run, tmp_path, way, ticked):
    if way == "page":
        assert 'value="Phone"' in client.get("/corpora/stories/new-release/").text
        sent = {"freeze": "", "name": "1", "documents": corpus.documents.get().pk}
        client.post("/corpora/stories/new-release/", sent | {"other_columns": ticked})
    elif way == "api":
        sent = {"name": "1"} | ({"other_columns": ticked} if ticked else {})
        assert Api(owner).post("corpora/stories/releases/", sent, 202)["other_columns"] == ticked
    else:
        columns = [f"--column={name}" for name in ticked]
        run("make_release", "--corpus=stories", "--name=1", "-o", tmp_path / "1.zip", *columns)
        assert "left out: Phone" in run.messages
    everything = unpacked(client.get(f"{PAGE}download/").getvalue())
    assert b"Phone" not in everything and b"0900-" not in everything
    assert (b"folk-tale" in everything) == bool(ticked)
    assert ("personal details: Genre" in client.get(PAGE).text) == bool(ticked)


def test_a_column_that_is_not_there_is_refused(corpus, owner):
    sent = {"name": "1", "other_columns": ["genre"]}
    assert "“genre”" in Api(owner).post("corpora/stories/releases/", sent, 400)["detail"]
    assert not corpus.releases.exists()


def test_renaming_the_corpus_changes_neither_page_nor_zip(corpus, owner, client, run, tmp_path):
    release = make_release(corpus, "1")
    publishing.set_public(release, True)
    client.logout()
    Corpus.objects.update(name="Another name")
    page = client.get(PAGE).text
    assert "Stories, version 1 (" in page and "{{Stories, version 1}}" in page
    assert "Another name" not in page
    run("make_release", "--corpus=stories", "--name=1", "-o", tmp_path / "1.zip")
    assert release.sha256 in run.messages


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_lost_zip_is_explained(corpus, owner, client, run, tmp_path, is_cut_short):
    path = Path(make_release(corpus, "1").file.path)
    path.write_bytes(b"PK") if is_cut_short else path.unlink()
    reply = client.get(f"{PAGE}download/")
    assert reply.status_code == 404 and "missing from the server" in reply.text
    assert "download/" not in client.get(PAGE).text
    assert "missing" in Api(owner).get("corpora/stories/releases/1/download/", status=404)["detail"]
    with pytest.raises(CommandError, match="missing"):
        run("make_release", "--corpus=stories", "--name=1", "-o", tmp_path / "1.zip")


def test_the_corpus_list_offers_releases_to_those_who_would_find_one(corpus, owner, client):
    def is_offered():
        return 'href="/corpora/stories/releases/"' in client.get("/").text

    Corpus.objects.update(is_public=True)
    assert not is_offered()
    release = make_release(corpus, "1")
    assert is_offered()
    client.logout()
    assert not is_offered()
    publishing.set_public(release, True)
    assert is_offered()
    Document.objects.update(is_publishable=False)
    assert not is_offered()
