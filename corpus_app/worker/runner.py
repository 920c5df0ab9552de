"""Running one queue's jobs, beside any number of other workers that may die at any moment."""

import contextlib
import logging
import os
import secrets
import threading
import time
from typing import Any
from uuid import UUID

from django.db import DatabaseError, close_old_connections, connection
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResultStatus
from django_tasks_db.management.commands import db_worker
from django_tasks_db.models import DBTaskResult

from corpus_app.db.outages import first_line, outage
from corpus_app.documents.deletion import corpora_to_erase_in, erase_discarded
from corpus_app.training import schedule
from corpus_app.training.size import training_queue
from corpus_app.worker import housekeeping, queues
from corpus_app.worker.locks import is_held, lock, lock_folder
from corpus_app.worker.recovery import job_name, recover

_POLL_SECONDS = 0.5
_WATCH_SECONDS = 0.2
_RECOVERY_SECONDS = 3
_DAY_SECONDS = 24 * 3600

logger = logging.getLogger(__name__)


class Worker(db_worker.Worker):
    """Holds a lock named by its id while it lives, so that other workers can tell if it died."""

    def __init__(self, queue: str) -> None:
        super().__init__(
            queue_names=[queue],
            excluded_queue_names=[],
            backend_name=DEFAULT_TASK_BACKEND_ALIAS,
            worker_id=f"worker-{secrets.token_hex(6)}",
            interval=0,
            startup_delay=False,
            batch=True,
            max_tasks=1,
        )
        self.queue = queue
        self._jobs = DBTaskResult.objects.filter(queue_name=queue)
        self._job_id: UUID | None = None
        self._recover_at = self._tidied_at = 0.0

    def run_for_ever(self) -> None:
        # A small training is over about as soon as a new worker could start.
        if self.queue == queues.TRAINING:
            threading.Thread(target=self._give_way_to_erasures, daemon=True).start()
        with lock(self.worker_id):
            logger.info("A worker has started on the %s queue.", self.queue)
            while True:
                try:
                    if not self.take_a_turn():
                        time.sleep(_POLL_SECONDS)
                except Exception as error:
                    if not outage(error):
                        raise
                    logger.error("Jobs are held up: %s", first_line(error))
                    connection.close()
                    self._tidied_at = 0
                    time.sleep(_RECOVERY_SECONDS)

    def _give_way_to_erasures(self) -> None:
        """End this process once an erasure waits for it. The supervisor starts another.

        Nothing else stops a training in the middle of a model, which would never be used.
        """
        while not (job_id := self._job_in_the_way()):
            time.sleep(_WATCH_SECONDS)
        logger.info("Training is stopped, so that deleted text can be erased.")
        try:
            # Or it would count as a job that kills workers. The erasure asks for training again.
            self._jobs.running().filter(pk=job_id).delete()
        finally:
            os._exit(0)

    def _job_in_the_way(self) -> UUID | None:
        # Read first, since the worker may go on to another corpus's job at any moment.
        job_id = self._job_id
        if asked := schedule.asked_to_stop():
            # On Windows a lock also looks taken while a virus scanner has its file open.
            with contextlib.closing(connection), contextlib.suppress(DatabaseError):
                if not asked.isdisjoint(corpora_to_erase_in()):
                    return job_id
        return None

    def take_a_turn(self) -> bool:
        """Do the chores that are due, then one job. Says whether there was one."""
        close_old_connections()
        if time.monotonic() >= self._recover_at:
            recover(self.queue, self.worker_id)
            self._recover_at = time.monotonic() + _RECOVERY_SECONDS
        # By the wall clock, which goes on while a laptop sleeps, but may be set either way.
        is_due = abs(time.time() - self._tidied_at) >= _DAY_SECONDS
        if is_due and self.queue == queues.SMALL_TRAINING:
            housekeeping.tidy()
            if corpora_to_erase_in():
                erase_discarded.enqueue()
            schedule.resume_retraining()
            self._tidied_at = time.time()
        if self.queue == queues.SMALL_TRAINING:
            self._pass_on_what_has_grown()
        # Asked first, because claiming a job takes SQLite's write lock even if there is none.
        if not self._jobs.ready().exists():
            return False
        self.run()
        return True

    def _pass_on_what_has_grown(self) -> None:
        """A large import may have followed the small one that queued a corpus's training."""
        for job in self._jobs.ready().filter(task_path=schedule.retrain.module_path):
            if (queue := training_queue(job.args_kwargs["args"][0])) != self.queue:
                self._jobs.ready().filter(pk=job.pk).update(queue_name=queue)

    def run_task(self, db_task_result: Any) -> None:
        job, start = db_task_result, time.monotonic()
        self._job_id = job.pk
        super().run_task(job)
        outcome = "failed" if job.status == TaskResultStatus.FAILED else "ended"
        logger.info("%s %s after %.1f s.", job_name(job), outcome, time.monotonic() - start)


def a_worker_is_alive() -> bool:
    return any(is_held(path.name) for path in lock_folder().glob("worker-*"))
