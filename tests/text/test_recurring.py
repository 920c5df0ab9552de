from math import log2
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text import recurring
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.recurring import recurring_strings

SENTENCES = ["伊食柑仔蜜", "柑仔蜜真甜", "買柑仔蜜矣", "囡仔來", "狗仔走"]


def test_the_longest_recurring_string_is_scored_at_its_weakest_cut():
    (found,) = recurring_strings(SENTENCES, TAIWANESE, 10)
    assert found == ("柑仔蜜", 3, pytest.approx(log2(21 * 3 / (3 * 3)), abs=0.01))


def test_strings_whose_parts_stand_apart_come_later():
    more = ["伊真好", "你真好矣", "阮真好啦", "好天", "真寒", "好人", "真熱"]
    assert [found.text for found in recurring_strings(SENTENCES + more, TAIWANESE, 10)] == [
        "柑仔蜜",
        "真好",
    ]


def test_repeated_sentences_and_strings_across_marks_do_not_count():
    assert (
        recurring_strings(["柑仔蜜"] * 5 + ["甲好，來", "乙好，來", "丙好，來"], TAIWANESE, 10)
        == []
    )


def test_romanized_terms_keep_their_hyphens():
    sentences = ["i o-ló guá", "O-ló lí", "bô o-ló--ah"]
    assert [found.text for found in recurring_strings(sentences, TAIWANESE, 10)] == ["o-ló"]


@given(st.lists(st.text("甲乙丙，", max_size=12), unique=True, max_size=12))
def test_counts_are_those_of_a_plain_search(sentences):
    for text, count, _ in recurring_strings(sentences, TAIWANESE, 100):
        assert count == sum(s.startswith(text, n) for s in sentences for n in range(len(s))) >= 3


def test_a_long_sentence_is_cut_into_units_once_for_all_its_strings(monkeypatch):
    monkeypatch.setattr(recurring, "pieces", cut := Mock(wraps=recurring.pieces))
    found = recurring_strings(["柑仔蜜，捷運站，電風，" * 3], TAIWANESE, 10)
    assert (len(found), cut.call_count) == (3, 1)
