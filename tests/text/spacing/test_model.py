from itertools import pairwise, product

import numpy as np
import pytest

from corpus_app.text.spacing.crf import OVERRUN, STATES, given_phrase_ends, phrase_ends
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.rows import Rows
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
    features, ends = random.normal(size=(len(rows.codes), 3)), given_phrase_ends(rows)
    network = Network(*(random.normal(0, 0.5, size) for size in ((3, 4), 4, (4, 12), 12)))

    def loss():
        scores = network.forward(features)[1]
        stretches = zip(rows.starts, rows.lengths, strict=True)
        totals = [sum(weight for weight, _ in cuttings(scores, *span)) for span in stretches]
        return np.log(totals).sum() - (scores * ends).sum()

    gradients = network.gradient(features, ends, np.ones(len(ends)), rows.starts, rows.lengths)
    for array, gradient in zip(network, gradients, strict=True):
        nudge, before = random.normal(0, 1e-6, array.shape), loss()
        array += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-2)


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
