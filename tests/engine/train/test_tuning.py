import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.corpus import LANGUAGES, in_order
from translate_app.engine.train import trainer
from translate_app.engine.train.tuning import ORDERS, RECALL_WEIGHT, sentence_chrf
from translate_app.engine.translator import Translator
from translate_app.engine.weights import ENTRY_FEATURES, INPUT_FEATURES, MODELS
from translate_app.evaluation.metrics import chrf

NAMES = np.array(MODELS + ENTRY_FEATURES + INPUT_FEATURES)
UNITS = st.lists(st.integers(0, 2), min_size=1, max_size=10)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(UNITS, UNITS)
def test_the_gain_is_an_f_score_of_clipped_ngram_counts(output, reference):
    weighed, total = 0, 0
    for order in range(1, min(ORDERS, len(reference)) + 1):
        written, wanted = (
            Counter(tuple(row[n : n + order]) for n in range(len(row) - order + 1))
            for row in (output, reference)
        )
        matched = (written & wanted).total()
        score = (1 + RECALL_WEIGHT) * matched / (RECALL_WEIGHT * wanted.total() + written.total())
        weighed, total = weighed + score * wanted.total(), total + wanted.total()
    [gain] = sentence_chrf(np.array(output), np.array([0, len(output)]), np.array(reference))
    assert gain == pytest.approx(weighed / total)


def test_tuning_mends_weights_that_do_not_suit_the_corpus(monkeypatch):
    chance = random.Random(0)
    rows = ["".join(chance.choices("甲乙丙丁戊己庚辛", k=6)) for _ in range(420)]
    usual = str.maketrans("甲乙丙丁戊己庚辛", "子丑寅卯辰巳午未")
    pairs = [
        in_order(row, row if n % 5 == 0 else row.translate(usual)) for n, row in enumerate(rows)
    ]
    # These favour copying, which is right for one pair in five.
    monkeypatch.setattr(trainer, "FIXED_WEIGHTS", np.where(NAMES == "copies", 0.5, 0.0))

    def score():
        outputs = list(Translator.train(LANGUAGES, [], pairs[:400]).translate_lines(rows[400:]))
        return chrf(outputs, [row.translate(usual) for row in rows[400:]]).value

    assert score() < 10
    monkeypatch.setattr(trainer, "FEWEST_TO_TUNE", 400)
    assert score() > 90
