import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.brackets import BracketError, parse_pair, print_pair
from corpus_app.text.languages import PLAIN
from corpus_app.text.pairs import Group, Pair, entry_key, entry_label, groups
from tests.strategies import pairs, texts

TOLD = Pair(["共", "阿母 beh", "講"], ["告訴", "媽媽", "喔"], [(0, 0), (1, 1), (2, 0)])


def test_both_orientations_are_printed():
    assert print_pair(TOLD) == ("共[1] 阿母 beh[2] 講[3]", "告訴(1,3) 媽媽(2) 喔()")
    assert print_pair(TOLD, number_source=False) == (
        "共(1) 阿母 beh(2) 講(1)",
        "告訴[1] 媽媽[2] 喔[3]",
    )


@settings(max_examples=600)
@given(pairs(), st.booleans())
def test_any_pair_survives_a_round_trip(pair, number_source):
    assert parse_pair(*print_pair(pair, number_source=number_source)) == pair


@settings(max_examples=400)
@given(texts, texts)
def test_any_two_lines_are_refused_or_read_as_a_pair_that_prints_back(first, second):
    with contextlib.suppress(BracketError):
        pair = parse_pair(first, second)
        assert parse_pair(*print_pair(pair)) == pair


@pytest.mark.parametrize("citation", ["（１，３）", "(1、3)", "(3, 1)", " ( 1 3 )"])
def test_markers_typed_with_an_input_method_read_as_meant(citation):
    assert parse_pair("共［１］阿母 beh[2]　講[3]", f"告訴{citation} 媽媽(2)喔（）") == TOLD


def test_text_may_hold_brackets():
    pair = parse_pair(r"見\[1] 註[1] [註][2] (1)[3]", r"\(1)(1) 一(甲)(2) \\(3)")
    assert (pair.source, pair.target) == (["見[1] 註", "[註]", "(1)"], ["(1)", "一(甲)", "\\"])


@pytest.mark.parametrize(
    ("source", "target", "line", "cause"),
    [
        ("我[1] 來[2]", "我(1) 來(2", 1, "not closed"),
        ("我[1] 來[2]", "我(1 來(2)", 1, "not closed"),
        ("我[1 來[2]", "我(1) 來(2)", 0, "not closed"),
        ("我[1] 來[2]", "我1) 來(2)", 1, "not opened"),
        ("我[1] 來[2]", "我(1.2) 來(2)", 1, "does not fit"),
        ("我[1] 來[2]", "我[1] 來(2)", 1, "does not fit"),
        ("我[1] 來[2]", "我[1] 來[2]", 1, "does not fit"),
        ("我[1] 來[1]", "我(1) 來(2)", 0, "repeats the number"),
        ("我[1] 來[3]", "我(1) 來(2)", 0, "should be [2]"),
        ("我[1] 來[2]", "我(1) 來(3)", 1, "cites phrase 3"),
        ("我(0) 來(1)", "我[1] 來[2]", 0, "cites phrase 0"),
        ("我[1] 來[2]", "我(1) 來", 1, "needs a marker"),
        ("我[1] [2]", "我(1)", 0, "no phrase before"),
        ("", " ", 0, "empty"),
    ],
)
def test_a_wrong_line_says_which_and_why(source, target, line, cause):
    with pytest.raises(BracketError) as caught:
        parse_pair(source, target)
    assert cause in str(caught.value)
    assert caught.value.line == line


def test_a_group_is_a_connected_set_of_links():
    assert groups([(0, 0), (2, 0), (2, 2), (1, 1)]) == [Group((0, 2), (0, 2)), Group((1,), (1,))]


@given(pairs())
def test_each_link_lies_in_exactly_one_group(pair):
    found = groups(pair.links)
    for source, target in pair.links:
        assert [g for g in found if source in g.source] == [g for g in found if target in g.target]
        assert sum(source in group.source for group in found) == 1


def test_a_gap_is_never_mistaken_for_a_tilde_in_the_text():
    gapped, literal = entry_key(["a", "x", "b"], [0, 2], PLAIN), entry_key(["a~b"], [0], PLAIN)
    assert entry_label(gapped) == "a~b"
    assert gapped != literal
