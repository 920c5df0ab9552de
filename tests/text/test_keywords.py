import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.keywords import keyness, keywords, summary
from corpus_app.text.languages import MANDARIN, PLAIN
from corpus_app.text.meaning.sentence import Sentence
from corpus_app.text.readings.segmenter import Segmenter


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter.train()


def read(texts, profile=MANDARIN):
    return [Sentence.of(text, profile) for text in texts]


def test_g_squared_is_signed():
    scores = keyness(np.array([10, 10, 0]), np.array([0, 100, 50]), 1000, 10_000)
    assert scores == pytest.approx([20 * np.log(11), 0, -100 * np.log(1.1)])


def test_the_longest_string_stands_for_its_parts_and_what_is_common_anyway_is_left_out(segmenter):
    own = read(["今天氣象中心說明", "請問氣象中心地址", "今天下雨", "氣象中心關門"])
    others = read(["今天出門", "今天回家", "學生讀書", "今天吃飯"] * 5)
    [word] = keywords(own, others, segmenter, 10)
    assert (word.text, word.occurrences, word.sentences) == ("氣象中心", 3, {0, 1, 3})


def test_words_in_letters_are_keywords_as_written(segmenter):
    own = read(["Ice cream is cold.", "We like ice cream", "a cat, a cat and ice cream"], PLAIN)
    others = read(["We like a dog and it is cold"] * 9, PLAIN)
    assert [word.text for word in keywords(own, others, segmenter, 2)] == ["Ice cream", "a cat"]


TEXTS = st.lists(st.text("學生老師，", max_size=12), max_size=8)


@settings(max_examples=40)
@given(own=TEXTS, others=TEXTS)
def test_counts_equal_a_scan(segmenter, own, others):
    def scan(word, texts):
        return sum(text.startswith(word, at) for text in texts for at in range(len(text)))

    for word in keywords(read(own), read(others), segmenter, 10):
        assert (word.occurrences, word.elsewhere) == (scan(word.text, own), scan(word.text, others))
        assert word.sentences == {n for n, text in enumerate(own) if word.text in text}


def test_a_summary_leaves_out_near_repeats_and_sentences_without_keywords(segmenter):
    own = read(["颱風造成水災", "颱風造成水災了", "他睡了", "農民害怕颱風來", "政府補助農民"])
    found = keywords(own, [], segmenter, 10)
    assert summary([own], [found], 5) == [0, 3, 4]
