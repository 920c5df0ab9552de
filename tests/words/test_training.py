import pytest

from corpus_app.documents.deletion import delete_for_good
from corpus_app.models import Audience, SentencePair, State
from corpus_app.words import training
from corpus_app.words.training import converter_for, converters, retrain, segmenter_for
from tests.helpers import confirm, load

WHO = {"伊": "I", "我": "Guá", "你": "Lí", "阮": "Guán", "咱": "Lán", "恁": "Lín"}
READINGS = "nan\tcmn\treading\n伊 買魚\t他 買魚\tI bué hû\n我 買魚\t我 買魚\tGuá bué hû\n"


def fish(corpus, audience=Audience.MEMBERS):
    corpus.refresh_from_db()
    return converter_for(corpus, audience).romanize(["魚"])[0]


def test_with_nothing_to_learn_from_nothing_is_stored(corpus):
    load(corpus, "伊 買魚\t他 買魚\n")
    retrain(corpus)
    assert not corpus.trained_models.exists()
    assert fish(corpus) == "hî"


def test_the_converter_follows_its_documents(corpus, annotator):
    pair, _ = load(corpus, READINGS, name="a.tsv")
    retrain(corpus)
    assert fish(corpus) == fish(corpus, Audience.VISITORS) == "hû"

    record = converters.newest(corpus)
    confirm(annotator, pair, "伊[1] 買[2] 魚[3]", "他(1) 買(2) 魚(3)")
    retrain(corpus)
    assert converters.newest(corpus) == record

    corpus.documents.update(is_publishable=False)
    assert (fish(corpus), fish(corpus, Audience.VISITORS)) == ("hû", "hî")

    delete_for_good(pair.document)
    assert fish(corpus) == "hî"


def test_corrections_go_last_and_excluded_pairs_teach_nothing(corpus, annotator, monkeypatch):
    pairs = load(corpus, READINGS + "魚\t魚\thîr\n", name="a.tsv")
    confirm(annotator, pairs[0], "伊[1] 買魚[2]", "他(1) 買魚(2)")
    SentencePair.objects.filter(pk=pairs[0].pk).update(reading="I bé hî")
    SentencePair.objects.filter(pk=pairs[2].pk).update(state=State.DEFINITION)
    taught = []
    monkeypatch.setattr(training.Converter, "train", lambda given, _: taught.extend(given))
    monkeypatch.setattr(converters, "update", lambda corpus, data, train, facts: train())
    retrain(corpus)
    assert [reading for _, reading in taught] == ["Guá bué hû", "I bé hî"]


def test_a_segmenter_learns_listed_words_and_keeps_private_ones_from_visitors(
    corpus, run, tmp_path
):
    (tmp_path / "terms.csv").write_text("nan,cmn\n物件,貓桌\n", encoding="utf-8")
    run("import_glossary", tmp_path / "terms.csv", "--corpus", corpus.slug)
    retrain(corpus)
    assert segmenter_for(corpus, 1, Audience.MEMBERS).segment(["貓桌"]) == [[(0, 2)]]
    assert segmenter_for(corpus, 1, Audience.VISITORS).segment(["貓桌"]) == [[(0, 1), (1, 2)]]


@pytest.mark.parametrize(("own", "expected"), [("伊 來", "伊佇厝"), ("伊 beh來", "伊tī厝")])
def test_reference_text_brings_letters_only_to_a_corpus_in_han_lo(corpus, own, expected):
    load(corpus, f"nan\tcmn\n{own}\t他 來\n", name="a.tsv")
    rows = "".join(f"{who}tī厝\t在家\t{read} tī tshù\n" for who, read in WHO.items())
    load(corpus, "nan\tcmn\treading\n" + rows, name="b.tsv", is_reference=True)
    retrain(corpus)
    assert converter_for(corpus, Audience.MEMBERS).to_han(["I tī tshù"]) == [expected]
