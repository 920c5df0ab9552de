import math

import pytest

from corpus_app.text.languages import MANDARIN, PLAIN, TAIWANESE
from corpus_app.text.meaning.polarity import Lexicon, starter_words, tone
from corpus_app.text.meaning.sentence import Sentence


def signs(text, profile=MANDARIN):
    sentence = Sentence.of(text, profile)
    hits = Lexicon(starter_words(profile), profile).hits(sentence)
    return {sentence.written(hit.span): hit.polarity > 0 for hit in hits}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("一點也不周全", {"不周全": False}),
        ("準備得很周全", {"周全": True}),
        ("他不太高兴", {"不太高兴": False}),
        ("並不是不漂亮", {"不是不漂亮": True}),
        ("沒有危險", {"沒有危險": True}),
        ("不錯很漂亮", {"不錯": True, "漂亮": True}),
        ("他不來，真高興", {"高興": True}),
        ("不但漂亮", {"漂亮": True}),
        ("特別漂亮", {"漂亮": True}),
        ("好像要下雨", {}),
    ],
)
def test_a_negation_reverses_the_word_that_it_reaches(text, expected):
    assert signs(text) == expected


@pytest.mark.parametrize("text", ["免驚", "毋免驚"])
def test_need_not_is_one_negation(text):
    assert signs(text, TAIWANESE) == {text: True}


def test_taiwanese_has_its_own_words_and_negations():
    assert signs("伊無啥歡喜，猶毋過人袂䆀", TAIWANESE) == {"無啥歡喜": False, "袂䆀": True}


def test_weights_are_bm25():
    own = [Sentence.of(text, PLAIN) for text in ("good good day", "Bad")]
    others = [Sentence.of("goodness bad", PLAIN)]
    score, words = tone(own, others, Lexicon([("good", 1), ("bad", -2)], PLAIN))
    good = math.log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))
    bad = 2 * math.log(1 + 1.5 / 2.5) * 2.2 / (1 + 1.2 * (0.25 + 0.75 * 1 / 2))
    assert sorted(words) == [("Bad", 1, pytest.approx(-bad)), ("good", 2, pytest.approx(good))]
    assert score == pytest.approx((good - bad) / (good + bad))


@pytest.mark.parametrize("profile", [MANDARIN, TAIWANESE])
def test_the_starter_lists_each_word_once(profile):
    words = [tuple(Sentence.of(word, profile).keys) for word, _ in starter_words(profile)]
    assert sorted(word for word in set(words) if words.count(word) > 1) == []
