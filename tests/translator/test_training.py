import pytest

from corpus_app.corpora.first_corpus import load_sample
from corpus_app.documents import deletion
from corpus_app.models import Audience, State, TrainedModel
from corpus_app.pairs import actions
from corpus_app.training import schedule
from tests.helpers import aligned, confirm, load, write_by
from tests.translated_pairs import CAT, SECRET
from translate_app.engine.results import Method
from translate_app.translator import data
from translate_app.translator.data import starter_pairs
from translate_app.translator.store import translator_for
from translate_app.translator.training import retrain


@pytest.fixture
def translate(run):
    def lines(text, *options, source="nan"):
        return run("translate", "--corpus", "stories", "--source", source, *options, stdin=text)

    return lines


def knows_secret(corpus, audience):
    served = translator_for(corpus, 0, audience)
    return served and any("獨門" in served.translate(["祕方"], m)[0].text for m in Method)


@pytest.mark.parametrize("method", ["default", "sausage", "sausage-plain"])
def test_translate_trains_first_and_goes_line_for_line(pairs, translate, method):
    assert translate("貓仔\r\n\n  \n歹勢", "--method", method) == "貓\n\n\n不好意思\n"


def test_translate_goes_both_ways(pairs, translate):
    assert translate("他們 回家\n", source="cmn") == "𪜶 轉去 厝\n"


def test_a_translator_that_learned_nothing_copies_and_says_so(corpus, translate, run):
    assert translate("貓仔\n") == "貓仔\n"
    assert "--include-unreviewed" in run.messages


def test_the_corpus_remembers_whether_unreviewed_pairs_count(corpus, pairs, run):
    load(corpus, "nan\tcmn\n祕方 。\t獨門配方 。\n")
    for options, expected in [
        ([], False),
        (["--include-unreviewed"], True),
        ([], True),
        (["--no-include-unreviewed"], False),
    ]:
        run("train_translator", "--corpus", "stories", *options)
        schedule.retrain.call(corpus.pk)
        assert knows_secret(corpus, Audience.MEMBERS) == expected


@pytest.mark.parametrize("state", [State.FLAGGED, State.BAD_TRANSLATION, State.DEFINITION])
def test_pairs_set_aside_never_reach_the_translator(corpus, pairs, annotator, run, state):
    [pair] = load(corpus, aligned(SECRET))
    actions.set_aside(write_by(annotator, pair), state, "")
    run("train_translator", "--corpus", "stories", "--include-unreviewed")
    assert knows_secret(corpus, Audience.MEMBERS) is False


def test_an_unedited_machine_draft_never_reaches_the_translator(corpus, pairs):
    load(corpus, aligned(SECRET))
    corpus.pairs.unreviewed().update(is_unedited_draft=True)
    corpus.translator_includes_unreviewed = True
    retrain(corpus)
    assert knows_secret(corpus, Audience.MEMBERS) is False


def test_the_background_job_learns_a_confirmed_pair(corpus, pairs, annotator):
    [pair] = load(corpus, aligned(SECRET))
    schedule.retrain.call(corpus.pk)
    assert knows_secret(corpus, Audience.MEMBERS) is False
    confirm(annotator, pair, *SECRET)
    schedule.retrain.call(corpus.pk)
    assert knows_secret(corpus, Audience.MEMBERS)


def test_unchanged_data_trains_nothing_and_visitors_share_the_model(corpus, pairs):
    corpus.is_public = True
    retrain(corpus)
    retrain(corpus)
    assert TrainedModel.objects.filter(kind__contains="translator").count() == 2
    assert len({translator_for(corpus, 0, audience).record for audience in Audience}) == 1


def test_visitors_never_get_unreviewed_text(corpus, pairs):
    load(corpus, aligned(SECRET))
    corpus.is_public = corpus.translator_includes_unreviewed = True
    retrain(corpus)
    assert knows_secret(corpus, Audience.MEMBERS)
    assert knows_secret(corpus, Audience.VISITORS) is False


@pytest.mark.parametrize("has_own_model", [False, True])
@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_visitors_lose_a_document_at_once(corpus, pairs, is_withdrawn, has_own_model):
    [pair] = load(corpus, aligned(SECRET), reviewed=True)
    load(corpus, aligned(CAT))
    corpus.is_public, corpus.translator_includes_unreviewed = True, has_own_model
    retrain(corpus)
    assert knows_secret(corpus, Audience.VISITORS)

    if is_withdrawn:
        deletion.withdraw(pair.document)
        corpus.refresh_from_db(fields=["deletion_count"])
    else:
        corpus.documents.filter(pk=pair.document_id).update(is_publishable=False)
    assert translator_for(corpus, 0, Audience.VISITORS) is None
    retrain(corpus)
    assert knows_secret(corpus, Audience.VISITORS) is False
    assert knows_secret(corpus, Audience.MEMBERS) != is_withdrawn


