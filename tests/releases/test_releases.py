import hashlib
import json
import threading
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone, translation
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.formats.records import Record
from corpus_app.models import Corpus, Release, Role
from corpus_app.releases import build, preview, publishing, selection
from corpus_app.releases.build import make_release
from corpus_app.releases.splits import split
from corpus_app.text.errors import InputError
from corpus_app.worker import queues
from corpus_app.worker.runner import Worker
from tests.helpers import aligned, confirm, load

HOME = "阮兜[1] tsit ê[2] =1+1[3]", "我家(1) 這個(2) 喔()"
HOUSE = "阮兜[1]", "我們家(1)"
TELL = "共[1] 伊[2] 講[3]", "告訴(1,3) 他(2)"
TABLE = "nan,cmn,links,reading,編號\n食 飯,吃 飯,0-0 1-1,tsia̍h pn̄g,7\n"


@pytest.fixture
def draft(corpus, annotator):
    """Fills the corpus, and gives its one unreviewed pair."""
    load(
        corpus, aligned(HOME, HOUSE) + aligned(TELL), reviewed=True, credit="甲\n乙", licence="CC0"
    )
    load(corpus, TABLE, reviewed=True, name="table")
    load(corpus, aligned(("祕密[1]", "機密(1)")), reviewed=True, is_publishable=False)
    done, waiting = load(corpus, aligned(("貓仔[1]", "貓(1)"), ("狗仔[1]", "狗(1)")), name="pets")
    confirm(annotator, done, "貓仔[1]", "貓(1)")
    return waiting


def contents(release):
    with release.file.open("rb") as file, zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables(release):
    return json.loads(contents(release)["card.json"])["tables"]


def test_a_release_holds_the_reviewed_publishable_pairs_under_checksums(corpus, draft):
    User.objects.update(username="siokhun", email="siokhun@example.org")
    files = contents(make_release(corpus, "1.0"))
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    text = b"".join(data for name, data in files.items() if name != "corpus.xlsx").decode()
    assert [word for word in ("貓仔", "狗仔", "祕密", "siokhun") if word in text] == ["貓仔"]
    assert "阮兜\t我們家\t1\tmultiple\t0.5\n" in files["dictionary.nan-cmn.tsv"].decode()
    assert "告訴\t共~講\t1\tdiscontinuous" in files["dictionary.cmn-nan.tsv"].decode()
    assert files["synonyms.cmn.tsv"].decode().splitlines()[1:] == [
        "阮兜\t我們家\t1",
        "阮兜\t我家\t1",
    ]


def test_the_card_counts_and_credits_people_only_on_request(corpus, draft):
    card = tables(make_release(corpus, "1.0", credits_people=True))
    counts = {row["What"]: row["Count"] for row in card["Counts"]}
    assert (counts["Sentence pairs"], counts["Pairs imported as reviewed"]) == (5, 4)
    assert [row["Licence"] for row in card["Sources and licences"]] == ["CC0", *["Not stated"] * 2]
    assert card["People"] == [{"Name": "annotator"}]


def test_the_released_dictionary_is_the_one_that_the_corpus_shows(corpus, run):
    load(corpus, aligned(HOME, HOUSE, HOUSE, TELL), reviewed=True)
    released = contents(make_release(corpus, "1"))["dictionary.nan-cmn.tsv"].decode()
    shown = run("export_dictionary", "--corpus", "stories", "--source", "nan")
    assert [row.split("\t") for row in released.splitlines()] == [
        row.split("\t")[:5] for row in shown.splitlines()
    ]


def test_a_release_imports_to_the_same_corpus_which_gives_the_same_files(
    corpus, draft, run, tmp_path
):
    Corpus.objects.update(source_language="hak")
    run("make_release", "--corpus", "stories", "--name", "1", "-o", tmp_path / "1.zip")
    run("import_corpus", tmp_path / "1.zip", "--corpus", "copy", "--reviewed")
    original = contents(corpus.releases.get())
    again = contents(make_release(Corpus.objects.get(slug="copy"), "1"))
    assert {name for name in original if original[name] != again[name]} == {
        "README.md",
        "card.json",
        "SHA256SUMS",
    }


def test_the_same_data_gives_the_same_bytes_and_other_data_needs_another_name(
    corpus, draft, annotator, run, tmp_path
):
    command = "make_release", "--corpus", "stories", "--name", "1", "-o"
    run(*command, tmp_path / "a.zip")
    Release.objects.all().delete()
    with translation.override("zh-hant"):
        run(*command, tmp_path / "b.zip")
    run(*command, tmp_path / "c.zip")
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1
    assert {m.date_time[0] for m in zipfile.ZipFile(tmp_path / "a.zip").infolist()} == {1980}
    confirm(annotator, draft, "狗仔[1]", "狗(1)")
    with pytest.raises(CommandError, match="never changes"):
        run(*command, tmp_path / "d.zip")


def plan_on_page(client, documents, job=""):
    data = {"documents": [document.pk for document in documents], "job": job}
    page = client.post("/corpora/stories/new-release/", data, headers={"HX-Request": "true"})
    return page.context["plan"]


def test_the_page_says_what_stays_out_and_what_changed(client, corpus, draft, member, annotator):
    make_release(corpus, "1")
    confirm(annotator, draft, "狗仔[1]", "狗(1)")
    confirm(annotator, corpus.pairs.get(source=["阮兜"]), "阮兜[1]", "我們家()")
    client.force_login(member("owner", Role.ADMIN))
    plan = plan_on_page(client, corpus.documents.filter(is_publishable=True).exclude(title="table"))
    assert plan.survey["changes"] == {"since": "1", "added": 1, "changed": 1, "removed": 1}
    assert plan.left_out == {
        "In a document that is not chosen": 1,
        "In a document that is not for publication": 1,
    }
    assert corpus.releases.count() == 1


