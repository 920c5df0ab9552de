import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import split_at_punctuation, split_at_spaces
from corpus_app.text.sentences import cut_sentences


def cut(text, split=split_at_spaces):
    return ["|".join(sentence) for sentence in cut_sentences(split(text), TAIWANESE)]


@pytest.mark.parametrize("mark", "：，。；！？")
def test_each_of_the_six_marks_ends_a_sentence(mark):
    assert cut(f"我 來矣{mark}你 咧") == [f"我|來矣|{mark}", "你|咧"]


@pytest.mark.parametrize("mark", ["、", "……", "——", "..."])
def test_other_marks_end_nothing(mark):
    assert cut(f"貓仔{mark}狗仔") == [f"貓仔|{mark}|狗仔"]


def test_a_run_of_marks_stays_together():
    assert cut("真的？！好。") == ["真的|？|！", "好|。"]


def test_a_closing_quote_stays_and_an_opening_quote_moves_on():
    assert cut("伊講：「『好。』」就走矣。") == ["伊講|：", "「|『|好|。|』|」", "就走矣|。"]


def test_straight_quotes_open_and_close_in_turn():
    assert cut('I kóng: "Hó." Guá tio̍h kiânn.', split_at_punctuation) == [
        "I kóng|:",
        '"|Hó|.|"',
        "Guá tio̍h kiânn|.",
    ]


def test_a_closing_ascii_bracket_is_taken_off_the_next_words():
    assert cut("(Tsin hó.) Lâi khì", split_at_punctuation) == ["(Tsin hó|.|)", "Lâi khì"]


def test_marks_inside_numbers_end_nothing():
    assert cut("12:30 bé 3.5 kin, 1,000 khoo.", split_at_punctuation) == [
        "12:30 bé 3.5 kin|,",
        "1,000 khoo|.",
    ]


def test_punctuation_alone_joins_a_neighbour():
    assert cut("，好。……") == ["，|好|。|……"]
    assert cut("？") == ["？"]


def test_an_empty_paragraph_has_no_sentences():
    assert cut_sentences([], TAIWANESE) == []


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["我", "lí hó", "，", "。", "？", "「", "」", '"', ".", "…"])))
def test_cutting_keeps_every_phrase_in_order(phrases):
    sentences = cut_sentences(phrases, TAIWANESE)
    assert all(sentences)
    assert [phrase for sentence in sentences for phrase in sentence] == phrases
