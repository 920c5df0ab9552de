import pytest

from alignment_app.aligner.classifier import likely
from alignment_app.aligner.corrections import Corrections
from alignment_app.aligner.model import Aligner
from tests.aligner.made_up import LANGUAGES, corpus, pair

DIAGONAL = [(0, 0), (1, 1), (2, 2)]
ADDED = pair("敢有 好天 ？", "有 晴天 嗎 ？", [(0, 0), (0, 2), (1, 1), (2, 3)])
QUESTION = pair("遮 敢有 車站 ？", "這裡 有 車站 嗎 ？")
REMOVED = pair("我 煞 來", "我 才 來", [(0, 0), (2, 2)])
STATEMENT = pair("老師 煞 出門", "老師 才 出門")


@pytest.fixture(params=["just now", "after retraining"])
def links_after(request):
    def links(corrections, asked):
        recent, reviewed = (corrections, []) if request.param == "just now" else ([], corrections)
        return Aligner.train(LANGUAGES, [], corpus(50) + reviewed).propose([asked], recent)[0].links

    return links


def test_an_added_link_is_proposed_in_another_sentence(links_after):
    assert (1, 3) not in links_after([], QUESTION)
    assert (1, 3) in links_after([ADDED], QUESTION)


def test_a_removed_link_is_not_proposed_in_another_sentence(links_after):
    assert links_after([], STATEMENT) == DIAGONAL
    assert links_after([REMOVED], STATEMENT) == [(0, 0), (2, 2)]


def test_the_later_of_two_decisions_stands(links_after):
    restored = pair("你 煞 去", "你 才 去", DIAGONAL)
    assert links_after([REMOVED, restored], STATEMENT) == DIAGONAL
    assert (1, 1) not in links_after([restored, REMOVED], STATEMENT)


def test_an_added_link_goes_to_the_likelier_of_two_equal_phrases():
    corrections = Corrections.train([ADDED], [{(0, 0): 1.0, (1, 1): 1.0, (2, 3): 1.0}])
    asked = pair("敢有 車站 ？", "有 車站 嗎 嗎 ？")
    assert likely(corrections.apply(asked, {(0, 2): 0.1, (0, 3): 0.2})) == [(0, 3)]


def test_unlinked_marks_count_for_their_own_sentence_only(links_after):
    corrected = pair("來 。", "來 。", [(0, 0)])
    assert links_after([corrected], corrected._replace(links=())) == [(0, 0)]
    assert links_after([corrected], pair("去 。", "去 。")) == [(0, 0), (1, 1)]


def test_a_slip_is_outvoted_at_retraining_except_in_its_own_sentence():
    others = [pair(f"{who} 煞 去", f"{who} 才 去", DIAGONAL) for who in "甲乙丙丁"]
    elsewhere, own = Aligner.train(LANGUAGES, [], [*others, REMOVED]).propose([STATEMENT, REMOVED])
    assert (elsewhere.links, own.links) == (DIAGONAL, REMOVED.links)


def test_a_recent_decision_overrules_a_trained_one_without_changing_the_aligner():
    aligner = Aligner.train(LANGUAGES, [], [REMOVED])
    restored = pair("你 煞 去", "你 才 去", DIAGONAL)
    assert aligner.propose([STATEMENT], [restored])[0].links == DIAGONAL
    assert (1, 1) not in aligner.propose([STATEMENT])[0].links
