"""Learning from people's edits at a cost that follows the edits, not the size of the corpus.

The aligner and the translator read recent work as they are used. So an edit only starts a light
job, and the models are trained in full once enough has changed or the corpus is idle.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task
from filelock import Timeout

from corpus_app import registry
from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Corpus, Revision
from corpus_app.training import schedule
from corpus_app.training.size import pair_count, training_queue

# Training takes time in proportion to the corpus, so it waits for one edit in this many pairs, or
# for as many seconds without an edit.
_PAIRS_AN_EDIT = 100
_FEWEST_EDITS, _MOST_EDITS = 10, 1000
_SHORTEST_IDLE, _LONGEST_IDLE = timedelta(seconds=30), timedelta(minutes=15)


def learn_from(revision: Revision) -> None:
    """Call this for each new revision."""
    # After the commit, a job that is still waiting is sure to see the edit.
    transaction.on_commit(lambda: _enqueue_once(revision.corpus_id, revision.pk), robust=True)


def _enqueue_once(corpus_id: int, revision_id: int) -> None:
    if not _waiting_job(corpus_id):
        start = timezone.now() + schedule.delay_for(corpus_id)
        job = follow_edits.using(queue_name=training_queue(corpus_id), run_after=start)
        job.enqueue(corpus_id, revision_id)


@compiled_rows
def _waiting_job(corpus_id: int) -> QuerySet[Any, Any]:
    return schedule.waiting(follow_edits, corpus_id).values_list("pk")[:1]


@task()
def follow_edits(corpus_id: int, first_revision: int) -> None:
    if not (corpus := schedule.trainable(corpus_id).first()):
        return
    _plan_training(corpus, first_revision)
    try:
        with schedule.training_lock(corpus_id, wait=False):
            for follower in registry.edit_followers:
                follower.follow_edits(corpus)
    except Timeout:
        # The other worker may have read the corpus before these edits.
        schedule.retrain_soon(corpus_id)


def _plan_training(corpus: Corpus, first_revision: int) -> None:
    """The job that waits for an idle corpus names the first edit since the last training."""
    idle = schedule.waiting(schedule.retrain_when_idle, corpus.pk)
    first_revision = min([first_revision, *(job.args_kwargs["args"][1] for job in idle)])
    edits = corpus.revisions.filter(pk__gte=first_revision, version__gt=0).count()
    share = pair_count(corpus.pk) / _PAIRS_AN_EDIT
    # Visitors have no translator until it is trained without what was retracted.
    visitors_wait = corpus.is_public and corpus.retractions.exists()
    if visitors_wait or edits >= min(max(share, _FEWEST_EDITS), _MOST_EDITS):
        schedule.retrain_soon(corpus.pk)
        return
    start = timezone.now() + min(max(timedelta(seconds=share), _SHORTEST_IDLE), _LONGEST_IDLE)
    if not idle.update(run_after=start):
        schedule.retrain_when_idle.using(run_after=start).enqueue(corpus.pk, first_revision)
