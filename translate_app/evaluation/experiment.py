"""The experiment of "LangGeh orthography" (ROCLING 2009), over plain pairs.

A tenth of the pairs are the outside test, the rest train, and a twentieth of those are the
inside test. Each test is translated in both directions by every method.
"""

import hashlib
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from alignment_app.aligner.model import Aligner
from corpus_app.text.errors import InputError
from corpus_app.text.languages import Profile, profile_of
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases, spaced
from corpus_app.text.proposals import StoredPair, with_proposals
from corpus_app.text.units import is_punctuation, units
from translate_app.engine.results import Method
from translate_app.engine.train.trainer import TranslatorTrainer
from translate_app.engine.translator import Translator
from translate_app.evaluation import metrics
from translate_app.evaluation.figures import Figures

SEED = 2009
# Enough for one sentence in the inside test.
MIN_PAIRS = 25
_OUTSIDE_ONE_IN = 10
_INSIDE_ONE_IN = 20


class Split(NamedTuple):
    languages: Sequence[str]
    reviewed: list[Pair]
    unreviewed: list[StoredPair]
    inside: list[Pair]
    outside: list[Pair]
    # Pairs in neither training nor test, because they repeat a sentence of the outside test.
    repeats: int


class SystemOutput(NamedTuple):
    source: str
    reference: str
    output: str


class ExperimentResult(NamedTuple):
    figures: Figures
    # The valid outputs that are not exact: only a person can say if they are alternates.
    to_judge: list[SystemOutput]
    signatures: dict[str, str]


def check_size(pairs: int) -> None:
    if pairs < MIN_PAIRS:
        raise InputError(
            "The evaluation needs at least %(limit)s pairs, and has %(count)s. Review more pairs,"
            " or let the translator learn from unreviewed ones.",
            limit=MIN_PAIRS,
            count=pairs,
        )


def split_pairs(
    reviewed: Sequence[Pair],
    unreviewed: Sequence[StoredPair],
    seed: int = SEED,
    *,
    languages: Sequence[str],
) -> Split:
    """Shuffled by a hash of the text, so that a growing corpus keeps most of its judged tests."""
    pairs = [*reviewed, *(Pair(pair.source, pair.target) for pair in unreviewed)]
    first, second = map(profile_of, languages)
    keys = {
        index: (_sentence_key(pair.source, first), _sentence_key(pair.target, second))
        for index, pair in enumerate(pairs)
        if pair.source and pair.target
    }
    check_size(len(keys))
    order = sorted(
        keys, key=lambda i: hashlib.sha256("\n".join([str(seed), *keys[i]]).encode()).digest()
    )
    outside, rest = order[: len(order) // _OUTSIDE_ONE_IN], order[len(order) // _OUTSIDE_ONE_IN :]
    sources, targets = ({keys[i][side] for i in outside} for side in (0, 1))
    training = [i for i in rest if keys[i][0] not in sources and keys[i][1] not in targets]
    return Split(
        languages,
        reviewed=[pairs[i] for i in sorted(training) if i < len(reviewed)],
        unreviewed=[unreviewed[i - len(reviewed)] for i in sorted(training) if i >= len(reviewed)],
        # From the far end, which does not move as the outside test grows.
        inside=[pairs[i] for i in training[::-1][: len(training) // _INSIDE_ONE_IN]],
        outside=[pairs[i] for i in outside],
        repeats=len(rest) - len(training),
    )


def run_experiment(split: Split) -> list[ExperimentResult]:
    trainer = TranslatorTrainer(split.languages, split.reviewed, _with_proposals(split))
    return [outcome for side in (0, 1) for outcome in _test_side(trainer, split, side)]


def _test_side(trainer: TranslatorTrainer, split: Split, side: int) -> list[ExperimentResult]:
    """A function of its own, so that one translator has left memory before the next is trained."""
    translator = Translator(trainer.train(side))
    # In the order of the paper's table.
    methods = Method.SAUSAGE_PLAIN, Method.SAUSAGE, Method.DEFAULT
    return [
        _test(translator, split, pairs, side, method)
        for method, pairs in product(methods, (split.inside, split.outside))
        if pairs
    ]


def _sentence_key(phrases: Phrases, profile: Profile) -> str:
    """The same for sentences that differ only in spacing, punctuation or spelling of syllables."""
    words = (unit for unit in units(" ".join(phrases)) if not is_punctuation(unit))
    return " ".join(map(profile.unit_key, words))


def _with_proposals(split: Split) -> list[Pair]:
    """By an aligner of its own, because the corpus's has read the outside test."""
    texts = [Pair(pair.source, pair.target) for pair in split.unreviewed]

    def propose(pairs: list[Pair]) -> list[list[Link]]:
        aligner = Aligner.train(split.languages, texts, split.reviewed)
        return [proposal.links for proposal in aligner.propose(pairs)]

    return with_proposals(split.unreviewed, propose)


def _test(
    translator: Translator, split: Split, pairs: list[Pair], side: int, method: Method
) -> ExperimentResult:
    sources = [spaced(pair.target if side else pair.source) for pair in pairs]
    join = profile_of(split.languages[1 - side]).join
    references = [join(pair.source if side else pair.target) for pair in pairs]
    outputs = list(translator.translate_lines(sources, method))
    # The paper gives no answer when a phrase is unknown. The default method always answers.
    valid = [
        each
        for each in map(SystemOutput, sources, references, outputs)
        if each.output and (method == Method.DEFAULT or translator.knows_every_phrase(each.source))
    ]
    to_judge = [each for each in valid if not metrics.is_exact(each.output, each.reference)]
    chrf, bleu = metrics.chrf(outputs, references), metrics.bleu(outputs, references)
    figures = Figures(
        *(side, method, pairs is split.inside),
        sentences=len(pairs),
        valid=len(valid),
        exact=len(valid) - len(to_judge),
        alternate=0,
        unjudged=len(to_judge),
        chrf=chrf.value,
        bleu=bleu.value,
    )
    return ExperimentResult(figures, to_judge, {"chrF": chrf.signature, "BLEU": bleu.signature})
