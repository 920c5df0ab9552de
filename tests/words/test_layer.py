import pytest

from corpus_app.formats.records import Spacing
from corpus_app.models import Audience, Corpus
from corpus_app.words import layer
from corpus_app.words.layer import Sentence, in_han, words_of


def words(sentence, side=0, **languages):
    return words_of(Corpus(**languages), side, [sentence], Audience.MEMBERS)[0]


def readings(sentence, **languages):
    return [(w.written, w.reading, w.is_proposed) for w in words(sentence, **languages)]


def test_given_words_come_first_and_the_rest_are_proposed():
    sentence = Sentence(["我", "袂曉", "講", "。"], "Guá 袂曉 káng.")
    assert readings(sentence) == [
        ("我", "Guá", False),
        ("袂曉", "bē-hiáu", True),
        ("講", "káng", False),
    ]


def test_a_proposed_word_gives_way_to_a_given_one_inside_it():
    assert readings(Sentence(["袂曉"], "buē 曉")) == [("袂", "buē", False), ("曉", "hiáu", True)]


def test_a_reading_that_does_not_match_gives_no_words():
    assert readings(Sentence(["食飯"], "tsin hó tsin hó")) == [("食飯", "tsia̍h-pn̄g", True)]


def test_romanized_text_is_its_own_reading_and_has_han():
    found = words(Sentence(["Góa", "chia̍h-pn̄g", "."]))
    assert [(w.reading, w.han, w.is_proposed) for w in found] == [
        ("Góa", "我", False),
        ("chia̍h-pn̄g", "食飯", False),
    ]


def test_another_language_has_words_and_only_given_readings():
    assert readings(Sentence(["學生"]), side=1) == [("學生", "", True)]
    found = readings(Sentence(["我", "，", "食飯"], "ngo5, sik6-faan6"), source_language="yue")
    assert found == [("我", "ngo5", False), ("食飯", "sik6-faan6", False)]
    assert readings(Sentence(["食飯"], "sik6"), source_language="yue") == [("食飯", "", True)]


@pytest.mark.parametrize("phrases", [["Ａ", "Ｂ", "食飯"], ["食", "飯"], ["。"], []])
def test_spans_count_the_units_of_the_phrases(phrases):
    found = words(Sentence(phrases, spacing=Spacing.AUTOMATIC))
    assert "".join(w.written for w in found).replace(" ", "") == "".join(phrases).strip("。")


def test_in_han_keeps_the_phrases():
    sentences = [["Guá", "bē-hiáu kóng", "MP3", "."], ["我", "tsia̍h-pn̄g"]]
    found = in_han(Corpus(), 0, sentences, Audience.MEMBERS)
    assert found == [["我", "袂曉講", "MP3", "。"], ["我", "食飯"]]


def test_in_han_needs_no_model_for_han_or_for_another_language(monkeypatch):
    monkeypatch.delattr(layer, "converter_for")
    assert in_han(Corpus(), 0, [["我", "MP3"]], Audience.MEMBERS) == [["我", "MP3"]]
    assert in_han(Corpus(), 1, [["li", "ho"]], Audience.MEMBERS) == [["li", "ho"]]
