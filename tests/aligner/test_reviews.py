"""Reviews must not make the links of other pairs worse."""

import random

import pytest

from alignment_app.aligner.model import Aligner
from alignment_app.aligner.scores import score
from corpus_app.text.pairs import Pair

LANGUAGES = "en", "es"


def sentences(count, seed):
    """Nouns with articles that come and go, so that `the` meets `la` both linked and not."""
    chance, made = random.Random(seed), []
    for _ in range(count):
        source, target, links = [], [], []
        for noun in chance.sample(range(30), 4):
            has_the, has_la = chance.random() < 0.4, chance.random() < 0.5
            source += ["the"] * has_the + [f"noun{noun}"]
            target += ["la"] * has_la + [f"palabra{noun + 50}"]
            s, t = len(source) - 1, len(target) - 1
            links += [(s - has_the, t - 1)] * has_la + [(s, t)]
        made.append(Pair(source, target, sorted(links)))
    return made


@pytest.mark.parametrize("is_retrained", [False, True])
def test_reviews_do_not_make_other_pairs_worse(is_retrained):
    text, asked = sentences(200, seed=0), sentences(60, seed=1)

    def edits(count):
        trained = count if is_retrained else 0
        aligner = Aligner.train(LANGUAGES, text[trained:], text[:trained])
        proposals = aligner.propose(asked, text[trained:count])
        return score((p.links for p in proposals), (pair.links for pair in asked)).edits

    unaided, *curve = map(edits, [0, 2, 10, 60])
    assert max(curve) <= unaided
    if is_retrained:
        assert curve[-1] < unaided / 2


def test_decisions_stop_overruling_in_a_corpus_where_they_keep_failing():
    def review(n, is_linked):
        return Pair([f"{n}", "quite"], [f"{n}", "quite"], [(0, 0)] + [(1, 1)] * is_linked)

    aligner, asked = Aligner.train(LANGUAGES, [], []), review(99, True)
    wavering = [review(n, n % 2 == 0) for n in range(20)]
    assert aligner.propose([asked], wavering[-1:])[0].links == [(0, 0)]
    assert aligner.propose([asked], wavering)[0].links == asked.links
