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
