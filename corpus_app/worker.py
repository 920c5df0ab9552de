"""The job workers: low-priority processes that live as long as the server that started them."""

import multiprocessing
import os
import threading
import time
from datetime import UTC, datetime

import django
import psutil
from django.core.management import call_command
from django.utils.module_loading import import_string

from corpus_app import queues

_RESTART_SECONDS = 2
# Someone is watching a file job's progress bar, so it goes before training.
_NICENESS = {queues.TRAINING: 15, queues.FILES: 5}


def keep_worker_running() -> None:
    # Read by the workers' libraries as they load. One thread leaves the other cores to people.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    for queue in _NICENESS:
        threading.Thread(target=_supervise, args=[queue], daemon=True).start()


def _supervise(queue: str) -> None:
    while True:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=_work, args=[queue, datetime.now(UTC)], daemon=True)
        worker.start()
        worker.join()
        time.sleep(_RESTART_SECONDS)


def _work(queue: str, started_at: datetime) -> None:
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICENESS[queue]))
    threading.Thread(target=_stop_with_server, daemon=True).start()
    django.setup()
    # By name, because models cannot be imported before Django is set up.
    if queue == queues.FILES:
        import_string("corpus_app.import_jobs.fail_interrupted")(started_at)
        import_string("corpus_app.releases.freezing.fail_interrupted")(started_at)
    else:
        import_string("corpus_app.retraining.resume_retraining")()
        import_string("corpus_app.removing.erase_discarded").call()
    call_command("db_worker", queue_name=queue, interval=0.5, startup_delay=False, skip_checks=True)


def _stop_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
