import pytest
from django.core.cache import cache

from corpus_app.glossary.imports import Term, store_glossary
from corpus_app.models import Corpus, Document, Glossary
from tests.api.client import Api
from tests.helpers import aligned, load
from translate_app.demo.throttle import VisitorThrottle
from translate_app.translator.training import retrain

TRANSLATE = "corpora/stories/translate/"


@pytest.fixture
def public(corpus, reviewed):
    """A public corpus whose word for a secret is in a document that may not be published."""
    cache.clear()
    (secret,) = load(corpus, aligned(("暗號[1]", "密碼(1)")), reviewed=True, name="secret.txt")
    Document.objects.filter(pk=secret.document_id).update(is_publishable=False)
    Corpus.objects.update(is_public=True)
    retrain(Corpus.objects.get())


def test_any_text_is_spaced_and_keeps_its_characters(api):
    texts = ["今仔日天氣真好，咱來去𨑨迌。", ""]
    first, empty = api.post("corpora/stories/spacing/", {"language": "NAN", "texts": texts})[
        "results"
    ]
    assert "".join(first["phrases"]) == texts[0]
    assert " ， " in first["text"]
    assert empty == {"text": "", "phrases": []}


def test_a_wrong_language_is_answered_with_the_right_ones(api):
    refusal = api.post("corpora/stories/spacing/", {"language": "en", "texts": []}, 400)
    assert refusal["errors"] == {"language": "Use nan or cmn."}


def test_too_much_text_at_once_is_refused(api):
    api.post("corpora/stories/spacing/", {"language": "nan", "texts": ["字" * 4000] * 6}, 400)
    long_pair = {"source": "字" * 4000, "target": ["字" * 4000]}
    api.post("corpora/stories/proposals/", {"pairs": [long_pair] * 3}, 400)


def test_links_are_proposed_for_phrases_and_for_running_text(api, corpus):
    sent = [
        {"source": ["學校", "老師"], "target": ["學校", "老師"]},
        {"source": "老師，學校", "target": ["老師", "，", "學校"]},
    ]
    given, running = api.post("corpora/stories/proposals/", {"pairs": sent})["results"]
    assert given["links"] == [[1, 1], [2, 2]]
    assert running["source"] == ["老師", "，", "學校"]
    assert len(running["link_confidence"]) == len(running["links"])
    assert not corpus.pairs.exists()


def test_the_dictionary_is_listed_from_either_language_and_searched(api, reviewed):
    def first(**query):
        return api.get("corpora/stories/dictionary/", **query)["results"][0]

    assert (first()["text"], first()["translations"]) == ("阿母", [{"text": "媽媽", "count": 2}])
    assert (first(source="cmn")["text"], first(source="cmn")["language"]) == ("媽媽", "cmn")
    assert first(query="在家")["translations"][0]["text"] == "佇厝"


def test_a_search_gives_the_phrases_that_hold_the_string(api, reviewed):
    (hit,) = api.get("corpora/stories/concordance/", query="媽來")["results"]
    assert (hit["pair"], hit["links"]) == (reviewed[1].pk, [[1, 1], [2, 2]])
    assert (hit["found_in_source"], hit["found_in_target"]) == ([], [1, 2])
    assert api.get("corpora/stories/concordance/", query="媽來", language="nan")["count"] == 0


def test_glossary_terms_are_searched(api, corpus):
    terms = [Term("落雨", "下雨", "lo̍h-hōo"), Term("阿母", "媽媽", "")]
    store_glossary(corpus, Glossary(title="Words"), terms)
    found = api.get("corpora/stories/glossary/", query="下雨")["results"]
    assert found == [
        {"source": "落雨", "target": "下雨", "reading": "lo̍h-hōo", "glossary": "Words"}
    ]


def test_an_untrained_translator_says_so(api, corpus):
    text = {"source": "nan", "text": "雨"}
    assert "is learning" in api.post(TRANSLATE, text, 409)["detail"]
    retrain(corpus)
    assert "Review some pairs" in api.post(TRANSLATE, text, 409)["detail"]


def test_text_is_translated_line_by_line(api, public):
    found = api.post(TRANSLATE, {"source": "cmn", "text": "媽媽 在家\r\n密碼", "method": "sausage"})
    assert found["text"] == "阿母 佇厝\n暗號"
    (choice,) = found["lines"][0]["segments"][0]["choices"]
    assert (choice["text"], choice["probability"]) == ("阿母", 1.0)


def test_visitors_and_outsiders_get_only_what_may_be_published(member, public):
    for visitor in Api(), Api(member("outsider", None)):
        found = visitor.post(TRANSLATE, {"source": "nan", "text": "阿母 暗號"})
        assert "媽媽" in found["text"]
        assert "密碼" not in str(found)


def test_visitors_have_the_demo_s_limits_and_members_do_not(api, public, monkeypatch):
    monkeypatch.setattr(VisitorThrottle, "rate", "1/minute")
    long_text = {"source": "nan", "text": "阿母。" * 200}
    assert "500" in Api().post(TRANSLATE, long_text, 400)["detail"]
    Api().post(TRANSLATE, {"source": "nan", "text": "阿母"}, 429)
    for _ in range(2):
        api.post(TRANSLATE, long_text)
