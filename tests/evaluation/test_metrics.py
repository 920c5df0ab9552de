import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from translate_app.evaluation.metrics import bleu, chrf, is_exact


@pytest.mark.parametrize("metric", [chrf, bleu])
def test_spacing_does_not_count(metric):
    assert metric(["𪜶 欲去 學校 。"], ["𪜶欲去學校。"]).value == pytest.approx(100)


def test_bleu_counts_characters_outside_the_basic_plane_one_by_one():
    rare, common = bleu(["𪜶𠢕𤆬𪜶𠢕"], ["𪜶𠢕𤆬𪜶𤆬"]), bleu(["甲乙丙甲乙"], ["甲乙丙甲丙"])
    assert 0 < rare.value == common.value < 100
    assert "tok:langgeh-units" in rare.signature


def test_scores_are_sacrebleus_own_for_the_whole_corpus():
    outputs, references = ["他 很 高 興 啊", "我 要 去 學 校"], ["他 很 高 興", "我 們 要 去 學 校"]
    assert chrf(outputs, references).value == sacrebleu.corpus_chrf(outputs, [references]).score
    assert bleu(outputs, references).value == sacrebleu.corpus_bleu(outputs, [references]).score


def test_an_exact_output_may_differ_in_spacing_alone():
    assert is_exact("他 很高興", "他很 高興")
    assert not is_exact("他 很高興", "他 很開心")


@pytest.mark.parametrize("outputs", [[], ["他", "她"]])
def test_outputs_without_their_references_are_refused(outputs):
    with pytest.raises(ValueError, match="one reference for each"):
        chrf(outputs, ["他"])


LINES = st.lists(st.sampled_from("甲乙丙"), max_size=8).map(" ".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(LINES, LINES), min_size=1, max_size=4))
def test_short_and_empty_lines_score_as_in_sacrebleu(rows):
    outputs, references = zip(*rows, strict=True)
    for ours, theirs in (chrf, sacrebleu.CHRF()), (bleu, sacrebleu.BLEU()):
        expected = theirs.corpus_score(outputs, [references]).score
        assert ours(outputs, references).value == pytest.approx(expected)


def test_the_signature_is_sacrebleus():
    theirs = sacrebleu.CHRF(lowercase=True, references=[["他"]]).get_signature().format()
    assert chrf(["他"], ["他"]).signature == theirs


def test_a_capital_is_no_miss_but_a_tone_is():
    assert is_exact("guá lâi", "Guá lâi")
    assert not is_exact("guā", "guá")
    for metric in chrf, bleu:
        assert metric(["guá beh khì ha̍k-hāu"], ["Guá beh khì ha̍k-hāu"]).value == pytest.approx(100)
