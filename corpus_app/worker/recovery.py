"""Taking up the jobs of a worker that died."""

import logging
from typing import Any

from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from corpus_app.imports import tasks
from corpus_app.releases import build
from corpus_app.training import schedule
from corpus_app.worker import housekeeping, queues
from corpus_app.worker.clock import mend_times_in_the_future
from corpus_app.worker.locks import is_held

# A job that keeps killing its worker, as by running out of memory, must not come back for ever.
_MAX_ATTEMPTS = 3

logger = logging.getLogger(__name__)


def recover(queue: str, worker_id: str) -> None:
    for job in DBTaskResult.objects.filter(queue_name=queue).running():
        # This worker is idle now. A running job under its id is one it failed to mark as ended.
        if job.worker_ids[-1] == worker_id or not is_held(job.worker_ids[-1]):
            _queue_again(job)
    mend_times_in_the_future()
    if queue == queues.SMALL_TRAINING:
        schedule.replace_lost_jobs()
    elif queue == queues.FILES:
        tasks.fail_interrupted()
        build.fail_interrupted()
        housekeeping.finish_deletions()


def _queue_again(job: Any) -> None:
    same = DBTaskResult.objects.running().filter(pk=job.pk, started_at=job.started_at)
    if len(job.worker_ids) < _MAX_ATTEMPTS:
        if same.update(status=TaskResultStatus.READY):
            logger.warning("%s was interrupted.", job_name(job))
    elif same.update(status=TaskResultStatus.FAILED, finished_at=timezone.now()):
        logger.error("%s was interrupted too often, and has failed.", job_name(job))


def job_name(job: Any) -> str:
    ids = [str(argument) for argument in job.args_kwargs["args"] if isinstance(argument, int)]
    return f"Job {job.task_path.rpartition('.')[2]}({', '.join(ids)})"
