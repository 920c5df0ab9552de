"""Running the experiment on a corpus, now or in the background. Only the newest run is kept."""

import hashlib

from django.db import transaction
from django_tasks import task

from corpus_app.db.bulk import batches, insert_rows, short_transaction
from corpus_app.models import Audience, Corpus
from corpus_app.models.trained import check_nothing_was_deleted
from corpus_app.text.units import units
from corpus_app.training.schedule import learning_from
from corpus_app.training.size import training_queue
from translate_app.evaluation.experiment import (
    SEED,
    ExperimentResult,
    SystemOutput,
    check_size,
    run_experiment,
    split_pairs,
)
from translate_app.models import Evaluation, Output, RunState
from translate_app.translator.data import read_pairs, teaching_pairs


def evaluate_soon(corpus: Corpus) -> None:
    """Takes the place of an unfinished run, which may be one that a stopped worker left."""
    check_size(teaching_pairs(corpus, Audience.MEMBERS).count())
    job = evaluate_in_background.using(queue_name=training_queue(corpus.pk))
    with transaction.atomic():
        corpus.evaluations.exclude(state=RunState.DONE).update(state=RunState.FAILED)
        job.enqueue(corpus.evaluations.create(seed=SEED).pk)


@task()
def evaluate_in_background(evaluation_id: int) -> None:
    waiting = Evaluation.objects.filter(pk=evaluation_id, state=RunState.RUNNING)
    if evaluation := waiting.first():
        try:
            with learning_from(evaluation.corpus_id) as corpus:
                if corpus and waiting.exists():
                    _run(evaluation)
        finally:
            waiting.update(state=RunState.FAILED)


def evaluate_now(corpus: Corpus, seed: int = SEED) -> Evaluation:
    return _run(Evaluation(corpus=corpus, seed=seed))


def _run(evaluation: Evaluation) -> Evaluation:
    reviewed, unreviewed = read_pairs(teaching_pairs(evaluation.corpus, Audience.MEMBERS))
    split = split_pairs(
        reviewed, unreviewed, evaluation.seed, languages=evaluation.corpus.languages
    )
    outcomes = run_experiment(split)
    evaluation.facts = {
        "reviewed": len(split.reviewed),
        "unreviewed": len(split.unreviewed),
        "outside": len(split.outside),
        "repeats": split.repeats,
        "signatures": outcomes[0].signatures,
    }
    evaluation.rows = [outcome.figures._asdict() for outcome in outcomes]
    with transaction.atomic():
        # The erasure of any later deletion finds this row, and the outputs go with it.
        check_nothing_was_deleted(evaluation.corpus)
        evaluation.save()
    _store_outputs(evaluation, outcomes)
    evaluation.state = RunState.DONE
    evaluation.save()
    evaluation.corpus.evaluations.filter(pk__lt=evaluation.pk).delete()
    return evaluation


def _store_outputs(evaluation: Evaluation, outcomes: list[ExperimentResult]) -> None:
    # A run that was killed halfway is tried again.
    evaluation.outputs.all().delete()
    rows = (
        (evaluation.pk, row, _digest(outcome.figures.side, attempt), *attempt)
        for row, outcome in enumerate(outcomes)
        for attempt in outcome.to_judge
    )
    for batch in batches(rows):
        with short_transaction():
            insert_rows(Output, ["evaluation", "row", "digest", *SystemOutput._fields], batch)


def _digest(side: int, attempt: SystemOutput) -> str:
    """The same whichever run or method gave the output, and however it is spaced."""
    texts = [" ".join(units(text)) for text in attempt]
    return hashlib.sha256("\n".join([str(side), *texts]).encode()).hexdigest()[:32]
