"""Reviews reach the translator without any training."""

import pytest

from corpus_app.models import Audience, State
from corpus_app.pairs import actions
from tests.helpers import aligned, confirm, load, write_by
from tests.translated_pairs import SECRET
from tests.translator.test_training import knows_secret
from translate_app.translator.store import translator_for
from translate_app.translator.training import retrain


@pytest.fixture
def confirmed(corpus, pairs, annotator):
    [pair] = load(corpus, aligned(SECRET))
    corpus.is_public = True
    retrain(corpus)
    assert not knows_secret(corpus, Audience.MEMBERS)
    return confirm(annotator, pair, *SECRET)


def translate(corpus, line, side=0):
    return translator_for(corpus, side, Audience.MEMBERS).translate([line])[0]


def test_a_confirmed_pair_serves_everyone_both_ways(corpus, confirmed):
    assert all(knows_secret(corpus, audience) for audience in Audience)
    back = translate(corpus, "獨門配方在這裡啊。", side=1)
    assert (back.text, back.is_reviewed) == ("祕方 佇遮 啊 。", True)


def test_visitors_get_no_recent_pair_of_a_private_document(corpus, confirmed):
    assert knows_secret(corpus, Audience.VISITORS)
    corpus.documents.filter(pk=confirmed.document_id).update(is_publishable=False)
    assert knows_secret(corpus, Audience.VISITORS) is False
    assert knows_secret(corpus, Audience.MEMBERS)


@pytest.mark.parametrize("change", [State.FLAGGED, State.BAD_TRANSLATION, "corrected"])
def test_a_recent_pair_that_is_taken_back_is_gone_for_all(corpus, confirmed, annotator, change):
    assert all(knows_secret(corpus, audience) for audience in Audience)
    if change == "corrected":
        confirm(annotator, confirmed, SECRET[0], SECRET[1].replace("獨門", "某某"))
    else:
        actions.set_aside(write_by(annotator, confirmed), change, "")
    assert not any(knows_secret(corpus, audience) for audience in Audience)


def test_a_trained_sentence_that_is_excluded_no_longer_counts_as_reviewed(corpus, pairs, annotator):
    retrain(corpus)
    assert translate(corpus, "阮兜有貓仔。").is_reviewed
    actions.set_aside(write_by(annotator, pairs[0]), State.BAD_TRANSLATION, "")
    assert not translate(corpus, "阮兜有貓仔。").is_reviewed


def test_the_first_review_of_a_corpus_is_enough(corpus, annotator):
    [pair] = load(corpus, aligned(SECRET))
    retrain(corpus)
    confirm(annotator, pair, *SECRET)
    assert translator_for(corpus, 0, Audience.MEMBERS).has_learned
    assert translate(corpus, "祕方").text == "獨門配方"


def test_a_recent_pair_in_another_script_teaches_alike(corpus, pairs, annotator):
    lines = "Guá[1] bē-hiáu[2]", "我(1) 不會(2)"
    [pair] = load(corpus, aligned(lines))
    retrain(corpus)
    confirm(annotator, pair, *lines)
    assert translate(corpus, "我不會", side=1).text == "我 袂曉"
