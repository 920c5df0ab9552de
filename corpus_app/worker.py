"""The job worker: a low-priority process that lives as long as the server that started it."""

import multiprocessing
import os
import threading
import time

import django
import psutil
from django.core.management import call_command
from django.utils.module_loading import import_string

_RESTART_SECONDS = 5


def keep_worker_running() -> None:
    threading.Thread(target=_supervise, daemon=True).start()


def _supervise() -> None:
    # Read by the worker's libraries as they load. One thread leaves the other cores to people.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    while True:
        worker = multiprocessing.get_context("spawn").Process(target=_work, daemon=True)
        worker.start()
        worker.join()
        time.sleep(_RESTART_SECONDS)


def _work() -> None:
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    threading.Thread(target=_stop_with_server, daemon=True).start()
    django.setup()
    # By name, because models cannot be imported before Django is set up.
    import_string("corpus_app.retraining.resume_retraining")()
    call_command("db_worker", interval=0.5, startup_delay=False, skip_checks=True, verbosity=1)


def _stop_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
