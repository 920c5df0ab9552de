import pytest
from django.core.management import call_command

from alignment_app.proposals.links import aligners, proposed_links
from alignment_app.proposals.training import retrain
from corpus_app.models import Corpus
from corpus_app.text.pairs import Pair
from tests.helpers import confirm, load


def test_a_correction_in_a_hidden_document_no_longer_counts(corpus, annotator):
    [pair] = load(corpus, "甲甲 乙乙 。\t丙丙 丁丁 。\n")
    asked, crossed = Pair(["甲甲", "乙乙", "！"], ["丙丙", "丁丁", "！"]), [(0, 1), (1, 0), (2, 2)]
    confirm(annotator, pair, "甲甲[1] 乙乙[2] 。[3]", "丙丙(2) 丁丁(1) 。(3)")
    assert proposed_links(corpus, [asked]) == [crossed]
    corpus.documents.update(is_hidden=True)
    assert proposed_links(corpus, [asked]) != [crossed]


def test_the_aligner_is_trained_again_for_another_language(corpus):
    load(corpus, "si1 si4 。\t詩 時 。\n")
    retrain(corpus)
    Corpus.objects.update(source_language="yue")
    retrain(corpus := Corpus.objects.get())
    assert aligners.current(corpus).model.lexicon.languages == ["yue", "cmn"]


@pytest.mark.parametrize("source", ["ha̍k-sing lāu-su", "ha̍k-seng lāu-su", "hak8-sing1 老su"])
def test_romanized_text_aligns_like_han_from_the_first_start(corpus, source):
    asked = Pair(source.split(), ["老師", "學生"])
    assert proposed_links(corpus, [asked]) == [[(0, 1), (1, 0)]]


@pytest.mark.parametrize("is_retrained", [False, True])
def test_a_correction_in_one_script_holds_in_another(corpus, annotator, is_retrained):
    [pair] = load(corpus, "lāu-su ha̍k-sing 。\t丙丙 丁丁 。\n")
    confirm(annotator, pair, "lāu-su[1] ha̍k-sing[2] 。[3]", "丙丙(2) 丁丁(1) 。(3)")
    if is_retrained:
        retrain(corpus)
    asked = Pair(["老師", "學生", "！"], ["丙丙", "丁丁", "！"])
    assert proposed_links(corpus, [asked]) == [[(0, 1), (1, 0), (2, 2)]]


def test_letters_that_both_sides_share_load_no_converter(corpus, monkeypatch):
    monkeypatch.delattr("corpus_app.words.layer.converter_for")
    asked = Pair(["維他命A", "真好"], ["很好", "維他命A"])
    assert proposed_links(corpus, [asked]) == [[(0, 1), (1, 0)]]


def test_an_encoder_aligns_what_the_text_cannot(corpus, encoder_name):
    [pair] = load(corpus, "醫生 汽車 快樂 星期一\t高興 週二 大夫 轎子\n")
    crossed = [(0, 2), (1, 3), (2, 0), (3, 1)]
    for name in encoder_name, "none":
        call_command("propose", "--corpus", corpus.slug, "--encoder", name)
        corpus.refresh_from_db()
        assert (proposed_links(corpus, [pair.work]) == [crossed]) == (name == encoder_name)


def test_without_an_aligner_only_the_newest_of_a_long_history_is_read(
    corpus, annotator, monkeypatch
):
    monkeypatch.setattr("alignment_app.proposals.links._REVISIONS_READ", 2)
    old, new = load(corpus, "甲甲 乙乙\t丙丙 丁丁\n戊戊 己己\t庚庚 辛辛\n")
    confirm(annotator, old, "甲甲[1] 乙乙[2]", "丙丙(2) 丁丁(1)")
    confirm(annotator, new, "戊戊[1] 己己[2]", "庚庚(2) 辛辛(1)")
    found = proposed_links(corpus, [old.work, new.work])
    assert [links == [(0, 1), (1, 0)] for links in found] == [False, True]
