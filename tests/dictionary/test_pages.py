import io

import openpyxl
import pytest

from tests.helpers import aligned, load

URL = "/corpora/stories/dictionary/"
PAGES = [URL, f"{URL}entry/?key=有", f"{URL}entry/pairs/?key=有&translation=有", f"{URL}nan.tsv"]


def headwords(client, **query):
    return [entry.spelling for entry in client.get(URL, query).context["page"]]


@pytest.mark.parametrize("url", PAGES)
@pytest.mark.parametrize(("is_public", "refusal"), [(False, 404), (True, 403)])
def test_only_members_see_the_dictionary(client, corpus, pairs, member, url, is_public, refusal):
    corpus.is_public = is_public
    corpus.save()
    assert client.get(url).url.startswith("/accounts/login/")
    client.force_login(member("outsider", None))
    assert client.get(url).status_code == refusal
    client.force_login(member("insider"))
    assert client.get(url).status_code == 200


def test_the_commonest_come_first_without_punctuation(member_client, pairs):
    assert headwords(member_client)[:2] == ["有", "阮兜"]
    assert "。" not in headwords(member_client)
    assert "。" in headwords(member_client, punctuation="on")
    assert "我家" in headwords(member_client, source="cmn")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("真歹勢啦", ["歹勢"]),
        ("不好", ["不好意思"]),
        ("共~講", ["共  講"]),
        ("轉去厝", ["轉去 厝"]),
        ("𪜶", ["𪜶"]),
        ("。", ["。", "。"]),
        ("%", []),
        ("-", []),
        ("貓", ["貓", "貓仔"]),
    ],
)
def test_search_looks_both_ways_and_inside_the_query(member_client, pairs, query, found):
    assert headwords(member_client, query=query) == found


@pytest.mark.parametrize("query", ["guá", "gua2", "GOA2", "gua"])
def test_spellings_of_a_syllable_find_each_other(member_client, corpus, query):
    load(corpus, aligned(("góa[1] 來[2]", "我(1) 來(2)")), reviewed=True)
    assert headwords(member_client, query=query) == ["góa"]


def test_entries_are_filtered_by_class(member_client, pairs):
    assert headwords(member_client, entry_class="many-to-one") == ["轉去 厝"]
    assert headwords(member_client, entry_class="unlinked") == ["啦"]


def test_bad_parameters_are_ignored(member_client, pairs):
    bad = {"entry_class": "x", "query": "\0", "page": "x", "source": "x"}
    assert headwords(member_client, **bad) == headwords(member_client)


def test_the_class_table_adds_up(member_client, pairs):
    context = member_client.get(URL).context
    assert [row.shares[0].number for row in context["classes"]] == [11, 1, 1, 1, 1, 1]
    assert sum(row.shares[1].percent for row in context["classes"]) == pytest.approx(100)


def test_an_empty_dictionary_says_what_to_do(member_client, corpus):
    assert "Start aligning" in member_client.get(URL).text


def test_an_entry_marks_its_examples_and_leads_to_their_pairs(member_client, pairs):
    page = member_client.get(f"{URL}entry/", {"key": "共  講"}).text
    assert "<mark>共</mark> 你 <mark>講</mark>" in page
    assert pairs[2].get_absolute_url() in page


def test_entries_that_share_a_translation_are_synonyms(member_client, pairs):
    context = member_client.get(f"{URL}entry/", {"source": "cmn", "key": "我家"}).context
    assert context["synonyms"] == [(("阮兜", "阮兜"), [("我們家", "我們家")])]


def test_the_pairs_of_a_phrase_with_no_counterpart_are_listed(member_client, pairs):
    assert "<mark>啦</mark>" in member_client.get(f"{URL}entry/pairs/", {"key": "啦"}).text


def test_an_entry_that_is_gone_says_so(member_client, pairs):
    response = member_client.get(f"{URL}entry/", {"key": "<b>\0"})
    assert response.status_code == 404
    assert "No reviewed pair has this entry" in response.text
    assert "<b>" not in response.text


def test_formulas_stay_text_in_downloads(member_client, corpus):
    load(corpus, aligned(("=1+1[1]", "@SUM(1)")), reviewed=True)
    sheet = openpyxl.load_workbook(io.BytesIO(member_client.get(f"{URL}nan.xlsx").content)).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["C2"].value) == ("=1+1", "s", 1)
    assert "\n'=1+1\t'@SUM\t1\t" in member_client.get(f"{URL}nan.tsv").text
    assert member_client.get(f"{URL}cmn.json").json()[0]["target"] == "=1+1"


@pytest.mark.parametrize("name", ["hak.tsv", "nan.exe"])
def test_an_unknown_download_is_not_found(member_client, pairs, name):
    assert member_client.get(URL + name).status_code == 404
