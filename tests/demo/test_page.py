import re

import pytest
from django.utils.html import strip_tags

from corpus_app.models import Role, SentencePair, TrainedModel
from tests.helpers import aligned, confirm, load
from tests.translated_pairs import ALL, SECRET
from translate_app.demo.throttle import VisitorThrottle
from translate_app.translator.training import retrain

URL = "/corpora/stories/translate/"


@pytest.fixture
def trained(corpus, pairs):
    retrain(corpus)


@pytest.fixture
def public(corpus, trained):
    corpus.is_public = True
    corpus.save()


def post(client, text, **fields):
    return client.post(URL, {"text": text, **fields}, headers={"HX-Request": "true"})


def output(response):
    """The lines of the translation."""
    lines = re.search(r'<div id="translation"[^>]*>.*', response.text)[0].split("<div>")[1:]
    return [strip_tags(line) for line in lines]


@pytest.mark.parametrize("path", ["translate/", "translate/sentences/"])
@pytest.mark.parametrize("slug", ["stories", "not-there"])
def test_a_private_corpus_looks_like_none(client, trained, member, slug, path):
    url = f"/corpora/{slug}/{path}"
    assert client.get(url).url == f"/accounts/login/?next={url}"
    assert client.get(url, headers={"HX-Request": "true"}).status_code == 401
    client.force_login(member("outsider", None))
    assert client.get(url).status_code == 404


def test_a_visitor_translates_with_a_public_corpus(client, public):
    assert output(post(client, "貓仔")) == ["貓"]
    assert "我家 有 貓 。" in client.get(URL).text


def test_line_breaks_are_kept(member_client, trained):
    assert output(post(member_client, "貓仔\r\n\r\n狗仔")) == ["貓", "", "狗"]


def test_unknown_text_is_copied_marked_and_escaped(member_client, trained):
    response = post(member_client, "貓仔 <i>", method="sausage")
    assert "piece unknown" in response.text
    assert "&lt;i&gt;" in response.text
    assert "<i>" not in response.text


def test_swapping_translates_the_output_back(member_client, trained):
    response = post(member_client, "貓仔", swap="on", output="狗")
    assert "狗</textarea>" in response.text
    assert output(response) == ["狗仔"]
    assert response["HX-Replace-Url"] == "?source=cmn"


def test_comparing_says_where_the_paper_gives_no_answer(member_client, trained):
    assert post(member_client, "貓仔 飛", compare="on").text.count("would give no answer") == 2
    assert "would give no answer" not in post(member_client, "貓仔", compare="on").text


def test_the_page_says_what_the_translator_learned_from(member_client, corpus, trained):
    assert "Trained on reviewed pairs only (6)" in member_client.get(URL).text
    load(corpus, aligned(SECRET))
    corpus.translator_includes_unreviewed = True
    retrain(corpus)
    assert "unreviewed pairs with automatic links (1)" in member_client.get(URL).text


