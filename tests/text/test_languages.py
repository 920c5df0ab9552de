import pytest

from corpus_app.text.languages import (
    MANDARIN,
    PLAIN,
    SINITIC,
    TAIWANESE,
    common_profile,
    profile_of,
)
from corpus_app.text.phrases import split_at_punctuation
from corpus_app.text.search import fold
from corpus_app.text.sentences import cut_sentences


@pytest.mark.parametrize(
    ("tags", "profile"),
    [
        ("nan nan-Latn-pehoeji zh-min-nan NAN", TAIWANESE),
        ("cmn zh zh-TW cmn-Hant", MANDARIN),
        ("hak yue zh-yue", SINITIC),
        ("en en-US xyz", PLAIN),
    ],
)
def test_a_tag_finds_its_profile(tags, profile):
    assert {profile_of(tag) for tag in tags.split()} == {profile}


def test_only_taiwanese_is_folded_as_taiwanese():
    assert TAIWANESE.unit_key("Chit4") == TAIWANESE.unit_key("tsit")
    assert profile_of("yue").unit_key("si1") != profile_of("yue").unit_key("si4")
    assert profile_of("hak").unit_key("chhòi") != profile_of("hak").unit_key("tshòi")
    assert [*map(TAIWANESE.unit_key, ["chair", "A4", "hohⁿ"])] == ["chair", "a4", "honnh"]
    assert profile_of("en").unit_key("Chair") == "chair"


def test_search_ignores_a_digit_only_where_it_is_a_tone():
    assert fold("ngai11 si1", SINITIC) == fold("ngài si", SINITIC)
    assert fold("MP3", MANDARIN) != fold("MP4", MANDARIN)
    assert fold("Café", PLAIN) == fold("cafe", PLAIN)


def test_a_comma_ends_a_sentence_only_if_it_does_in_both_languages():
    phrases = split_at_punctuation("伊來，我去。好")
    assert len(cut_sentences(phrases, common_profile((TAIWANESE, MANDARIN)))) == 3
    assert len(cut_sentences(phrases, common_profile((TAIWANESE, PLAIN)))) == 2


def test_phrases_are_joined_as_the_language_is_written():
    assert PLAIN.join(["I know", ",", "my dear", "."]) == "I know, my dear."
    assert TAIWANESE.join(["guá tsai", "，", "好"]) == "guá·tsai ， 好"
