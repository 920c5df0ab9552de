from itertools import chain

import pytest

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair
from tests.engine.corpus import LANGUAGES
from translate_app.engine.results import Method
from translate_app.evaluation import experiment
from translate_app.evaluation.experiment import run_experiment, split_pairs
from translate_app.evaluation.figures import Figures


def numbered(count):
    """Pairs that each have a character of their own on both sides."""
    return [
        Pair(["阮", chr(0x5000 + n)], ["我們", chr(0x6000 + n)], [(0, 0), (1, 1)])
        for n in range(count)
    ]


def test_the_split_has_the_papers_shares_and_follows_its_seed():
    split = split_pairs(numbered(1000), [], languages=LANGUAGES)
    assert (len(split.reviewed), len(split.outside), len(split.inside)) == (900, 100, 45)
    assert all(pair in split.reviewed for pair in split.inside)
    assert split == split_pairs(numbered(1000), [], languages=LANGUAGES)
    assert split.outside != split_pairs(numbered(1000), [], seed=1, languages=LANGUAGES).outside


def test_a_growing_corpus_keeps_most_of_its_outside_test():
    before, after = (
        split_pairs(numbered(count), [], languages=LANGUAGES).outside for count in (1000, 1050)
    )
    assert sum(pair in after for pair in before) > 90


@pytest.mark.parametrize(
    "repeat",
    [
        lambda pair: pair,
        lambda pair: Pair(["".join(pair.source), "。"], ["別的", pair.source[1]]),
        lambda pair: Pair(["別的", pair.target[1]], ["".join(pair.target)]),
    ],
    ids=["whole", "source respaced", "target respaced"],
)
def test_no_sentence_of_the_outside_test_is_trained_on(repeat):
    split = split_pairs(
        numbered(200), [repeat(pair) for pair in numbered(200)], languages=LANGUAGES
    )

    def own_characters(pairs, side):
        return {
            c
            for pair in pairs
            for c in "".join(pair[side])
            if 0 <= ord(c) - 0x5000 - side * 0x1000 < 200
        }

    training = split.reviewed + split.unreviewed
    for side in 0, 1:
        assert not own_characters(split.outside, side) & own_characters(training, side)
    assert len(training) + len(split.outside) + split.repeats == 400


def test_the_aligner_never_reads_the_outside_test(monkeypatch):
    split = split_pairs(
        [], [StoredPair(*pair[:2], None) for pair in numbered(40)], languages=LANGUAGES
    )
    read, train = [], experiment.Aligner.train
    monkeypatch.setattr(
        experiment.Aligner, "train", lambda *parts: read.extend(chain(*parts[1:])) or train(*parts)
    )
    run_experiment(split)
    assert len(read) == 36
    assert not any(pair in read for pair in split.outside)


def test_only_the_default_method_answers_a_sentence_with_an_unknown_phrase():
    outcomes = run_experiment(split_pairs(numbered(100), [], languages=LANGUAGES))
    assert len(outcomes) == 12
    for figures, to_judge, _ in outcomes:
        if figures.is_inside:
            assert figures.valid == figures.exact == figures.sentences == 4
        else:
            assert figures.exact == 0
            assert figures.valid == len(to_judge) == (10 if figures.method == Method.DEFAULT else 0)


def test_too_few_pairs_are_refused():
    with pytest.raises(InputError, match="at least 25 pairs, and has 3"):
        split_pairs(numbered(3), [], languages=LANGUAGES)


@pytest.mark.parametrize(
    ("counts", "scores"),
    [
        ((200, 100, 50, 30), (80, 40, 160 / 3)),
        ((5, 5, 5, 0), (100, 100, 100)),
        ((5, 0, 0, 0), (0, 0, 0)),
    ],
)
def test_precision_recall_and_f(counts, scores):
    figures = Figures(0, Method.SAUSAGE, False, *counts, 0, 0, 0)
    assert (figures.precision, figures.recall, figures.f) == pytest.approx(scores)
