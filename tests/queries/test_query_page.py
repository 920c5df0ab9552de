import csv
import io

import pytest
from openpyxl import load_workbook

from corpus_app.documents.deletion import delete_for_good, why_not_withdrawn
from corpus_app.models import Corpus, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.boundaries import recut
from corpus_app.queries import indexing
from corpus_app.queries.codes import codes_of, set_code
from corpus_app.text.syntax.given import stored_tags
from corpus_app.variants.table import add_variants
from tests.helpers import aligned, confirm, load, work_off_the_jobs, write_by
from tests.site_map import client_of
from tests.trees import tagged_corpus

API, PAGE = "/api/corpora/stories/query/", "/corpora/stories/query/"
PAIRS = [
    ("我[1] 共[2] 伊[3] 講[4]", "我(1) 告訴(2,4) 他(3)"),
    ("你[1] 共[2] 門[3] 關[4]", "你(1) 把(2) 門(3) 關上(4)"),
    ("伊[1] 共[2] 講[3] 啦[4]", "他(1) 跟他(2) 說(3)"),
    ("飯[1] 我[2] 食[3]", "我(2) 吃(3) 飯(1)"),
]


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(*PAIRS), reviewed=True)


@pytest.fixture
def client(annotator):
    return client_of(annotator)


@pytest.fixture
def hits(client):
    def ask(query, **filters):
        reply = client.get(API, {"query": query, **filters})
        assert reply.status_code == 200, reply.text
        rows = reply.json()["results"]
        return ["".join([*r["left"], "[", *r["words"], "]", *r["right"]]) for r in rows]

    return ask


def test_a_hit_is_kept_by_what_it_is_linked_to_not_by_its_sentence(pairs, hits, client):
    assert hits("共 … 講") == ["我[共伊講]", "伊[共講]啦"]
    assert hits("共", linked_to="告訴") == ["我[共]伊講"]
    assert hits("共", linked_to="門") == []
    assert hits("把", language="cmn", linked_to="kā") == ["你[把]門關上"]
    assert client.get(API, {"query": "講"}).json()["results"][0]["linked"] == ["告訴"]


def test_filters_by_links(pairs, hits):
    assert hits("飯|門", links="crossing") == ["[飯]我食"]
    assert hits("_", links="unlinked") == ["伊共講[啦]"]


def test_filters_by_review_document_and_column(corpus, pairs, hits):
    new = load(corpus, "nan\tcmn\t說話者\n共 甲\t甲\t阿公\n共 乙\t乙\t12\n", name="b.tsv")
    assert len(hits("共")) == 5
    assert len(hits("共", reviewed=True)) == 3
    assert hits("共", document=new[0].document_id) == ["[共]甲", "[共]乙"]
    assert hits("共", column="說話者", value="阿公") == ["[共]甲"]
    assert hits("共", column="說話者", value="12") == ["[共]乙"]


def test_sorting_by_either_side_holds_across_pages(pairs, hits):
    assert hits("共", order="left") == ["伊[共]講啦", "你[共]門關", "我[共]伊講"]
    for order in "corpus", "left", "hit", "right":
        paged = [hits("_", order=order, page_size=3, page=page) for page in range(1, 6)]
        assert [line for page in paged for line in page] == hits("_", order=order)


def test_a_seed_draws_the_same_sample_after_an_edit_elsewhere(pairs, hits, annotator):
    drawn = hits("共|講", sample=2, seed=7)
    assert len(drawn) == 2
    assert len({tuple(hits("共|講", sample=2, seed=seed)) for seed in range(8)}) > 1
    confirm(annotator, pairs[3], "飯[1] 阮[2] 欲[3] 食[4]", "我(2) 吃(4) 飯(1)")
    assert hits("共|講", sample=2, seed=7) == drawn


def test_variants_find_each_other(corpus, pairs, hits):
    add_variants(corpus, [("講", "啌")])
    assert len(hits("啌")) == 2
    add_variants(corpus, [("共", variant) for variant in "甲乙丙丁戊己"])
    load(corpus, "nan\tcmn\n甲 ， 乙 ， 丙 ， 丁 ， 戊 ， 己\t把\n", name="b.tsv")
    assert len(hits("共")) == 9


def test_letters_are_found_in_either_width_and_a_stray_mark_finds_nothing(corpus, pairs, hits):
    load(corpus, "nan\tcmn\n唱 ＫＴＶ\t唱 KTV\n", name="b.tsv")
    assert hits("ktv") == hits("ＫＴＶ") == ["唱[ＫＴＶ]"]
    assert hits("ｋｔｖ", language="cmn") == ["唱[KTV]"]
    assert hits("ｋｏｎｇ") == hits("kong") != []
    assert hits("·") == []


def test_words_that_begin_alike_are_not_mixed_by_sorting(corpus, hits):
    words = ["there", "then", "there", "then"]
    Corpus.objects.update(target_language="en")
    corpus.refresh_from_db()
    load(corpus, aligned(*((f"{n}[1]", f"go(1) {word}(1)") for n, word in enumerate(words))))
    found = hits("go", language="en", order="right")
    assert found[0] == found[1] != found[2] == found[3]


