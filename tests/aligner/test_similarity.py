import numpy as np

from alignment_app.aligner.model import Aligner
from alignment_app.aligner.similarity import compared
from tests.aligner.made_up import LANGUAGES, corpus, translated

MEANINGS = np.random.default_rng(0).integers(-100, 100, (40, 2, 64)).astype(np.int8)
WORDS, ORDER = [1, 2, 3, 4], [2, 0, 3, 1]
ASKED = translated(WORDS, ORDER)
SOURCE, TARGET = MEANINGS[WORDS].reshape(8, -1), MEANINGS[WORDS][ORDER].reshape(8, -1)


def test_vectors_align_words_that_the_corpus_has_never_seen():
    aligner = Aligner.train(LANGUAGES, [], [])
    plain, aided = aligner.propose([ASKED, compared(ASKED, SOURCE, TARGET)])
    assert aided.links == ASKED.links != plain.links


def test_a_pair_without_vectors_gets_the_ordinary_proposal():
    reviewed = corpus(20)
    ordinary = Aligner.train(LANGUAGES, [], [*reviewed, ASKED])
    aided = Aligner.train(LANGUAGES, [], [*reviewed, compared(ASKED, SOURCE, TARGET)])
    asked = translated([5, 6, 7, 8])
    for source in None, SOURCE[:3]:
        assert aided.propose([compared(asked, source, TARGET)]) == ordinary.propose([asked])