def test_without_a_model_the_page_asks_for_one_and_trains_none(
    member_client, corpus, pairs, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        assert "The translator is learning" in member_client.get(URL).text
    assert "The translator is learning" in post(member_client, "貓仔").text
    corpus.refresh_from_db()
    assert corpus.retraining_is_pending
    assert not TrainedModel.objects.exists()


def test_a_lost_model_file_does_not_fail_the_page(member_client, trained):
    TrainedModel.objects.update(file="models/gone.npz")
    assert "The translator is learning" in member_client.get(URL).text


def test_an_empty_corpus_says_what_to_do(member_client, corpus):
    retrain(corpus)
    assert "Start aligning" in member_client.get(URL).text


def test_visitors_have_a_lower_limit_on_length(client, public, annotator):
    response = post(client, "貓" * 501)
    assert (response.status_code, "the limit is 500" in response.text) == (422, True)
    client.force_login(annotator)
    assert post(client, "貓" * 501).status_code == 200


def test_only_visitors_have_a_limit_on_rate(client, public, annotator, monkeypatch):
    monkeypatch.setattr(VisitorThrottle, "rate", "2/minute")
    assert [post(client, "貓仔").status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(f"{URL}sentences/").status_code == 429
    client.force_login(annotator)
    assert {post(client, "貓仔").status_code for _ in range(3)} == {200}


@pytest.mark.parametrize(
    ("phrase", "translation", "marked"),
    [
        ("貓仔", "貓", "有 <mark>貓仔</mark> 。"),
        ("兜有", "家 有", "<mark>阮兜</mark> <mark>有</mark> 貓仔"),
    ],
)
def test_the_sentences_behind_a_piece_are_marked(client, public, phrase, translation, marked):
    query = {"phrase": phrase, "translation": translation}
    assert marked in client.get(f"{URL}sentences/", query).text


@pytest.mark.parametrize("is_reviewed", [False, True])
@pytest.mark.parametrize("phrase", ["祕方", "祕"])
def test_visitors_see_only_reviewed_publishable_sentences(
    client, corpus, annotator, is_reviewed, phrase
):
    corpus.is_public = corpus.translator_includes_unreviewed = True
    corpus.save()
    load(corpus, aligned(SECRET), reviewed=is_reviewed)
    corpus.documents.update(is_publishable=not is_reviewed)
    load(corpus, aligned(("貓仔[1]", "貓(1)")), reviewed=True)
    retrain(corpus)
    query = {"phrase": phrase, "translation": "獨門配方"}

    assert "佇遮" not in client.get(URL).text + client.get(f"{URL}sentences/", query).text
    assert "獨門" not in post(client, "祕方", compare="on").text
    client.force_login(annotator)
    assert "佇遮" in client.get(f"{URL}sentences/", query).text
    assert "獨門" in post(client, "祕方", compare="on").text


def test_a_correction_joins_the_queue_in_the_corpus_order(member_client, corpus, trained):
    fields = {"source": "cmn", "text": "小 貓", "correction": "細隻 貓仔"}
    assert "in the queue" in member_client.post(f"{URL}suggest/", fields).text
    pair = SentencePair.objects.unreviewed().get()
    assert (pair.source, pair.target) == (["細隻", "貓仔"], ["小", "貓"])


def test_an_empty_correction_is_refused(member_client, trained):
    assert member_client.post(f"{URL}suggest/", {"text": "貓仔"}).status_code == 422


def test_only_annotators_send_corrections(client, public, member):
    fields = {"text": "貓仔", "correction": "小貓"}
    assert client.post(f"{URL}suggest/", fields).status_code == 302
    for user in member("outsider", None), member("viewer", Role.VIEWER):
        client.force_login(user)
        assert client.post(f"{URL}suggest/", fields).status_code == 403
    assert not SentencePair.objects.unreviewed().exists()


def test_a_swap_keeps_text_that_cannot_be_translated(client, public):
    assert f"{'貓' * 501}</textarea>" in post(client, "貓" * 501, swap="on").text


def test_the_api_tells_a_visitor_to_come_back_after_a_correction(
    client, corpus, pairs, public, annotator
):
    def ask():
        body = {"source": "nan", "text": "貓仔"}
        return client.post("/api/corpora/stories/translate/", body, "application/json")

    confirm(annotator, pairs[0], "貓仔[1]", "小貓(1)")
    refusal = ask()
    assert (refusal.status_code, refusal["Retry-After"]) == (409, "10")
    assert refusal.json()["detail"] == "The translator is learning. Please try again in a moment."
    retrain(corpus)
    assert ask().json()["text"] == "小貓"


@pytest.mark.parametrize(
    ("script", "text", "reading"),
    [
        ("han", "阮兜 有 貓仔 。", "guán tau ū niau-á."),
        ("tailo", "guán tau ū niau-á.", ""),
        ("poj", "goán tau ū niau-á.", ""),
    ],
)
def test_page_and_api_answer_in_the_chosen_script(client, public, script, text, reading):
    sent = {"source": "cmn", "text": "我家有貓。", "script": script}
    assert output(post(client, **sent)) == [text]
    answer = client.post(f"/api{URL}", sent, content_type="application/json").json()
    assert (answer["text"], answer["reading"]) == (text, reading)
    [line] = answer["lines"]
    assert all(s["target"] in [c["text"] for c in s["choices"]] for s in line["segments"])


@pytest.mark.parametrize(
    ("source", "text", "is_wrong"),
    [
        ("nan", "他們告訴我們，來不及", True),
        ("cmn", "他們告訴我們，來不及", False),
        ("cmn", "Guán tau ū niau-á.", True),
        ("nan", "Guán tau ū niau-á.", False),
        ("cmn", "iPhone", False),
    ],
)
def test_text_on_the_wrong_side_is_noticed(client, public, source, text, is_wrong):
    assert ("This looks like" in post(client, text, source=source).text) == is_wrong


def test_a_reader_who_chose_han_gets_no_word_in_letters(member_client, corpus, pairs):
    load(corpus, aligned(("我[1] beh[2] 去[3]", "我(1) 要(2) 去(3)"), *ALL), reviewed=True)
    retrain(corpus)
    assert output(post(member_client, "我要去", source="cmn", script="")) == ["我 beh 去"]
    assert output(post(member_client, "我要去", source="cmn", script="han")) == ["我 欲 去"]