def test_a_large_plan_counts_at_once_and_leaves_only_its_last_survey_to_the_worker(
    transactional_db, client, corpus, draft, member, monkeypatch
):
    monkeypatch.setattr(preview, "_SURVEYED_AT_ONCE", 0)
    client.force_login(member("owner", Role.ADMIN))
    documents = list(corpus.documents.filter(is_publishable=True))
    first = plan_on_page(client, documents[:1])
    plan = plan_on_page(client, documents, first.job_id)
    assert (plan.pairs, plan.left_out["Unreviewed"], plan.survey) == (5, 1, None)
    assert plan_on_page(client, documents, plan.job_id).job_id == plan.job_id != first.job_id
    assert [Worker(queues.FILES).take_a_turn() for _ in range(2)] == [True, False]
    done = plan_on_page(client, documents, plan.job_id)
    assert (done.job_id, done.survey["imported_as_reviewed"]) == ("", 4)


@pytest.mark.parametrize(
    ("name", "ids", "message"),
    [("../1", None, "letters, digits"), ("1", [], "nothing to release"), ("1", [0], "not in the")],
)
def test_a_release_that_cannot_be_made_says_why(corpus, draft, name, ids, message):
    with pytest.raises(InputError, match=message):
        make_release(corpus, name, ids)


def test_visitors_get_a_release_only_while_it_is_public(client, corpus, draft, member):
    release = make_release(corpus, "春.1")
    url = f"{release.get_absolute_url()}download/"
    assert client.get(url).status_code == 302
    Corpus.objects.update(is_public=True)
    assert "/releases/" not in client.get("/").text
    publishing.set_public(release, True)
    assert "/releases/" in client.get("/").text
    Corpus.objects.update(is_public=False)
    assert hashlib.sha256(client.get(url).getvalue()).hexdigest() == release.sha256

    corpus.documents.filter(title="pets").update(is_publishable=False)
    client.force_login(member("outsider", None))
    assert (
        client.get(url).status_code == client.get("/corpora/stories/releases/").status_code == 404
    )

    publishing.withdraw_release(release)
    gone = client.get(url)
    assert (gone.status_code, release.sha256 in gone.text) == (410, True)
    with pytest.raises(InputError, match="already"):
        make_release(corpus, "春.1")


def test_a_visitor_reads_the_card_and_gets_a_citation_without_downloading(client, corpus, draft):
    corpus.name, corpus.description = "R&D {1}", "Bedtime stories"
    corpus.save()
    publishing.set_public(release := make_release(corpus, "1"), True)
    page = client.get(release.get_absolute_url())
    assert "Bedtime stories" in page.text
    assert "<td>Discontinuous</td><td>1</td>" in page.text
    assert page.context["bibtex"].splitlines()[:2] == [
        "@misc{stories-1,",
        r"  title = {{R\&D \textbraceleft{}1\textbraceright{}, version 1}},",
    ]


def test_a_release_that_a_killed_worker_left_fails_and_frees_its_name(corpus, draft, monkeypatch):
    monkeypatch.setattr(build, "SMALL_PAIRS", 0)
    assert make_release(corpus, "1").state == "building"
    Release.objects.update(started_at=timezone.now())
    build.fail_interrupted()
    assert Release.objects.get().state == "failed"
    assert make_release(corpus, "1", wait=True).state == "frozen"


def test_a_worker_that_starts_beside_the_command_leaves_its_release_alone(
    corpus, run, tmp_path, monkeypatch
):
    load(corpus, aligned(HOUSE), reviewed=True)
    monkeypatch.setattr(build, "split", lambda *a: build.fail_interrupted() or split(*a))
    run("make_release", "--corpus", "stories", "--name", "1", "-o", tmp_path / "1.zip")
    assert "Release 1 has 1 pair. " in run.messages


@pytest.mark.django_db(transaction=True)
def test_a_save_during_a_release_neither_waits_nor_gets_in(corpus, draft, annotator, monkeypatch):
    def save():
        confirm(annotator, draft, "狗仔[1]", "狗(1)")
        connection.close()

    def read_after_a_save(*arguments):
        (thread := threading.Thread(target=save)).start()
        thread.join()
        return read(*arguments)

    read = selection.records_of
    monkeypatch.setattr(selection, "records_of", read_after_a_save)
    release = make_release(corpus, "1")
    assert corpus.pairs.get(pk=draft.pk).state == "reviewed"
    assert "狗仔" not in contents(release)["corpus.txt"].decode()


numbered = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=60).map(
    lambda pairs: [Record([f"我{s}"], [f"你{t}"]) for s, t in pairs]
)


@given(numbered, numbered)
def test_no_sentence_is_in_two_splits_and_no_pair_moves(old, new):
    before, memory = split(old, {})
    after, _ = split(new + old, memory)
    sentences = [{side[0] for r in rs for side in (r.source, r.target)} for rs in after.values()]
    assert sum(map(len, sentences)) == len(set().union(*sentences))
    assert all(record in after[name] for name in before for record in before[name])


def test_a_pair_keeps_its_split_when_it_is_respaced_or_one_side_is_corrected():
    before, memory = split([Record([f"我{n}", "來"], [f"你{n}"]) for n in range(400)], {})
    assert all(10 <= len(before[name]) <= 35 for name in ("dev", "test"))
    respaced = [Record(["".join(r.source), "。"], ["改", *r.target]) for r in before["test"]]
    assert split(respaced, memory)[0]["test"] == respaced
