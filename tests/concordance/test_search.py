import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from corpus_app.concordance import shortlist
from corpus_app.concordance.hits import summarize
from corpus_app.concordance.search import Search
from corpus_app.documents.deletion import delete_for_good
from corpus_app.models import Corpus, Revision, SentencePair
from tests.helpers import aligned, confirm, load
from tests.translated_pairs import ALL

URL = "/corpora/stories/search/"


@pytest.fixture
def search(client, annotator):
    client.force_login(annotator)
    return lambda query, **more: client.get(URL, {"query": query, **more})


def found(reply):
    return ["".join(hit.pair.source) for hit in reply.context["hits"]]


def test_short_strings_are_found_in_either_language_and_across_phrases(corpus, search):
    load(corpus, aligned(*ALL), reviewed=True)
    assert found(search("𪜶")) == found(search("去厝")) == found(search("回家")) == ["𪜶轉去厝"]
    assert found(search("我", side=0)) == ["我共你講啦"]
    assert found(search("阮兜", opposite="我們")) == ["阮兜有狗仔。"]
    assert found(search("阮兜", state="unreviewed")) == found(search(" - ")) == []


def test_the_hit_and_its_linked_phrases_are_lit(corpus, search):
    load(corpus, aligned(*ALL), reviewed=True)
    page = search("告").text
    assert "<mark>告</mark>訴" in page
    assert '我 <span class="linked">共</span> 你 <span class="linked">講</span> 啦' in page


def test_a_proposal_is_lit_and_named_as_one_but_not_stored(corpus, search):
    (pair,) = load(corpus, "nan\tcmn\n伊 是學生\t他 是學生\n")
    page = search("學生", side=0).text
    assert '<span class="linked">是學生</span>' in page
    assert "proposed links" in page
    pair.refresh_from_db()
    assert pair.links is None


@pytest.mark.parametrize("query", ["guá", "gua\u0301", "gua2", "goa2", "gua"])
def test_the_reading_is_searched_and_lights_its_text(corpus, search, query):
    load(corpus, "nan\tcmn\treading\n我 來\t我 來\tGuá lâi\n原 來\t原 來\tguân-lâi\n")
    reply = search(query)
    assert found(reply) == ["我來"]
    assert "<mark>我</mark>" in reply.text
    assert "<mark>Guá</mark>" in reply.text


@pytest.mark.parametrize("text", ["%", "_", "\\", "<b>"])
def test_wildcards_and_markup_are_text(corpus, search, text):
    load(corpus, f"nan\tcmn\n甲{text}乙\t丙\n甲丁乙\t丙\n", spaces="phrases")
    reply = search(f"甲{text}乙")
    assert found(reply) == [f"甲{text}乙"]
    assert "<b>" not in reply.text


@pytest.mark.parametrize("odd", [{"query": "\0"}, {"query": "好" * 999}, {"document_id": "9" * 30}])
def test_an_odd_search_finds_nothing(corpus, search, odd):
    load(corpus, aligned(*ALL))
    assert found(search(**{"query": "我", **odd})) == []


def test_search_keeps_to_its_corpus_and_its_members(client, corpus, search, member):
    load(Corpus.objects.create(slug="other", name="Other"), aligned(*ALL))
    assert found(search("我")) == []
    Corpus.objects.update(is_public=True)
    client.force_login(member("outsider", None))
    assert {client.get(URL + path).status_code for path in ("", "summary/")} == {403}


def test_an_unsettled_opinion_is_neither_found_nor_shown(corpus, search, member):
    Corpus.objects.update(second_opinion_percent=100)
    (pair,) = load(corpus, "nan\tcmn\n伊 來\t他 來\n")
    confirm(member("other"), pair, "伊[1] 來祕密[2]", "他(2) 來(1)")
    assert found(search("祕密")) == []
    assert search("伊").context["hits"][0].work.links == [(0, 0), (1, 1)]


def test_search_follows_edits_imports_and_deletions_at_once(corpus, search, annotator):
    pair, *_ = load(corpus, aligned(*ALL))
    assert found(search("貓")) == ["阮兜有貓仔。"]
    confirm(annotator, pair, "兔仔[1]", "兔子(1)")
    assert (found(search("貓")), found(search("兔"))) == ([], ["兔仔"])
    load(corpus, aligned(("白兔[1]", "白兔(1)")))
    assert found(search("兔")) == ["兔仔", "白兔"]
    delete_for_good(pair.document)
    assert found(search("兔")) == ["白兔"]


