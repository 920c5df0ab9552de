import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translate_app.engine.decode.search import BeamSettings, Lattice, decode
from translate_app.engine.text.tokens import with_eos
from translate_app.engine.text.trie import EOS
from translate_app.engine.train.ngrams import kneser_ney, phrase_bigrams, stack_models

VOCABULARY = 5
SENTENCES = st.lists(st.integers(2, VOCABULARY - 1), min_size=1, max_size=6)
CORPORA = st.lists(SENTENCES, min_size=1, max_size=8).map(lambda c: np.array(with_eos(c, EOS)))
quick = settings(max_examples=40, derandomize=True, deadline=None)


def search(models, columns, weights, samples=0):
    """Decode a lattice with an arc of one token for each choice in each column."""
    tokens = [token for column in columns for token in column]
    sizes = [len(column) for column in columns]
    lattice = Lattice(
        np.cumsum([0, 0, *sizes]),
        np.repeat(np.arange(len(columns)), sizes),
        np.zeros(len(tokens)),
        np.array([np.arange(len(tokens) + 1)] * len(weights)),
        np.array(tokens, np.int32),
    )
    paths = decode(
        lattice, 0, len(columns), models, np.array(weights), BeamSettings(99, math.inf, samples)
    )
    return lattice.tokens[paths.arcs].reshape(samples + 1, -1).tolist(), paths.model_scores


def log_probability(model, tokens):
    return search(model, [[token] for token in tokens], [1.0])[1][0, 0]


@quick
@given(CORPORA, SENTENCES, st.integers(2, 5), st.integers(0, 30))
def test_kneser_ney_sums_to_one_after_any_history(corpus, history, order, latest):
    model, _ = kneser_ney(corpus, VOCABULARY, order, latest)
    before = log_probability(model, history)
    after = [log_probability(model, [*history, token]) for token in range(VOCABULARY)]
    assert np.exp(np.array(after) - before).sum() == pytest.approx(1, abs=1e-4)


def test_kneser_ney_backs_off_to_the_token_with_more_predecessors():
    sentences = [[2, 3]] * 9 + [[2, 4], [5, 4], [6, 4]]
    model, _ = kneser_ney(np.array(with_eos(sentences, EOS)), 8, 2)
    assert log_probability(model, [7, 4]) > log_probability(model, [7, 3])


def test_a_phrase_bigram_gains_on_the_unit_model_only_if_it_was_seen():
    phrases = np.array(with_eos([[2, 3], [4]], EOS))
    model = phrase_bigrams(phrases, VOCABULARY, np.full(len(phrases), math.log(0.01)))
    seen, unseen = (log_probability(model, [2, n]) - log_probability(model, [2]) for n in (3, 4))
    assert math.exp(seen) == pytest.approx((1 + 0.01) / 2 / 0.01, rel=1e-4)
    assert math.exp(unseen) == pytest.approx(1 / 2, rel=1e-4)


@quick
@given(CORPORA, CORPORA)
def test_two_models_at_once_find_the_path_that_brute_force_finds(first, second):
    models = [kneser_ney(first, VOCABULARY, 3)[0], kneser_ney(second, VOCABULARY, 2)[0]]
    columns, weights = [[2, 3, 4]] * 3 + [[EOS]], [1.0, 0.5]
    best = max(
        np.dot([log_probability(m, path) for m in models], weights) for path in product(*columns)
    )
    [path], scores = search(stack_models(models), columns, weights)
    assert scores[0] @ weights == pytest.approx(best)
    assert scores[0] == pytest.approx([log_probability(model, path) for model in models])


def test_paths_are_drawn_as_often_as_they_are_likely():
    model, _ = kneser_ney(np.array(with_eos([[2, 3], [2, 3], [3, 3, 2]], EOS)), VOCABULARY, 2)
    columns = [[2, 3], [2, 3], [2, 3], [EOS]]
    probabilities = {path: math.exp(log_probability(model, path)) for path in product(*columns)}
    drawn = Counter(map(tuple, search(model, columns, [1.0], samples=4000)[0][1:]))
    for path, probability in probabilities.items():
        assert drawn[path] / 4000 == pytest.approx(
            probability / sum(probabilities.values()), abs=0.03
        )
