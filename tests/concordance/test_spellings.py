"""One word is found in every spelling and script, by search and by the dictionary."""

import re

import pytest

from corpus_app.concordance import search
from tests.api.client import Api
from tests.helpers import aligned, load

URL = "/corpora/stories/"
SPELLINGS = [
    ["honnh", "hohⁿ", "hoⁿh"],
    ["sann", "saⁿ", "SAᴺ"],
    ["koo-niû", "ko͘-niû", "ko·-niû", "kou-niu5"],
    ["tsia̍h-pn̄g", "tsiahpng"],
    ["袂", "𣍐"],
    ["學習", "学习"],
    ["以後", "以后"],
    ["內裡", "内裏"],
]
READ = "nan\tcmn\treading\n"


@pytest.fixture
def lit(member_client):
    """What is lit in each pair's text, with ? after a hit that rests on a proposal."""

    def marks(query, **options):
        page = member_client.get(URL + "search/", {"query": query, "side": 0, **options}).text
        return [
            [text + "?" * bool(kind) for kind, text in re.findall("<mark( [^>]*)?>(.*?)<", line)]
            for line in re.findall('<div class="corpus-text" lang="nan">.*', page)
        ]

    return marks


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda spellings: spellings[0])
def test_each_spelling_finds_the_others(corpus, annotator, member_client, lit, spellings):
    lines = [(f"{text}[1]", f"譯{n}(1)") for n, text in enumerate([*spellings, "貓"])]
    load(corpus, aligned(*lines), reviewed=True)
    api, wanted = Api(annotator), {f"譯{n}" for n in range(len(spellings))}
    for query in spellings:
        assert lit(query) == [[text] for text in spellings]
        assert api.get("corpora/stories/concordance/", query=query)["count"] == len(spellings)
        entries = api.get("corpora/stories/dictionary/", query=query)["results"]
        assert {each["text"] for entry in entries for each in entry["translations"]} == wanted
        page = member_client.get(URL + "dictionary/", {"query": query}).text
        assert set(re.findall(r"譯\d", page)) == wanted


def test_han_and_romanized_text_find_each_other(corpus, annotator, lit):
    load(corpus, READ + "你 著愛 來\t你 得 來\tLí tio̍h-ài lâi\n")
    load(corpus, aligned(("伊[1] 著愛去[2]", "他(1) 得去(2)"), ("貓仔[1]", "貓(1)")))
    load(corpus, aligned(("Guá[1] tio̍h-ài[2] khì[3]", "我(1) 得(2) 去(3)")))
    assert lit("tio̍h-ài") == lit("tioh8 ai3") == [["著愛"], ["著愛?"], ["tio̍h-ài"]]
    assert lit("著愛") == [["著愛"], ["著愛"], ["tio̍h-ài?"]]
    hits = Api(annotator).get("corpora/stories/concordance/", query="tio̍h-ài")["results"]
    assert [hit["is_by_proposed_reading"] for hit in hits] == [False, True, False]


def test_a_given_reading_overrules_the_proposal(corpus, lit):
    load(corpus, READ + "大人 來\t警察 來\ttāi-jîn lâi\n")
    assert lit("tāi-jîn") == [["大人"]]
    assert lit("tuā-lâng") == []


def test_text_is_lit_where_its_reading_has_fewer_syllables(corpus, lit):
    load(corpus, READ + "鎖匙 拍毋見 矣\t鑰匙 不見 了\tSó-sî phàng-kìnn--ah\n")
    assert lit("phàng-kìnn") == lit("phàng-kìnn", whole_words="on") == [["拍毋見"]]
    assert lit("só-sî") == [["鎖匙"]]


def test_exact_tones(corpus, annotator, lit):
    load(corpus, READ + "伊 欲 買\t他 要 買\tI beh bé\n伊 欲 賣\t他 要 賣\tI beh bē\n")
    load(corpus, aligned(("bé[1] bē[2]", "買(1) 賣(2)")))
    assert lit("bé") == [["買"], ["賣"], ["bé", "bē"]]
    assert lit("bé", exact_tones="on") == lit("be2", exact_tones="on") == [["買"], ["bé"]]
    reply = Api(annotator).get("corpora/stories/concordance/", query="bē", exact_tones="true")
    assert [hit["found_in_source"] for hit in reply["results"]] == [[3], [2]]


def test_whole_words(corpus, annotator, lit):
    load(corpus, READ + "學生 來\t學生 來\tha̍k-sing lâi\n大學 生活\t大學 生活\ttāi-ha̍k sing-ua̍h\n")
    for query in "學生", "hak-sing":
        assert lit(query) == [["學生"], ["學", "生"]]
        assert lit(query, whole_words="on") == [["學生"]]
    reply = Api(annotator).get("corpora/stories/concordance/", query="學生", whole_words="true")
    assert reply["count"] == 1


def test_a_search_that_reads_only_some_pairs_says_so(corpus, annotator, member_client, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 2)
    load(corpus, aligned(*((f"貓仔[1] {n}[2]", f"貓(1) {n}(2)") for n in range(3))))
    api = Api(annotator)
    reply = api.get("corpora/stories/concordance/", query="niau-á")
    assert (reply["count"], reply["is_partial"]) == (2, True)
    assert "There may be more" in member_client.get(URL + "search/", {"query": "niau-á"}).text
    assert "is_partial" not in api.get("corpora/stories/concordance/", query="貓仔")
