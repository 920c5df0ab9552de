import numpy as np
import pytest

from translate_app.engine.train.alignment import _best_arrivals, _jump_cost


@pytest.mark.parametrize("size", [1, 2, 3, 40])
def test_the_running_maximum_finds_what_trying_every_jump_does(size):
    scores = np.random.default_rng(size).normal(0, 2, (size, 50)).astype(np.float32)
    scores[size // 2 + 1 :, 0] = -np.inf
    positions = np.arange(size)
    every_jump = scores - _jump_cost(positions[:, None] - positions)[:, :, None]
    np.testing.assert_allclose(_best_arrivals(scores), every_jump.max(axis=1), atol=1e-5)