@pytest.mark.parametrize("change", [State.FLAGGED, State.BAD_TRANSLATION, "corrected"])
def test_visitors_lose_a_sentence_at_once(corpus, pairs, annotator, change):
    [pair] = load(corpus, aligned(SECRET), reviewed=True)
    corpus.is_public = True
    retrain(corpus)
    confirm(annotator, pair, *SECRET)
    assert knows_secret(corpus, Audience.VISITORS)

    pair.refresh_from_db()
    if change == "corrected":
        confirm(annotator, pair, SECRET[0], SECRET[1].replace("獨門", "某某"))
    else:
        actions.set_aside(write_by(annotator, pair), change, "")
    assert translator_for(corpus, 0, Audience.VISITORS) is None
    assert knows_secret(corpus, Audience.MEMBERS)
    retrain(corpus)
    assert knows_secret(corpus, Audience.VISITORS) is False


def test_a_visitors_model_that_is_no_longer_needed_is_dropped(corpus, pairs):
    load(corpus, aligned(SECRET))
    corpus.is_public = corpus.translator_includes_unreviewed = True
    retrain(corpus)
    corpus.translator_includes_unreviewed = False
    retrain(corpus)
    assert not TrainedModel.objects.filter(kind__startswith="public").exists()


@pytest.mark.parametrize("method", ["default", "sausage", "sausage-plain"])
def test_addresses_and_abbreviations_come_through_whole(run, method):
    load_sample()
    codes = ["https://www.moe.gov.tw/a?x=1", "Node.js", "abc@x.org", "U.S.A.", "No.5"]
    arguments = "--corpus", "sample", "--source", "nan", "--method", method
    lines = run("translate", *arguments, stdin="".join(f"伊講{code}真好\n" for code in codes))
    assert [
        code for code, line in zip(codes, lines.splitlines(), strict=True) if code not in line
    ] == []


def test_starter_pairs_fill_gaps_below_the_corpus(corpus, pairs, monkeypatch, translate, client):
    monkeypatch.setattr(data, "starter_pairs", lambda: starter_pairs()[::4])
    load(corpus, aligned(("阿媽[1] 來[2]", "外祖母(1) 來(2)")), reviewed=True)
    assert translate("阿媽 佇遮\n").replace(" ", "") == "外祖母在這裡\n"
    assert translate("佇遮\n", "--method", "sausage") == "佇遮\n"
    corpus.is_public = True
    corpus.save()
    assert "model-written starter pairs" in client.get("/corpora/stories/translate/").text


@pytest.fixture
def reference(corpus, pairs, run, tmp_path):
    path = tmp_path / "Recipes.tsv"
    path.write_text("nan\tcmn\n祕方\t獨門配方\n阿明 Zorg\t小明\n", "utf-8")
    run("import_corpus", path, "--corpus", "stories", "--reference")
    corpus.is_public = True
    corpus.save()
    return corpus.documents.reference()


def test_reference_text_teaches_only_by_an_admins_choice(corpus, reference, client):
    def taught():
        retrain(corpus)
        return [bool(knows_secret(corpus, audience)) for audience in Audience]

    assert taught() == [False, False]
    corpus.translator_includes_unreviewed = True
    assert taught() == [True, False]
    corpus.translator_includes_unreviewed = False
    reference.update(teaches_translator=True, is_publishable=False, licence="CC BY 4.0")
    assert taught() == [True, False]
    assert "CC BY 4.0" not in client.get("/corpora/stories/translate/").text
    reference.update(is_publishable=True)
    assert taught() == [True, True]
    assert "CC BY 4.0" in client.get("/corpora/stories/translate/").text
    reference.update(teaches_translator=False)
    assert translator_for(corpus, 0, Audience.VISITORS) is None


def test_outside_text_brings_no_letters_into_han(corpus, reference):
    reference.update(teaches_translator=True)
    assert [pair.target for pair in data.training_data(corpus, Audience.MEMBERS).reference] == [
        ("獨門配方",)
    ]


@pytest.mark.parametrize("change", [State.FLAGGED, "corrected"])
def test_a_chosen_document_teaches_visitors_until_a_pair_is_doubted(
    corpus, pairs, annotator, change
):
    [pair] = load(corpus, aligned(SECRET))
    corpus.documents.filter(pk=pair.document_id).update(teaches_translator=True)
    corpus.is_public = True
    retrain(corpus)
    [translation] = translator_for(corpus, 0, Audience.VISITORS).translate(["祕方 佇遮 啊 。"])
    assert "獨門" in translation.text and not translation.is_reviewed
    if change == "corrected":
        confirm(annotator, pair, SECRET[0], SECRET[1].replace("獨門", "某某"))
    else:
        actions.set_aside(write_by(annotator, pair), change, "")
    assert translator_for(corpus, 0, Audience.VISITORS) is None
