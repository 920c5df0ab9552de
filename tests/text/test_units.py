import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.languages import taiwanese_key
from corpus_app.text.phrases import (
    joined,
    plain,
    running_text,
    split_at_punctuation,
    split_at_spaces,
    tidy,
)
from corpus_app.text.units import pieces, unit_spans, units
from tests.strategies import texts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("𪜶𠢕講", "𪜶 𠢕 講"),
        ("ta̍k-ke o͘-tāu siaⁿ", "ta̍k ke o͘ tāu siaⁿ"),
        ("tsáu--ah tua7-sing3", "tsáu ah tua7 sing3"),
        ("3.5，1,000 12:30 2-3", "3.5 ， 1,000 12:30 2 - 3"),
        ("ko·-niû mo̍·h ko·2 ô·仔", "ko· niû mo̍·h ko·2 ô· 仔"),
        ("hōo·lí hó·2 to·50 to·hm̄", "hōo lí hó 2 to 50 to hm̄"),
        ("好食ｅ物 beh·khì", "好 食 ｅ 物 beh khì"),
        ("⿴疒哥ㄅの\ue000", "⿴疒哥 ㄅ の \ue000"),
    ],
)
def test_units(text, expected):
    assert units(text) == expected.split()


@given(texts)
def test_pieces_join_up_to_the_text_and_hold_a_unit_each(text):
    assert "".join(pieces(text)) == text
    assert len(pieces(text)) == len(units(text))


def test_spellings_of_one_syllable_share_a_key_but_tones_do_not():
    assert {
        taiwanese_key(spelling) for spelling in ("guá", "gua\u0301", "Góa", "gua2", "GOA2")
    } == {"gua2"}
    assert taiwanese_key("chhiⁿ") == taiwanese_key("tshinn1")
    assert taiwanese_key("guā") != taiwanese_key("guá")


def test_tidy_composes_text_but_keeps_its_widths():
    assert tidy("\ufeffgua\u0301\u3000siaⁿ\t，\x00ｅ\u200b ") == "guá siaⁿ ， ｅ"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("伊講：「好」。", ["伊講", "：", "「", "好", "」", "。"]),
        ("Lâi, 3.5 tiám 12:30.", ["Lâi", ",", "3.5", "tiám", "12:30", "."]),
        (
            "Dr. Lin U.S.A. https://a.tw/b?x=1, 好",
            ["Dr.", "Lin", "U.S.A.", "https://a.tw/b?x=1", ",", "好"],
        ),
        ("(1) [2] a~b =1+1 <b>x</b>", ["(1)", "[2]", "a~b", "=1+1", "<b>x</b>"]),
    ],
)
def test_punctuation_is_a_phrase_of_its_own(text, expected):
    assert split_at_spaces(text) == expected


@given(texts)
def test_cutting_into_phrases_changes_no_character(text):
    for phrases in split_at_spaces(text), split_at_punctuation(text):
        assert running_text(phrases).replace(" ", "") == text.replace(" ", "")


def test_a_space_inside_a_phrase_is_closed_up_or_becomes_a_dot():
    assert plain("閣有 tsiah 濟") == "閣有tsiah濟"
    assert plain("ē-tàng hōo") == "ē-tàng·hōo"


def test_merged_phrases_keep_romanized_words_apart():
    assert [joined("beh", "khì"), joined("beh", "去"), joined("sóo-", "tsāi")] == [
        "beh khì",
        "beh去",
        "sóo-tsāi",
    ]


@given(
    st.text(
        st.sampled_from(" ，。、；：！？「」『』（）")
        | st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF)
    )
)
def test_plain_han_is_cut_as_it_is_beside_letters(text):
    assert [*units(text), "a"] == units(f"{text} a")
    assert unit_spans(text) == unit_spans(f"{text} a")[:-1]
