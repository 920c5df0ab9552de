import pytest
from hypothesis import given

from corpus_app.text.agreement import DecisionCounts, compare
from corpus_app.text.brackets import parse_pair
from tests.strategies import pairs


@pytest.mark.parametrize(
    ("tally", "f1", "kappa"),
    [
        # 20 yes-yes, 5 yes-no, 10 no-yes, 15 no-no: observed 0.7, by chance 0.5.
        (DecisionCounts(25, 30, 20, 50), 40 / 55, 0.4),
        # Observed 0.5, by chance 0.5.
        (DecisionCounts(2, 2, 1, 4), 0.5, 0.0),
        (DecisionCounts(1, 1, 0, 2), 0.0, -1.0),
        (DecisionCounts(3, 3, 3, 3), 1.0, 1.0),
        (DecisionCounts(0, 0, 0, 0), 1.0, 1.0),
    ],
)
def test_f1_and_kappa(tally, f1, kappa):
    assert (tally.f1, tally.kappa) == pytest.approx((f1, kappa))


def test_people_who_space_a_pair_differently_are_compared_over_units():
    first = parse_pair("我[1] 欲去[2] 。[3]", "我(1) 要去(2) 。(3)")
    second = parse_pair("我[1] 欲[2] 去[3] 。[4]", "我要(1,2) 去(3) 。()")
    spacing, links = compare(first, second)
    # Four gaps. The first cuts 我|欲 and 我|要; the second 我|欲, 欲|去 and 要|去.
    assert spacing == DecisionCounts(2, 3, 1, 4)
    assert (spacing.f1, spacing.kappa) == pytest.approx((0.4, -0.5))
    # Nine cells. Both link 我-我, 欲-要 and 去-去, and each two more.
    assert links == DecisionCounts(5, 5, 3, 9)
    assert (links.f1, links.kappa) == pytest.approx((0.6, 0.1))


def test_texts_of_different_lengths_are_not_compared():
    assert compare(parse_pair("我[1]", "我(1)"), parse_pair("我們[1]", "我(1)")) is None


@given(pairs())
def test_everyone_agrees_with_themselves(pair):
    assert {(tally.f1, tally.kappa) for tally in compare(pair, pair)} == {(1.0, 1.0)}
