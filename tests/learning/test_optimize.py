import numpy as np
import pytest

from corpus_app.learning.optimize import Adam


def test_adam_finds_the_minimum_whatever_the_scale_of_each_parameter():
    steep, flat = np.zeros(2), np.zeros((1, 1))
    adam = Adam([steep, flat], epsilon=1e-8)
    for step in range(400):
        adam.step([1000 * (steep - [1, -2]), 0.001 * (flat - 3)], 0.1 * (1 - step / 400))
    assert [*steep, flat.item()] == pytest.approx([1, -2, 3], abs=0.01)
