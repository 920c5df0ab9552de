from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.learning.alignment import hmm


def enumerated_posteriors(emission, empty):
    steps, states = emission.shape
    found, total = np.zeros(emission.shape), 0.0
    for path in product([None, *range(states)], repeat=steps):
        weight, position = 1.0, -1
        for j, state in enumerate(path):
            if state is None:
                weight *= empty[j]
            else:
                weight *= hmm.JUMP[state - position] * emission[j, state]
                position = state
        weight *= hmm.JUMP[states - position]
        total += weight
        for j, state in enumerate(path):
            if state is not None:
                found[j, state] += weight
    return found / total


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 2), st.integers(0, 99))
def test_posteriors_match_a_sum_over_all_paths_whatever_the_padding(steps, states, padding, seed):
    chance = np.random.default_rng(seed)
    emission = np.zeros((steps + padding, states + padding, 1), np.float32)
    empty = np.ones((steps + padding, 1), np.float32)
    emission[:steps, :states] = chance.random((steps, states, 1))
    empty[:steps] = chance.random((steps, 1)) / 5
    expected = enumerated_posteriors(emission[:steps, :states, 0], empty[:steps, 0])
    found = hmm.posteriors(emission, empty, np.array([states]))[..., 0]
    assert found == pytest.approx(np.pad(expected, (0, padding)), abs=1e-5)
