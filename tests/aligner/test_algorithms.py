"""The vectorized algorithms against slow, obvious ones."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from alignment_app.aligner import hmm, table
from alignment_app.aligner.classifier import regress
from alignment_app.aligner.features import on_longest_subsequence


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


@given(st.text("abc", min_size=1, max_size=7), st.text("abc", min_size=1, max_size=7))
def test_a_match_is_marked_when_a_longest_subsequence_runs_through_it(left, right):
    length = LCSseq.similarity
    found = on_longest_subsequence(np.array([[[a == b] for b in right] for a in left]))
    for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
        through = length(left[:i], right[:j]) + 1 + length(left[i + 1 :], right[j + 1 :])
        assert found[i, j, 0] == (a == b and through == length(left, right))


@pytest.mark.parametrize("entries", [0, 1, 5000])
def test_a_table_holds_the_sums_of_its_parts_and_zero_elsewhere(entries, monkeypatch):
    monkeypatch.setattr(table, "_MERGE_EVERY", 100)
    ids = np.arange(200) ** 3
    rows, columns = np.random.default_rng(0).choice(ids, (2, entries))
    parts = np.array_split(table.codes_of(rows, columns), 20)
    sums = table.Table(*table.summed((part, np.ones(len(part), np.float32)) for part in parts))
    counts = Counter(zip(rows, columns, strict=True))
    assert sums.get(ids[:, None], ids).tolist() == [[counts[r, c] for c in ids] for r in ids]


def test_regression_recovers_the_weights_from_a_prior_that_is_far_off():
    chance = np.random.default_rng(0)
    features = chance.normal(size=(2, 5000))
    labels = chance.random(5000) < 1 / (1 + np.exp(-(np.array([2, -1]) @ features)))
    weights = regress(features, labels, np.array([-20.0, 20.0]), stiffness=0.01)
    assert weights == pytest.approx([2, -1], abs=0.15)
