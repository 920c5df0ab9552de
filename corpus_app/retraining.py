"""Keeping a corpus's models up with its data, through one pending background job a corpus."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from corpus_app.models import Corpus, SentencePair

# Training takes longer on a larger corpus, and one more review changes less in it.
_PAIRS_A_SECOND_OF_DELAY = 1000
_MAX_DELAY = timedelta(minutes=2)


def retrain_soon(corpus_id: int) -> None:
    """Call this whenever a corpus's data changes."""
    # After the commit, a job that is still pending is sure to see the change.
    transaction.on_commit(lambda: _enqueue_once(corpus_id), robust=True)


def _enqueue_once(corpus_id: int) -> None:
    idle = Corpus.objects.filter(pk=corpus_id, retraining_is_pending=False)
    if not idle.exists():
        return
    size = SentencePair.objects.filter(corpus_id=corpus_id).count()
    delay = min(timedelta(seconds=size / _PAIRS_A_SECOND_OF_DELAY), _MAX_DELAY)
    with transaction.atomic():
        if idle.update(retraining_is_pending=True):
            retrain.using(run_after=timezone.now() + delay).enqueue(corpus_id)


@task()
def retrain(corpus_id: int) -> None:
    Corpus.objects.filter(pk=corpus_id).update(retraining_is_pending=False)
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - timedelta(days=1)).delete()
    for step in settings.RETRAINING_STEPS:
        import_string(step)(Corpus.objects.get(pk=corpus_id))


def resume_retraining() -> None:
    """Make up for any job that a stopped worker took with it. An up-to-date model is kept."""
    with transaction.atomic():
        DBTaskResult.objects.filter(task_path=retrain.module_path, finished_at=None).delete()
        Corpus.objects.update(retraining_is_pending=False)
    for corpus_id in Corpus.objects.values_list("pk", flat=True):
        retrain_soon(corpus_id)
