from itertools import product

import numpy as np
import pytest

from corpus_app.text.syntax.eisner import best_heads
from corpus_app.text.syntax.examples import Example, Origin
from corpus_app.text.syntax.hmm import HiddenMarkovModel
from corpus_app.text.syntax.scores import tag_accuracy, tree_scores
from corpus_app.text.syntax.trees import TAG_IDS, TAGS, Tree, is_tree, subtree_spans


def is_projective(heads):
    arcs = [sorted(arc) for arc in enumerate(heads, 1)]
    return not any(a < c < b < d for a, b in arcs for c, d in arcs)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_the_best_tree_is_the_one_that_trying_them_all_finds(size):
    trees = [h for h in product(range(size + 1), repeat=size) if is_tree(h) and is_projective(h)]
    for seed in range(20):
        scores = np.random.default_rng(seed).normal(size=(size, size + 1))
        totals = scores[np.arange(size), np.array(trees)].sum(axis=1)
        assert tuple(best_heads(scores)) == trees[totals.argmax()]


def test_scores_that_say_nothing_still_give_a_tree():
    assert is_tree(best_heads(np.zeros((40, 41))))


@pytest.mark.parametrize("heads", [[], [1], [0, 0], [2, 1], [0, 3, 2], [0, 5], [0, -1]])
def test_what_is_no_tree(heads):
    assert not is_tree(heads)


def test_a_subtree_spans_all_that_hangs_under_it():
    assert subtree_spans([2, 4, 4, 0, 4]) == [(1, 1), (1, 2), (3, 3), (1, 5), (5, 5)]


def test_viterbi_finds_the_most_probable_tags():
    random, used = np.random.default_rng(0), TAGS[:3]
    trees = [Tree(random.choice(list("甲乙丙"), 4), random.choice(used, 4)) for _ in range(30)]
    model = HiddenMarkovModel.train([Example.of(0, tree, Origin.TREEBANK) for tree in trees])

    def probability(words, tags):
        ids = [TAG_IDS[tag] for tag in tags]
        emitted = model.emissions[[model.ids[word] for word in words], ids]
        return model.transitions[[-1, *ids], [*ids, -1]].sum() + emitted.sum()

    for words in product("甲乙丙", repeat=3):
        best = max(probability(words, tags) for tags in product(used, repeat=3))
        assert probability(words, model.tag(words)) == pytest.approx(best)


def test_scores_of_a_worked_example():
    right = Tree("abcd", ["X"] * 4, [2, 4, 4, 0], ["nmod:poss", "nsubj", "advmod", "root"])
    found = Tree("abcd", ["X", "X", "X", "SYM"], [4, 3, 4, 0], ["nmod", "obj", "obl", "root"])
    assert tag_accuracy([right], [found]) == 0.75
    # Both have a…d. Only one has a…b, which the other's b…c crosses.
    assert tree_scores([right], [found]) == (0.5, 0.25, 0.5, 0.5, 0.5, 1)
    subtyped = right._replace(relations=["nmod", *right.relations[1:]])
    assert tree_scores([right], [subtyped]) == (1, 1, 1, 1, 1, 0)
    assert tree_scores([right], [Tree("abcd", ["X"] * 4)]) is None
