"""Reference text teaches the models, and shows nowhere."""

import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from alignment_app.proposals import training
from alignment_app.proposals.links import aligners
from corpus_app.documents.deletion import withdraw
from corpus_app.models import Audience, Corpus, Document, ReferencePair, Role, SentencePair
from corpus_app.pairs import progress
from corpus_app.releases.build import make_release
from corpus_app.text.pairs import Pair
from corpus_app.training.spacer import spacer_for
from corpus_app.words import training as words
from tests import site_map
from tests.helpers import aligned, load, work_off_the_jobs
from tests.site_map import RULES, address, client_of, routes, undone
from translate_app.translator.training import retrain

# Nothing else in the corpus has 鱟. The first phrases let searches find the pair.
MARKED = aligned(("暗號[1] 鱟殼[2]", "密碼(1) 鱟甲(2)"))


def text_of(reply):
    body = reply.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace").replace("\\u9c5f", "鱟")


def addresses_that_show_the_marker(**options):
    corpus, values = site_map.fill_corpus()
    load(corpus, MARKED, reviewed=True, name="Marked.txt", **options)
    document = corpus.documents.get(title="Marked.txt")
    training.retrain(corpus)
    retrain(corpus)
    values["name"] = make_release(corpus, "second-one").name
    client, paths = client_of(User.objects.get(username="Hush-owner")), dict(routes())
    asked = {"query": "暗號", "key": "暗號", "phrase": "暗號", "text": "暗號", "format": "jsonl"}
    shown = set()
    for name, method, _ in RULES:
        for extra in (
            {},
            {"document": document.pk},
            {"with_proposals": "true", "with-proposals": "on"},
        ):
            url = address(paths[name], values | {"document_id": document.pk})
            with undone():
                reply = client.generic(method, url, query_params=asked | extra)
                assert reply.status_code < 500, (method, name)
                if "鱟" in text_of(reply):
                    shown.add(name)
    return shown


def test_no_page_or_api_address_shows_it(db):
    assert addresses_that_show_the_marker(is_reference=True) == set()


def test_the_same_walk_finds_ordinary_text(db):
    places = {
        "pairs",
        "concordance",
        "export",
        "download_release",
        "api_pairs",
        "download_dictionary",
    }
    assert addresses_that_show_the_marker() >= places


def test_it_is_no_work_and_is_listed_apart(corpus, member):
    load(corpus, MARKED, reviewed=True, is_reference=True, credit="A museum", licence="CC0")
    assert not SentencePair.objects.exists()
    assert not progress.of_corpus(corpus).counts
    client = client_of(member("reader", Role.VIEWER))
    page = client.get(corpus.get_absolute_url()).text
    assert "No pairs yet" in page
    assert "A museum · CC0" in page.partition("Reference text")[2]
    url = f"/api/corpora/{corpus.slug}/documents/"
    assert client.get(url).json()["results"] == []
    assert [d["licence"] for d in client.get(url + "?is_reference=true").json()["results"]] == [
        "CC0"
    ]


@pytest.mark.parametrize("first", [True, False])
def test_a_file_can_be_both_reference_and_work_but_each_only_once(corpus, first):
    for is_reference in first, not first, first, not first:
        load(corpus, MARKED, is_reference=is_reference)
    assert (ReferencePair.objects.count(), SentencePair.objects.count()) == (1, 1)


def test_by_command_and_in_the_api(corpus, member, run, tmp_path):
    (path := tmp_path / "marked.txt").write_text(MARKED, "utf-8")
    run("import_corpus", path, "--corpus", corpus.slug, "--reference")
    assert "Pairs imported as reference text: 1." in run.messages
    client = client_of(member("admin", Role.ADMIN))
    sent = {"file": SimpleUploadedFile("a.tsv", "食飯\t吃飯\n".encode()), "is_reference": "true"}
    job = client.post(f"/api/corpora/{corpus.slug}/imports/", sent).json()
    assert (ReferencePair.objects.of(corpus).count(), SentencePair.objects.count()) == (2, 0)
    assert client.delete(f"/api/documents/{job['documents'][0]}/").status_code == 204
    assert ReferencePair.objects.of(corpus).count() == 1


def test_its_links_teach_the_aligner_until_a_review_says_otherwise(corpus):
    def proposed():
        training.retrain(corpus)
        model = aligners.current(Corpus.objects.get(pk=corpus.pk)).model
        return sorted(model.propose([Pair(["鱟", "鯪"], ["甲", "乙"])])[0].links)

    load(corpus, aligned(*[("鱟[1] 鯪[2]", "甲(2) 乙(1)")] * 2), is_reference=True)
    assert proposed() == [(0, 1), (1, 0)]
    load(corpus, aligned(*[("鱟[1] 鯪[2]", "甲(1) 乙(2)")] * 5), reviewed=True)
    assert proposed() == [(0, 0), (1, 1)]


def test_its_spacing_teaches_the_spacer(corpus):
    wanted = ["今仔", "日天", "氣真", "好"]
    assert spacer_for(corpus).space(["".join(wanted)], 0) != [wanted]
    rows = "".join(f"{' '.join(wanted)}\t今天 天氣 很好 {n}\n" for n in range(30))
    load(corpus, rows, is_reference=True, spaces="phrases")
    training.retrain(corpus)
    assert spacer_for(corpus).space(["".join(wanted)], 0) == [wanted]


@pytest.mark.parametrize("is_publishable", [True, False])
def test_its_readings_teach_the_converter_and_visitors_only_if_publishable(corpus, is_publishable):
    text = "nan\tcmn\treading\n鱟殼\t鱟甲\thāu-khak\n"
    load(corpus, text, is_reference=True, is_publishable=is_publishable)
    words.retrain_converter(corpus)
    assert words.converters.newest(corpus).facts["documents"] == [corpus.documents.get().pk]
    assert bool(words.converters.visible_to(corpus, Audience.VISITORS)) == is_publishable


def test_withdrawing_it_erases_it(transactional_db, corpus):
    load(corpus, MARKED, is_reference=True)
    withdraw(corpus.documents.get())
    assert not ReferencePair.objects.of(corpus).exists()
    work_off_the_jobs()
    assert not ReferencePair.objects.exists()
    assert not Document.objects.exists()
