"""All spellings of a phrase are one entry, which is shown in its usual spelling."""

from importlib import import_module

import pytest
from django.apps import apps
from hypothesis import given
from hypothesis import strategies as st

from alignment_app.editor.context import uses_elsewhere
from corpus_app.models import Corpus, PhraseLink
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import phrase_key
from corpus_app.text.phrases import tidy
from tests.api.client import Api
from tests.helpers import aligned, confirm, load
from translate_app.dictionary.export import rows
from translate_app.dictionary.releases import dictionaries
from translate_app.models import Entry

URL = "/corpora/stories/dictionary/"
TRIPS = (
    ("Guá[1] khì[2] Tâi-pak[3]", "我(1) 去(2) 台北(3)"),
    ("Guá[1] khuànn[2] NHK[3]", "我(1) 看(2) NHK(3)"),
    ("Guá[1] tuà[2] Tâi-pak[3]", "我(1) 住(2) 台北(3)"),
    ("I[1] khuànn[2] guá[3]", "他(1) 看(2) 我(3)"),
    ("I[1] tuà[2] tâi-pak[3]", "他(1) 住(2) 台北(3)"),
)


@pytest.fixture
def trips(corpus):
    return load(corpus, aligned(*TRIPS), reviewed=True)


@pytest.mark.parametrize(
    ("tag", "one", "other", "meet"),
    [
        ("nan", "Guá", "guá", True),
        ("nan", "góa", "gua2", True),
        ("nan", "Tsit 个", "chit个", True),
        ("nan", "guá", "guā", False),
        ("nan", "āu--ji̍t", "āu-ji̍t", False),
        ("yue", "Si1", "si1", True),
        ("yue", "si1", "si4", False),
        ("en", "Love you", "love·you", True),
        ("en", "chair", "tsair", False),
    ],
)
def test_which_spellings_share_a_key(tag, one, other, meet):
    assert (phrase_key(one, profile_of(tag)) == phrase_key(other, profile_of(tag))) is meet


@given(
    st.text("aAóÓ2-·我 ,ŀŉ´ͺ", min_size=1).map(tidy).filter(bool), st.sampled_from(["nan", "en"])
)
def test_a_key_is_never_empty_and_holds_no_space(phrase, tag):
    key = phrase_key(phrase, profile_of(tag))
    assert key.split() == [key]


def test_an_export_has_one_row_in_the_usual_spelling(corpus, trips):
    forward = set(rows(corpus, 0))
    assert ("guá", "我", 4, "one-to-one", 1.0) in forward
    assert ("Tâi-pak", "台北", 3, "one-to-one", 1.0) in forward
    assert ("NHK", "NHK", 1, "one-to-one", 1.0) in forward
    assert ("我", "guá", 4, "one-to-one", 1.0) in rows(corpus, 1)


def test_a_release_has_the_same_table_as_an_export(corpus, trips):
    files = dict(dictionaries(corpus, [pair.work for pair in trips]).files)
    for side, name in enumerate(["dictionary.nan-cmn.tsv", "dictionary.cmn-nan.tsv"]):
        lines = b"".join(files[name]).decode().splitlines()[1:]
        assert lines == ["\t".join(map(str, row)) for row in rows(corpus, side)]
    assert b"".join(files["synonyms.nan.tsv"]).split() == [b"translation", b"synonym", b"count"]


def test_the_spelling_follows_the_pairs(corpus, trips, annotator):
    assert "guá" in {row[0] for row in rows(corpus, 0)}
    confirm(annotator, trips[3], "I[1] khuànn[2] góa[3]", "他(1) 看(2) 我(3)")
    assert ("我", "góa", 4, "one-to-one", 1.0) in rows(corpus, 1)


def test_the_list_and_the_api_show_spellings(member_client, annotator, trips):
    page = member_client.get(URL, {"source": "cmn"}).text
    assert ">guá<" in page and ">Tâi-pak<" in page and "gua2" not in page
    first = Api(annotator).get("corpora/stories/dictionary/", source="cmn")["results"][0]
    assert (first["text"], first["translations"]) == ("我", [{"text": "guá", "count": 4}])


@pytest.mark.parametrize("key", ["Guá", "guá", "gua2"])
def test_an_address_may_name_an_entry_in_any_spelling(member_client, trips, key):
    page = member_client.get(f"{URL}entry/", {"key": key}).text
    assert 'lang="nan">guá</h1>' in page and "4 times" in page
    page = member_client.get(f"{URL}entry/pairs/", {"key": key, "translation": "我"}).text
    assert (page.count("<mark>Guá</mark>"), page.count("<mark>guá</mark>")) == (3, 1)


def test_an_english_entry_keeps_its_spaces(member_client, corpus):
    Corpus.objects.update(target_language="en")
    corpus = Corpus.objects.get()
    load(corpus, aligned(("我[1] 愛你[2]", "I(1) love you(2)")), reviewed=True)
    assert ("愛你", "love you", 1, "one-to-one", 1.0) in rows(corpus, 0)
    for key in "love·you", "love you":
        page = member_client.get(f"{URL}entry/", {"source": "en", "key": key}).text
        assert ">love you</h1>" in page


def test_the_migrations_make_old_links_and_entries_again(corpus, trips):
    expected = list(rows(corpus, 0))
    PhraseLink.objects.filter(source_spelling="Guá").update(source_key="Guá", source_spelling="")
    Entry.objects.update(search_key="stale", spelling="")
    links = import_module("corpus_app.migrations.0006_link_spellings")
    links.delete_links(apps, None)
    links.make_links(apps, None)
    import_module("translate_app.migrations.0002_entry_spellings").delete_counts(apps, None)
    assert list(rows(corpus, 0)) == expected
    assert Entry.objects.get(side=0, spelling="guá").search_key == " gua "


def test_the_editor_finds_uses_in_any_spelling(trips):
    [use] = uses_elsewhere(trips[3], trips[3].work, 0, 2)
    assert (use.label, use.counterpart, use.times) == ("Guá", "我", 3)
    assert use.example[0][0] == ("Guá", True)