def test_hits_keep_their_order_after_a_pair_is_cut_twice(pairs, hits, annotator):
    first = recut([write_by(annotator, pairs[1])], (3, 3))
    hits("_")
    recut([write_by(annotator, first)], (1, 1))
    assert hits("你|門|關") == ["[你]", "共[門]", "[關]"]


def test_a_file_that_corrects_only_readings_or_columns_shows(corpus, hits):
    table = "台語\t台羅\t華語\t說話者\n行\t{}\t走\t{}\n"
    load(corpus, table.format("kiânn", "阿公"))
    assert hits("kiânn", column="說話者", value="阿公") == ["[行]"]
    load(corpus, table.format("hîng", "阿媽"))
    assert hits("hîng", column="說話者", value="阿媽") == ["[行]"]


def test_a_coded_pair_is_not_deleted_as_untouched(corpus, annotator):
    rows = ["nan\tcmn\n", "甲\t甲\n", "乙\t乙\n", "丙\t丙\n", "共\t把\n"]
    pair = load(corpus, "".join(rows))[-1]
    set_code(annotator, pair, 0, "共", 0, "disposal")
    assert why_not_withdrawn(pair.document)
    load(corpus, "".join(rows[:-1]))
    assert not SentencePair.objects.usable().filter(pk=pair.pk).exists()
    assert [own.code for own in codes_of(corpus, annotator)] == ["disposal"]


def test_every_hit_can_take_a_code_even_a_hyphen(corpus, client):
    pair = load(corpus, "nan\tcmn\n甲 - 乙\t甲\n", name="b.tsv")[0]
    tags = stored_tags(pair.work, [[(1, 2, "PUNCT")], []])
    SentencePair.objects.filter(pk=pair.pk).update(tags=tags)
    [hit] = client.get(API, {"query": "[PUNCT]"}).json()["results"]
    sent = hit | {"language": "nan", "code": "dash"}
    assert client.put(API + "codes/", sent, "application/json").status_code == 204


def test_tags_are_found_in_both_languages_and_refused_where_there_are_none(corpus, hits, client):
    assert "no tags yet" in client.get(API, {"query": "[VERB]"}).text
    tagged_corpus(corpus)
    assert hits("伊 嘛 [VERB] 番麥") == [f"[伊嘛{verb}番麥]。" for verb in "食買洗揣"]
    found = client.get(API + "frequencies/", {"query": "[ADV]", "language": "cmn"}).json()
    assert [(row["text"], row["count"]) for row in found["results"]] == [("都", 48), ("也", 48)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("most", [1000, 2])
def test_every_change_shows_at_once_or_after_the_worker(
    corpus, pairs, hits, client, annotator, monkeypatch, most
):
    def settled(query):
        if client.get(API).status_code == 409:
            assert most == 2
            assert "being indexed" in client.get(PAGE, {"query": query}).text
            work_off_the_jobs()
        return hits(query)

    monkeypatch.setattr(indexing, "_MOST_PAIRS", most)
    assert len(settled("共")) == 3
    confirm(annotator, pairs[1], "你[1] 將[2] 門[3] 關[4]", PAIRS[1][1])
    actions.set_aside(write_by(annotator, pairs[2]), State.BAD_TRANSLATION, "")
    assert hits("共|將") == ["我[共]伊講", "你[將]門關"]
    recut([write_by(annotator, pairs[0])], (1, 1))
    new = load(corpus, "nan\tcmn\n共 甲\t甲\n", name="b.tsv")
    assert settled("共") == ["[共]伊講", "[共]甲"]
    delete_for_good(new[0].document)
    work_off_the_jobs()
    assert settled("共") == ["[共]伊講"]


def test_a_code_is_ones_own_outlasts_an_edit_and_is_downloaded_as_text(pairs, client, member):
    def codes(by):
        return [row["code"] for row in by.get(API, {"query": "共"}).json()["results"]]

    hit = client.get(API, {"query": "共"}).json()["results"][1]
    sent = hit | {"language": "nan", "code": "=disposal"}
    assert client.put(API + "codes/", sent, "application/json").status_code == 204
    other = member("other")
    confirm(other, pairs[1], "你[1] 緊共[2] 門[3] 關[4]", PAIRS[1][1])
    assert (codes(client), codes(client_of(other))) == (["", "=disposal", ""], [""] * 3)
    text = client.get(PAGE, {"query": "共", "download": "csv"}).getvalue().decode("utf-8-sig")
    row = list(csv.DictReader(io.StringIO(text)))[1]
    assert (row["hit"], row["linked"], row["code"]) == ("共", "把", "'=disposal")
    sheet = load_workbook(io.BytesIO(client.get(PAGE + "codes/").getvalue())).active
    assert (sheet["E2"].value, sheet["E2"].data_type) == ("=disposal", "s")


@pytest.mark.parametrize("view", ["hits", "frequencies", "collocates"])
@pytest.mark.parametrize("query", ["共", "無此詞", "<b>", ""])
def test_every_view_answers_in_an_empty_corpus_and_a_full_one(corpus, client, view, query):
    for text in None, aligned(*PAIRS):
        if text:
            load(corpus, text, reviewed=True)
        for download in "", "xlsx":
            reply = client.get(PAGE, {"query": query, "view": view, "download": download})
            assert reply.status_code == 200
            assert b'value="<b>' not in reply.getvalue()