@pytest.mark.django_db(transaction=True)
def test_a_large_corpus_is_searched_while_its_copy_is_made(corpus, search, annotator, monkeypatch):
    waiting = []
    monkeypatch.setattr(shortlist, "_copies", {})
    monkeypatch.setattr(shortlist, "_MOST_COPIED_IN_A_REQUEST", 0)
    monkeypatch.setattr(
        shortlist, "Timer", lambda _, copy, *__: Mock(start=lambda: waiting.append(copy))
    )
    pair, *_ = load(corpus, aligned(*ALL))
    assert found(search("貓")) == ["阮兜有貓仔。"]
    assert shortlist.Shortlist(corpus).holding({"貓"}) is None

    with ThreadPoolExecutor() as pool:
        pool.submit(waiting[0]).result()
    assert shortlist.Shortlist(corpus).holding({"貓"}) == {pair.pk}
    load(corpus, aligned(("白貓[1]", "白貓(1)")))
    assert found(search("貓")) == ["阮兜有貓仔。", "白貓"]
    delete_for_good(pair.document)
    assert found(search("貓")) == ["白貓"]


def test_a_string_too_common_to_shortlist_is_found_all_the_same(corpus, search, monkeypatch):
    load(corpus, aligned(*ALL))
    listed = found(search("我"))
    monkeypatch.setattr(shortlist, "_ALWAYS_LISTED", 1)
    assert found(search("我")) == listed == ["阮兜有貓仔。", "阮兜有狗仔。", "我共你講啦"]


def test_pages_run_on_past_the_pairs_that_were_listed(corpus, monkeypatch):
    monkeypatch.setattr("corpus_app.concordance.search._LISTED", 3)
    pairs = load(corpus, aligned(*((f"好{n}[1]", "好(1)") for n in range(7))))
    matches = Search(corpus, "好").matches()
    assert len(matches) == 7
    assert [pair for n in range(0, 8, 2) for pair in matches[n : n + 2]] == pairs


def test_the_summary_counts_reviewed_and_unreviewed_apart(client, corpus, search):
    load(corpus, aligned(*ALL), reviewed=True)
    load(corpus, aligned(("阮兜[1] 遠[2]", "我們家(1) 遠(2)")))
    rows = summarize(Search(corpus, "阮兜")).renderings
    assert [(row.key, len(row.reviewed), len(row.unreviewed)) for row in rows] == [
        ((0, "阮兜", "我們家"), 1, 1),
        ((0, "阮兜", "我家"), 1, 0),
    ]
    assert "No counterpart" in client.get(URL + "summary/", {"query": "啦"}).text


def test_each_row_of_the_summary_opens_the_pairs_that_it_counts(client, corpus, search):
    twice = "我[1] 看[2] 我[3]", "我(1) 看(2) 我(3)"
    others = ("我的[1]", "我的(1)"), ("我[1] 來[2]", "來(2) 我()"), ("我[1]", "我們(1)")
    load(corpus, aligned(*ALL, twice, *others, ("我[1]", "a(1) b() c(1)")), reviewed=True)
    load(corpus, aligned(twice))
    table = client.get(URL + "summary/", {"query": "我"}).text
    rows = re.findall(r'href="(.*?)".*?number">(\d+).*?muted">(\d+)', table, re.DOTALL)
    assert len(rows) > 5
    for address, reviewed, unreviewed in rows:
        states = [hit.pair.state for hit in client.get(html.unescape(address)).context["hits"]]
        assert states == ["reviewed"] * int(reviewed) + ["unreviewed"] * int(unreviewed)


def test_a_clock_set_back_hides_no_pair(corpus, search, annotator, monkeypatch):
    pair, *_ = load(corpus, aligned(*ALL))
    with monkeypatch.context() as clock:
        tomorrow = timezone.now() + timedelta(days=1)
        clock.setattr(timezone, "now", lambda: tomorrow)
        assert found(search("兔")) == []
    confirm(annotator, pair, "兔仔[1]", "兔子(1)")
    assert found(search("兔")) == ["兔仔"]


def test_a_revision_that_commits_after_a_later_one_is_found(corpus, search):
    cat, dog, *_ = load(corpus, aligned(*ALL))
    Revision.objects.create(pk=900, corpus=corpus, pair=dog, version=1)
    assert found(search("兔")) == []
    Revision.objects.create(pk=899, corpus=corpus, pair=cat, version=1)
    SentencePair.objects.filter(pk=cat.pk).update(source=["兔仔"], source_search="兔仔")
    assert found(search("兔")) == ["兔仔"]


def test_the_summary_counts_fewer_pairs_where_they_are_very_long(corpus, member_client):
    long = "我 " + " ".join(["欲去學校讀冊"] * 70)
    load(corpus, "".join(f".d. {n} {long}\n.m. {n} {long}\n<\\br>\n" for n in range(30)))
    assert "first 23 pairs" in member_client.get(URL + "summary/", {"query": "我"}).text
