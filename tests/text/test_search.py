import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import tidy
from corpus_app.text.search import Caret, Span, find, fold, folded_units, read_as, search_key
from corpus_app.text.units import pieces

texts = st.text("我臺𪜶，。…％%_\\-· 12３guaánⁿ\u030d\ufe00Ａ'℃⿰", max_size=14).map(tidy)


@pytest.mark.parametrize(
    "query", ["guá", unicodedata.normalize("NFD", "guá"), "gua2", "goa2", "Góa", "gua", "ｇｕａ"]
)
def test_spellings_of_a_syllable_find_each_other(query):
    assert fold(query, TAIWANESE) == fold("guá", TAIWANESE)
    assert fold(query, TAIWANESE) in search_key(["我"], TAIWANESE, "guá--ê")


def test_a_syllable_is_not_found_inside_another_or_across_two():
    assert fold("gua", TAIWANESE) not in search_key(["guân", "ngua", "gu-a"], TAIWANESE)


@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        ("honnh hohⁿ hoⁿh", " honnh "),
        ("sann saⁿ SAᴺ", " sann "),
        ("koo-niû ko͘-niû ko·-niû kou-niu5", " koo  niu "),
        ("chair Chair", " chair "),
        ("A4", " a4 "),
        ("學習 学习", "學習"),
        ("臺灣 台灣 台湾", "台灣"),
        ("裡 裏", "裡"),
        ("線 綫 线", "線"),
        ("著 着", "著"),
        ("麵", "麵"),
        ("髮", "髮"),
    ],
)
def test_spellings_share_a_key_and_other_words_keep_their_own(spellings, key):
    assert {fold(spelling, TAIWANESE) for spelling in spellings.split()} == {key}


def test_no_match_runs_from_a_sentence_into_its_reading():
    assert fold("好 hó", TAIWANESE) not in search_key(["好"], TAIWANESE, "hó")


def test_a_match_may_cross_phrases():
    assert find(["大學", "生活"], fold("學生", TAIWANESE), TAIWANESE) == [
        Span(Caret(0, 1), Caret(1, 1))
    ]


def test_a_match_holds_whole_syllables_without_the_hyphens_around_them():
    assert find(["tuā-ha̍k-sing--ah"], fold("hak8 seng", TAIWANESE), TAIWANESE) == [
        Span(Caret(0, 4), Caret(0, 13))
    ]


def test_a_digit_is_found_inside_a_number():
    assert find(["ti 2012"], fold("０１", TAIWANESE), TAIWANESE) == [Span(Caret(0, 4), Caret(0, 6))]


@given(texts)
def test_the_key_does_not_depend_on_spacing(text):
    assert (
        search_key(pieces(text), TAIWANESE)
        == search_key([text], TAIWANESE)
        == "".join(folded_units(text, TAIWANESE))
    )


@given(
    st.lists(texts.filter(bool), max_size=4),
    texts.map(lambda text: fold(text, TAIWANESE)).filter(bool),
)
def test_whatever_the_key_holds_can_be_pointed_at(phrases, key):
    assert bool(find(phrases, key, TAIWANESE)) == (key in search_key(phrases, TAIWANESE))


@given(st.text(max_size=10).map(tidy).filter(lambda text: fold(text, TAIWANESE)))
def test_any_text_finds_itself(text):
    assert len(find([text], fold(text, TAIWANESE), TAIWANESE)) == 1


def test_a_match_in_the_reading_points_at_the_text_that_is_read_so():
    reading = "Guá beh khì ha̍k-hāu."
    spans = find([reading], fold("hak hau", TAIWANESE), TAIWANESE)
    assert read_as(["我", "欲去學校", "。"], reading, spans, TAIWANESE) == [
        Span(Caret(1, 2), Caret(1, 4))
    ]
    assert read_as(["貓仔", "咧睏"], reading, spans, TAIWANESE) == []
