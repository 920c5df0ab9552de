from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.pairs import Pair
from tests.engine.corpus import LANGUAGES
from translate_app.engine.results import Method
from translate_app.engine.train.ngrams import UNSEEN_BIGRAM
from translate_app.engine.translator import Translator

PAPER_METHODS = [Method.SAUSAGE, Method.SAUSAGE_PLAIN]


def pair_of(entries):
    """A pair with one group for each (source, target) entry."""
    source, target, links = [], [], []
    for left, right in entries:
        links += [
            (len(source) + s, len(target) + t)
            for s in range(len(left.split()))
            for t in range(len(right.split()))
        ]
        source += left.split()
        target += right.split()
    return Pair(source, target, links)


def paths(phrases, entries):
    if not phrases:
        yield []
    for source, target in entries:
        size = len(source.split())
        if phrases[:size] == source.split():
            yield from ([(source, target), *rest] for rest in paths(phrases[size:], entries))


def probability(path, corpus, method):
    entries = Counter(entry for sentence in corpus for entry in sentence)
    targets = Counter(target for _, target in entries.elements())
    bigrams = Counter(
        b for sentence in corpus for b in pairwise(["", *pair_of(sentence).target, ""])
    )
    histories = Counter(before for before, _ in bigrams.elements())
    product = Fraction(1)
    for entry in path:
        product *= Fraction(entries[entry], targets[entry[1]])
    if method == Method.SAUSAGE:
        for bigram in pairwise(["", *pair_of(path).target, ""]):
            product *= Fraction(bigrams[bigram], histories[bigram[0]]) or Fraction(UNSEEN_BIGRAM)
    return float(product)


ENTRIES = st.tuples(
    st.sampled_from(["甲", "乙", "丙", "甲 乙", "甲乙"]),
    st.sampled_from(["子", "丑", "寅", "子 丑", "子丑"]),
)


@pytest.mark.parametrize("method", PAPER_METHODS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(ENTRIES, min_size=1, max_size=4), min_size=1, max_size=6), st.data())
def test_viterbi_finds_the_path_that_brute_force_finds(method, corpus, data):
    entries = sorted({entry for sentence in corpus for entry in sentence})
    sources = st.sampled_from([source for source, _ in entries])
    line = " ".join(data.draw(st.lists(sources, min_size=2, max_size=4)))
    translation = Translator.train(LANGUAGES, [pair_of(s) for s in corpus]).translate(line, method)
    found = [(segment.source, segment.target) for segment in translation.segments]
    best = max(probability(path, corpus, method) for path in paths(line.split(), entries))
    assert translation.is_complete
    assert probability(found, corpus, method) == pytest.approx(best, rel=1e-4, abs=0)


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_an_unknown_phrase_is_copied_and_marked(method):
    translator = Translator.train(LANGUAGES, [pair_of([("伊", "他"), ("食飯", "吃飯")])])
    translation = translator.translate("伊 𤆬路", method)
    assert translation.text == "他 𤆬路"
    assert [segment.is_unknown for segment in translation.segments] == [False, True]
    assert not translation.is_complete


def test_only_the_bigram_model_looks_at_the_phrase_before():
    corpus = [[("伊", "他"), ("拍", "打")], [("我", "我"), ("拍", "拍")], [("損", "打")]]
    translator = Translator.train(LANGUAGES, [pair_of(sentence) for sentence in corpus])
    assert translator.translate("伊 拍", Method.SAUSAGE).text == "他 打"
    assert translator.translate("伊 拍", Method.SAUSAGE_PLAIN).text == "他 拍"


def test_unspaced_input_is_cut_at_the_longest_known_phrases():
    translator = Translator.train(
        LANGUAGES, [pair_of([("伊", "他"), ("食", "吃"), ("食飯", "用餐")])]
    )
    assert translator.translate("伊拄才食飯", Method.SAUSAGE).text == "他 拄才 用餐"
