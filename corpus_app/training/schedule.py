"""Keeping a corpus's models up with its data, through one pending background job a corpus."""

import contextlib
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult
from filelock import Timeout

from corpus_app import registry
from corpus_app.db.outages import outage
from corpus_app.models import Corpus
from corpus_app.models.trained import OutdatedError
from corpus_app.training.size import pair_count, training_queue
from corpus_app.worker.locks import is_held, lock

# A larger corpus waits longer before retraining: that costs more, and one review matters less.
_PAIRS_A_SECOND_OF_DELAY = 1000
_MAX_DELAY = timedelta(minutes=2)
_WAIT_FOR_OTHER_WORKER = timedelta(seconds=5)
_WAIT_AFTER_OUTAGE = timedelta(seconds=30)
_SECONDS_TO_STOP = 2

# The ids of the corpora whose training lock this process holds.
_in_training: set[int] = set()


def retrain_soon(corpus_id: int) -> None:
    """Call this whenever a corpus's data changes, other than by a revision: see `edits`."""
    # After the commit, a job that is still pending is sure to see the change.
    transaction.on_commit(lambda: _enqueue_once(corpus_id), robust=True)


def _enqueue_once(corpus_id: int, min_delay: timedelta = timedelta()) -> None:
    idle = Corpus.objects.filter(pk=corpus_id, retraining_is_pending=False)
    if not idle.exists():
        return
    delay = delay_for(corpus_id)
    job = retrain.using(queue_name=training_queue(corpus_id))
    with transaction.atomic():
        if idle.update(retraining_is_pending=True):
            job.using(run_after=timezone.now() + max(delay, min_delay)).enqueue(corpus_id)


def delay_for(corpus_id: int) -> timedelta:
    return min(timedelta(seconds=pair_count(corpus_id) / _PAIRS_A_SECOND_OF_DELAY), _MAX_DELAY)


def waiting(job: Task[Any, None], corpus_id: int) -> QuerySet[Any]:
    """The corpus's jobs of that kind that have not started."""
    jobs = DBTaskResult.objects.filter(status=TaskResultStatus.READY, task_path=job.module_path)
    return jobs.filter(args_kwargs__args__0=corpus_id)


def trainable(corpus_id: int) -> QuerySet[Corpus]:
    """Nothing while an erasure is due, which asks for training again once it is done."""
    return Corpus.objects.filter(pk=corpus_id).exclude(documents__is_discarded=True)


@task()
def retrain_when_idle(corpus_id: int, _first_revision: int) -> None:
    """Further edits put this job off."""
    retrain_soon(corpus_id)


@task()
def retrain(corpus_id: int) -> None:
    Corpus.objects.filter(pk=corpus_id).update(retraining_is_pending=False)
    waiting(retrain_when_idle, corpus_id).delete()
    try:
        with training_lock(corpus_id, wait=False), contextlib.suppress(OutdatedError):
            for trainer in registry.trainers:
                if corpus := trainable(corpus_id).first():
                    trainer.retrain(corpus)
    except Timeout:
        # The other worker may have read the corpus before this change.
        _enqueue_once(corpus_id, _WAIT_FOR_OTHER_WORKER)
    except Exception as error:
        if outage(error):
            _enqueue_once(corpus_id, _WAIT_AFTER_OUTAGE)
        raise


def enqueue_unless_waiting(job: Task[Any, None], corpus_id: int) -> None:
    """For a job that does all that is due when it starts."""
    if not waiting(job, corpus_id).exists():
        job.enqueue(corpus_id)


@contextlib.contextmanager
def learning_from(corpus_id: int) -> Iterator[Corpus | None]:
    """For a job of its own, which waits for the lock. None while the corpus awaits an erasure."""
    with training_lock(corpus_id), contextlib.suppress(OutdatedError):
        yield trainable(corpus_id).first()


@contextlib.contextmanager
def training_lock(corpus_id: int, *, wait: bool = True) -> Iterator[None]:
    with lock(f"training-{corpus_id}", wait=wait):
        _in_training.add(corpus_id)
        try:
            yield
        finally:
            _in_training.discard(corpus_id)


@contextlib.contextmanager
def training_stopped(corpus_id: int) -> Iterator[None]:
    """For an erasure: asks for the training lock, and raises `Timeout` unless it comes soon."""
    with (
        lock(f"erasing-{corpus_id}").acquire(_SECONDS_TO_STOP),
        lock(f"training-{corpus_id}").acquire(_SECONDS_TO_STOP),
    ):
        yield


def asked_to_stop() -> set[int]:
    """The corpora that this process is training, and whose lock `training_stopped` asks for."""
    return {corpus_id for corpus_id in _in_training.copy() if is_held(f"erasing-{corpus_id}")}


def replace_lost_jobs() -> None:
    """A corpus that is marked as pending, but has no job, would never be trained again."""
    pending = set(Corpus.objects.filter(retraining_is_pending=True).values_list("pk", flat=True))
    jobs = DBTaskResult.objects.filter(task_path=retrain.module_path, finished_at=None)
    for corpus_id in pending - {job.args_kwargs["args"][0] for job in jobs}:
        Corpus.objects.filter(pk=corpus_id).update(retraining_is_pending=False)
        retrain_soon(corpus_id)


def resume_retraining() -> None:
    """Make any model that is missing or out of date, as after an upgrade or a restore."""
    for corpus_id in Corpus.objects.values_list("pk", flat=True):
        retrain_soon(corpus_id)
