from pathlib import Path

import pytest
from django.core.management import CommandError

from corpus_app.corpora import forms
from corpus_app.documents import deletion
from corpus_app.imports import read
from corpus_app.learning.encoder import normalized
from corpus_app.models import Corpus, Role
from corpus_app.training import vectors
from corpus_app.words.pairing import pair_in
from tests.api.client import Api
from tests.helpers import load

SETTINGS = "/corpora/stories/settings/"


@pytest.fixture
def pair(corpus):
    return load(corpus, "阿母 佇厝\t媽媽 在家\n")[0]


@pytest.fixture
def encoded(corpus, pair, encoder_name):
    """The file of vectors."""
    vectors.choose_encoder(corpus, encoder_name)
    list(vectors.encode_pairs(corpus))
    return Path(corpus.trained_models.get().file.path)


def test_the_corpus_remembers_its_encoder_until_told_none(corpus, pair, run, encoder_name):
    run("propose", "--corpus", "stories", "--encoder", encoder_name)
    load(corpus, "落雨\t下雨\n")
    run("propose", "--corpus", "stories")
    corpus.refresh_from_db()
    respaced, new, unseen = vectors.stored_vectors(corpus, [["阿", "母佇厝"], ["下雨"], ["出日"]])
    assert (respaced.shape, new.shape, unseen) == ((4, 768), (2, 768), None)

    run("propose", "--corpus", "stories", "--encoder", "none")
    corpus.refresh_from_db()
    assert vectors.stored_vectors(corpus, [pair.source]) == [None]
    assert not corpus.trained_models.filter(kind__startswith="vectors").exists()


def test_an_encoder_that_cannot_be_loaded_is_not_chosen(corpus, run, encoder_name, tmp_path):
    with pytest.raises(CommandError, match="could not be loaded"):
        run("propose", "--corpus", "stories", "--encoder", tmp_path)
    assert Corpus.objects.get().encoder == ""


def test_romanized_text_is_read_as_han(corpus, encoded):
    vectors.encode(corpus, 0, [["tsia̍h-pn̄g"], ["食飯"]])
    romanized, han = map(normalized, vectors.stored_vectors(corpus, [["tsia̍h-pn̄g"], ["食飯"]]))
    assert (romanized * han).sum(1).min() > 0.98


def test_a_full_file_drops_the_sentences_that_are_no_longer_wanted(
    corpus, pair, encoded, monkeypatch
):
    vectors.encode(corpus, 0, [["落雨"]])
    list(vectors.encode_pairs(corpus))
    assert vectors.stamp(corpus)[1] == 3
    monkeypatch.setattr(vectors, "_MOST_KEPT", 2)
    list(vectors.encode_pairs(corpus))
    kept, dropped = vectors.stored_vectors(corpus, [pair.source, ["落雨"]])
    assert (kept.any(), dropped) == (True, None)


@pytest.mark.parametrize(
    "damage",
    [Path.unlink, lambda path: path.write_bytes(b"x" * 5000), lambda path: path.write_bytes(b"")],
)
def test_damaged_vectors_are_made_again(corpus, pair, encoded, damage):
    damage(encoded)
    assert vectors.stored_vectors(corpus, [pair.source]) == [None]
    list(vectors.encode_pairs(corpus))
    assert vectors.stored_vectors(corpus, [pair.source])[0].any()


def test_a_deleted_document_s_vectors_go(pair, encoded, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        deletion.withdraw(pair.document)
    assert not encoded.exists()


def test_a_command_from_before_a_deletion_adds_nothing_to_the_next_file(corpus, pair):
    corpus.encoder = "unused"
    corpus.save()
    deletion.withdraw(pair.document)
    now = Corpus.objects.get()
    list(vectors.encode_pairs(now))
    vectors.encode(corpus, 0, [pair.source])
    assert vectors.stamp(now) == ("unused", 0)


def test_a_long_queue_is_encoded_in_several_jobs(corpus, encoder_name, monkeypatch):
    load(corpus, "落雨\t下雨\n阿母\t媽媽\n")
    corpus.encoder = encoder_name
    monkeypatch.setattr(vectors, "_PAIRS_AT_A_TIME", 1)
    monkeypatch.setattr(vectors, "_SECONDS_A_JOB", 0)
    monkeypatch.setattr(vectors, "retrain_soon", (asked := []).append)
    vectors.retrain(corpus)
    assert (vectors.progress(corpus), asked) == ({"done": 1, "wanted": 2}, [corpus.pk])
    assert vectors.stored_vectors(corpus, [["阿母"]]) == [None]


def test_the_settings_say_why_the_encoder_stopped(
    corpus, pair, client, member, encoder_name, tmp_path
):
    (folder := tmp_path / "<b>").mkdir()
    corpus.encoder = str(folder)
    corpus.save()
    vectors.retrain(corpus)
    client.force_login(member("teacher", Role.ADMIN))
    page = client.get(SETTINGS).text
    assert "could not be loaded" in page
    assert "<b>" not in page


def test_pages_and_the_api_offer_only_known_encoders(corpus, client, member, encoder_name):
    client.force_login(admin := member("teacher", Role.ADMIN))
    assert client.post(SETTINGS, {"name": "Stories", "encoder": "/srv"}).status_code == 200
    Api(admin).patch("corpora/stories/", {"encoder": "/srv"}, 400)
    assert Corpus.objects.get().encoder == ""
    client.post(SETTINGS, {"name": "Stories", "encoder": encoder_name})
    assert Corpus.objects.get().encoder == encoder_name
    assert Api(admin).patch("corpora/stories/", {"encoder": ""})["encoder"] == ""


def test_the_plain_install_shows_no_encoder(corpus, client, member, monkeypatch):
    monkeypatch.setattr(forms, "is_installed", lambda: False)
    client.force_login(member("teacher", Role.ADMIN))
    assert "encoder" not in client.get(SETTINGS).text


def test_an_import_pairs_its_sentences_with_the_encoder(corpus, encoder_name, monkeypatch):
    seen = []
    monkeypatch.setattr(read, "pair_in", lambda *given: seen.append(given) or pair_in(*given))
    corpus.encoder = encoder_name
    pairs = load(corpus, "落雨矣。阿母佇厝。\t下雨了。媽媽在家。\n", rows_are_paragraphs=True)
    [(_, source, target, _)] = seen
    assert (source.vectors @ target.vectors.T).argmax(1).tolist() == [0, 1]
    assert ["".join(pair.target) for pair in pairs] == ["下雨了。", "媽媽在家。"]
