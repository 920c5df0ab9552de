"""Merging, splitting, shifting and pinning. Each is one step, and moves whole sentences."""

from collections.abc import Sequence
from itertools import pairwise

from django.db import transaction

from corpus_app.models import Action, SentencePair, State
from corpus_app.pairing.steps import StepResult, change_id, is_free, new_step
from corpus_app.pairs.boundaries import cut_at, lock_neighbours
from corpus_app.pairs.revisions import Write, revise
from corpus_app.pairs.undo import marks_of
from corpus_app.text.errors import InputError
from corpus_app.text.languages import common_profile
from corpus_app.text.phrases import Phrases
from corpus_app.text.sentences import sentence_ends


def sentences_in(pair: SentencePair, side: int) -> list[Phrases]:
    """One side's sentences, cut as an import cuts them."""
    phrases = pair.work[:2][side]
    ends = sentence_ends(phrases, common_profile(pair.corpus.profiles))
    return [phrases[start:end] for start, end in pairwise([0, *ends])]


def lock_free(writes: Sequence[Write]) -> list[SentencePair]:
    pairs = lock_neighbours(writes)
    if not all(is_free(pair, writes[0].author) for pair in pairs):
        raise InputError("Someone has worked on that pair, or is about to, so it stays as it is.")
    return pairs


@transaction.atomic
def merge(writes: Sequence[Write]) -> StepResult:
    return _cut(lock_free(writes), writes, [])


@transaction.atomic
def split(write: Write) -> StepResult:
    """After the first sentence of each side. With only one of each, it parts the two sides."""
    (pair,) = lock_free([write])
    source, target = (sum(map(len, sentences_in(pair, side)[:1])) for side in (0, 1))
    if (source, target) == (len(pair.source), len(pair.target)):
        if not (source and target):
            raise InputError("This pair is a single sentence. Open it to cut inside the sentence.")
        target = 0
    return _cut([pair], [write], [(source, target)])


@transaction.atomic
def shift(writes: Sequence[Write], side: int, *, up: bool) -> StepResult:
    """Move one side's sentence across the boundary of two pairs. One that is left empty goes."""
    upper, lower = pairs = lock_free(writes)
    sentences = sentences_in(lower if up else upper, side)
    if not sentences:
        raise InputError("This side has no sentence to move.")
    cut = [len(upper.source), len(upper.target)]
    cut[side] += len(sentences[0]) if up else -len(sentences[-1])
    return _cut(pairs, writes, [(cut[0], cut[1])], stay_below=up)


@transaction.atomic
def pin(writes: Sequence[Write], *, is_pinned: bool) -> StepResult:
    step = new_step()
    pairs = [pair for pair in lock_free(writes) if pair.is_pinned != is_pinned]
    for number, pair in enumerate(pairs):
        write = Write(writes[0].author, pair.pk, pair.version, change_id(step, number))
        marks, pair.is_pinned = marks_of(pair), is_pinned
        revise(pair, write, Action.PIN, State(pair.state), marks_before=marks)
    return StepResult(step if pairs else "", writes[-1].pair_id, len(pairs))


def _cut(
    pairs: list[SentencePair],
    writes: Sequence[Write],
    cuts: list[tuple[int, int]],
    *,
    stay_below: bool = False,
) -> StepResult:
    step = new_step()
    # A place may take several steps to mend, so it stays marked until it is pinned.
    doubts = [any(pair.pairing_is_doubtful for pair in pairs)] * 2
    made = cut_at(pairs, writes, cuts, change_id(step), doubts=doubts)
    return StepResult(step, made[-1 if stay_below else 0].pk, max(len(pairs), len(made)))
