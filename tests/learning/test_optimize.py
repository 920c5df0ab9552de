import numpy as np
import pytest

from corpus_app.learning.optimize import Adam, logistic_regression


def test_adam_finds_the_minimum_whatever_the_scale_of_each_parameter():
    steep, flat = np.zeros(2), np.zeros((1, 1))
    adam = Adam([steep, flat], epsilon=1e-8)
    for step in range(400):
        adam.step([1000 * (steep - [1, -2]), 0.001 * (flat - 3)], 0.1 * (1 - step / 400))
    assert [*steep, flat.item()] == pytest.approx([1, -2, 3], abs=0.01)


def test_regression_recovers_the_weights_from_a_prior_that_is_far_off():
    chance = np.random.default_rng(0)
    features = chance.normal(size=(2, 5000))
    labels = chance.random(5000) < 1 / (1 + np.exp(-(np.array([2, -1]) @ features)))
    weights = logistic_regression(features, labels, np.array([-20.0, 20.0]), l2=0.01)
    assert weights == pytest.approx([2, -1], abs=0.15)
