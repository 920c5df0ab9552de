import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django_tasks_db.models import DBTaskResult

from corpus_app.documents.deletion import withdraw
from corpus_app.models import Corpus, Document, Glossary, GlossaryTerm, ReferencePair, Role
from corpus_app.resources import catalogue
from corpus_app.resources.tasks import run_load
from tests.resources.server import FILES, Handler, work_off_the_loads
from tests.site_map import client_of

pytestmark = pytest.mark.usefixtures("server")
PAGE, API = "/corpora/stories/resources/", "/api/corpora/stories/resources/"
HAN, MANDARIN, READINGS = "自動標人工改漢字.txt", "原始華語.txt", "自動標人工改音標.txt"


@pytest.fixture
def admin(member):
    return client_of(member("admin", Role.ADMIN))


def test_each_loads_as_what_it_is_and_only_once(corpus, run):
    for resource in catalogue.RESOURCES * 2:
        run("load_resource", resource.key, "--corpus", "stories")
    pairs = [
        ("".join(p.source), "".join(p.target), p.reading) for p in ReferencePair.objects.of(corpus)
    ]
    assert pairs == [
        ("伊食飯。", "他吃飯。", "I tsia̍h-pn̄g."),
        ('"伊"食飯', '"他"吃飯', '"i1" tsiah8-png7'),
        ("阮欲去,好無", "我們要去,好嗎", "guan2 beh4-khi3 , ho2-bo5"),
    ]
    terms = GlossaryTerm.objects.order_by("pk").values_list("source", "target", "reading")
    assert list(terms) == [
        ("人", "", "lâng"),
        ("水", "", "tsuí"),
        ("水", "清水", ""),
        ("厝", "房子", "tshù"),
    ]
    assert list(corpus.variants.values_list("word", "variant")) == [("人", "儂")]
    stored = *Document.objects.all(), *Glossary.objects.all()
    assert [row.resource for row in stored if row.is_publishable] == ["itaigi"]
    assert all(row.credit and row.licence for row in stored)
    assert not corpus.pairs.exists()
    assert {pair.source_spacing for pair in ReferencePair.objects.all()} == {"automatic"}


def test_looking_downloads_nothing(admin, run, server):
    page, listed = admin.get(PAGE).text, run("load_resource", "--corpus", "stories")
    for words in "Non-commercial", "No derivatives", "Academia Sinica", "CC0":
        assert words in page
        assert words in listed
    assert len(admin.get(API).json()["results"]) == len(catalogue.RESOURCES)
    assert "Missing:" in admin.post(PAGE, {"upload": "itaigi"}).text
    work_off_the_loads()
    assert server.asked == []


def test_a_second_click_does_nothing_until_it_is_withdrawn(admin, corpus, server):
    for _ in range(2):
        admin.post(PAGE, {"download": "moe-examples"})
        assert admin.post(API, {"key": "moe-examples"}, "application/json").status_code == 202
        assert DBTaskResult.objects.filter(task_path=run_load.module_path).count() == 1
        work_off_the_loads()
    assert server.asked == ["例句.csv"]
    assert admin.get(API).json()["results"][0]["is_loaded"]
    withdraw(corpus.documents.get())
    admin.post(PAGE, {"download": "moe-examples"})
    work_off_the_loads()
    assert ReferencePair.objects.of(corpus).count() == 1


@pytest.mark.parametrize("reason", ["checksum differs", "answered 404", "Check the network"])
def test_a_failed_download_says_why_and_stores_nothing(admin, server, monkeypatch, reason):
    with monkeypatch.context() as patch:
        if reason == "checksum differs":
            patch.setitem(server.files, READINGS, "Please log in to the Wi-Fi.")
        elif reason == "answered 404":
            patch.delitem(server.files, READINGS)
        else:
            patch.setattr(Handler, "do_GET", lambda _: None)
        admin.post(PAGE, {"download": "icorpus"})
        work_off_the_loads()
    assert reason in admin.get(PAGE).text
    assert not Document.objects.exists()
    admin.post(PAGE, {"download": "icorpus"})
    work_off_the_loads()
    assert reason not in admin.get(PAGE).text
    assert ReferencePair.objects.count() == 2


def test_files_are_known_by_their_checksums(admin, server):
    def send(*texts):
        files = [SimpleUploadedFile(f"{n}.txt", text.encode()) for n, text in enumerate(texts)]
        return admin.post(PAGE, {"upload": "icorpus", "file": files}, follow=True).text

    assert f"Missing: {READINGS}." in send(FILES[HAN], FILES[MANDARIN])
    assert "1.txt is not the published file" in send(FILES[HAN], FILES[MANDARIN] + "\n")
    assert "Loading." in send(FILES[READINGS], FILES[MANDARIN], FILES[HAN])
    paths = DBTaskResult.objects.get().args_kwargs["args"][2]
    work_off_the_loads()
    assert ["".join(p.target) for p in ReferencePair.objects.all()] == FILES[MANDARIN].split()
    assert [default_storage.exists(path) for path in paths] == [False] * 3
    assert server.asked == []


def test_the_command_takes_files_too(corpus, run, server, tmp_path):
    (path := tmp_path / "saved.csv").write_bytes(FILES["詞目總檔.csv"].encode())
    with pytest.raises(CommandError, match="checksum differs"):
        run("load_resource", "itaigi", path, "--corpus", "stories")
    run("load_resource", "moe-headwords", path, "--corpus", "stories")
    assert (GlossaryTerm.objects.count(), server.asked) == (2, [])


def test_a_corpus_of_other_languages_is_offered_only_what_fits(admin):
    Corpus.objects.update(source_language="hak")
    assert admin.get(PAGE).text.count("Download and load") == 1
    assert admin.post(PAGE, {"download": "itaigi"}).status_code == 404
    assert admin.post(API, {"key": "itaigi"}, "application/json").status_code == 400
