import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.scores import Scores, score
from corpus_app.text.languages import SINITIC, TAIWANESE
from tests.aligner.made_up import PROFILES


@pytest.mark.parametrize(
    ("source", "target", "links"),
    [
        pytest.param("我 看電影", "我看 電影", [(0, 0), (1, 0), (1, 1)], id="shared units"),
        pytest.param("我 佮意 貓", "我 喜歡 貓", [(0, 0), (1, 1), (2, 2)], id="a gap is filled"),
        pytest.param("我 來", "我 昨天 來", [(0, 0), (1, 2)], id="a one-sided gap is left"),
        pytest.param("好 ， 行", "好 那就 行", [(0, 0), (2, 2)], id="marks fill no gap"),
        pytest.param("lâi .", "來 。", [(0, 0), (1, 1)], id="full stops of two scripts"),
        pytest.param("", "來", [], id="an empty side"),
    ],
)
def test_links(source, target, links):
    assert lcs_links(source.split(), target.split(), PROFILES) == links


def test_spellings_of_a_syllable_match_only_where_both_sides_are_taiwanese():
    source, target = ["Góa", "lâi"], ["啊", "gua2", "lai5"]
    assert lcs_links(source, target, (TAIWANESE, TAIWANESE)) == [(0, 1), (1, 2)]
    assert lcs_links(["si1"], ["si1", "si4"], (SINITIC, SINITIC)) == [(0, 0)]
    assert lcs_links(["si4"], ["si1", "si4"], (SINITIC, SINITIC)) == [(0, 1)]


@given(st.lists(st.text("好a𪜶，-1", min_size=1, max_size=3), max_size=40))
def test_a_sentence_aligns_with_itself_phrase_for_phrase(phrases):
    assert lcs_links(phrases, phrases, PROFILES) == [(n, n) for n in range(len(phrases))]


def test_scores_count_links_and_pairs():
    proposed = [[(0, 0), (1, 1)], [(0, 0), (0, 1)]]
    reference = [[(1, 1), (0, 0)], [(0, 0), (1, 1), (2, 1)]]
    assert score(proposed, reference) == Scores(2, 3 / 4, 3 / 5, clean=0.5, edits=1.5)


def test_scoring_nothing_divides_by_no_zero():
    assert score([], []) == Scores(0, 1, 1, clean=1, edits=0)
