"""A low-priority worker process for each queue, which lives as long as the one that started it."""

import logging
import multiprocessing
import os
import signal
import threading
import time

import django
import psutil
from django.utils.module_loading import import_string

from corpus_app.worker import queues

_RESTART_SECONDS = 2
# Someone is watching a file job's progress bar, so it goes before training.
_NICENESS = {queues.TRAINING: 15, queues.SMALL_TRAINING: 10, queues.FILES: 5}

logger = logging.getLogger(__name__)


def keep_workers_running() -> None:
    # Read by the workers' libraries as they load. One thread leaves the other cores to people.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # They share the server's log, which is in UTF-8. Windows would give them its code page.
    os.environ["PYTHONIOENCODING"] = "utf-8"
    for queue in _NICENESS:
        threading.Thread(target=_supervise, args=[queue], daemon=True).start()


def _supervise(queue: str) -> None:
    while True:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=_work, args=[queue], daemon=True)
        worker.start()
        worker.join()
        time.sleep(_RESTART_SECONDS)
        if worker.exitcode:
            logger.warning("The %s queue's worker ended with code %s.", queue, worker.exitcode)


def _work(queue: str) -> None:
    # Ctrl+C reaches every process of the terminal. This one stops when its parent has.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    process = psutil.Process()
    on_windows = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None)
    # Only root may go back to a higher priority than it was started with.
    process.nice(on_windows or max(process.nice(), _NICENESS[queue]))
    django.setup()
    # By name, because models cannot be imported before Django is set up.
    import_string("corpus_app.worker.runner.Worker")(queue).run_for_ever()


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
