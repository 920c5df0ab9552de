from itertools import pairwise, product

import numpy as np
import pytest

from corpus_app.text.spacing.crf import OVERRUN, STATES, given_phrase_ends, phrase_ends
from corpus_app.text.spacing.network import Inputs, Network
from corpus_app.text.spacing.other_side import find_partners, learn_likeness
from corpus_app.text.spacing.rows import Rows, word_keys
from corpus_app.text.spacing.spaced_counts import count_cuts, look_up_cuts, look_up_cuts_elsewhere
from corpus_app.text.spacing.text_counts import count_strings, string_features


def cuttings(scores, start, length):
    """Every way to cut a stretch, as its weight and its (last row, state) cells."""
    for cuts in product((False, True), repeat=length - 1):
        edges = [0, *np.flatnonzero(cuts) + 1, length]
        cells = [(start + b - 1, min(b - a, STATES) - 1) for a, b in pairwise(edges)]
        overrun = sum(max(b - a - STATES, 0) for a, b in pairwise(edges))
        yield np.exp(sum(scores[cell] for cell in cells)) * OVERRUN**overrun, cells


@pytest.mark.parametrize("seed", range(5))
def test_phrase_probabilities_match_trying_every_cutting(seed):
    random = np.random.default_rng(seed)
    rows = Rows(["甲" * length for length in random.integers(1, 10, size=4)])
    scores = random.normal(-1, 2, (len(rows.codes), STATES))
    expected = np.zeros_like(scores)
    for start, length in zip(rows.starts, rows.lengths, strict=True):
        found = list(cuttings(scores, start, length))
        total = sum(weight for weight, _ in found)
        for weight, cells in found:
            for cell in cells:
                expected[cell] += weight / total
    assert phrase_ends(scores, rows.starts, rows.lengths) == pytest.approx(expected, abs=1e-6)


def test_the_gradient_is_the_slope_of_the_loss():
    random = np.random.default_rng(0)
    rows = Rows(["甲乙 丙 丁戊己", "甲 乙丙丁戊己庚辛"])
    count, ends = len(rows.codes), given_phrase_ends(rows)
    inputs = Inputs(
        random.normal(size=(count, 3)), random.integers(5, size=(count, 2)), rows.is_edge
    )
    means, embeddings, *layers = Network.untrained(inputs, 5, 4)
    weights, biases = ([random.normal(0, 0.1, array.shape) for array in own] for own in layers)
    network = Network(means, random.normal(size=embeddings.shape), weights, biases)
    masks = [random.random((count, 1)) * ~rows.is_edge[:, None] for _ in weights[1:]]

    def loss():
        scores = network.forward(inputs, masks)[0]
        stretches = zip(rows.starts, rows.lengths, strict=True)
        totals = [sum(weight for weight, _ in cuttings(scores, *span)) for span in stretches]
        return np.log(totals).sum() - (scores * ends).sum()

    scores, backward = network.forward(inputs, masks)
    gradients = backward(phrase_ends(scores, rows.starts, rows.lengths) - ends)
    for array, gradient in zip(network.parameters(), gradients, strict=True):
        nudge, before = random.normal(0, 1e-7, array.shape), loss()
        array += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-2)


def test_a_listed_word_has_the_key_of_its_ngram():
    rows = Rows(["阿媽買菜"])
    expected = [rows.keys[2][1], rows.keys[1][3], rows.keys[3][2]]
    assert word_keys("阿媽 買 媽買菜").tolist() == expected


def test_a_unit_finds_its_translation_or_itself_on_the_other_side():
    likeness = learn_likeness([("欲食", "要吃"), ("欲", "要"), ("食", "吃")] * 5)
    codes = np.array([*map(ord, "我欲食飯" + "我現在很想要吃飯")])
    partners = find_partners(codes, np.array([[0, 4]]), np.array([[4, 8]]), likeness)
    assert partners.rows[:4].tolist() == [4, 9, 10, 11]
    assert partners.rows[9:].tolist() == [1, 2, 3]


def test_a_training_pair_sees_only_the_cuts_of_other_pairs():
    own, others = ["阿媽 買果子", "阿媽 買水果"], ["老師 買果子", "阿 媽買菜"]

    def counted(stretches):
        rows = Rows(stretches)
        return count_cuts(rows, np.ones(len(rows.codes), np.float32))

    rows = Rows(own)
    weights, pairs = rows.spread([1.0, 1.0]), rows.spread([7, 7])
    found = look_up_cuts_elsewhere(counted(own + others), rows, weights, pairs)
    for counts, expected in zip(found, look_up_cuts(counted(others), rows), strict=True):
        assert np.array_equal(counts, expected)


def test_counted_text_looks_the_same_as_new_text():
    own, others = ["阿媽買果子"], ["老師買果子矣", "阿媽買菜", "買果"]
    rows = Rows(own)
    counted = string_features(count_strings(Rows(own + others)), rows, rows.spread([True]))
    new = string_features(count_strings(Rows(others)), rows, rows.spread([False]))
    assert np.array(list(counted)) == pytest.approx(np.array(list(new)), abs=1e-6)
