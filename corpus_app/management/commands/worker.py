import signal
import sys
import time
from typing import Any

from django.db import connection

from corpus_app.management import base
from corpus_app.worker.supervisor import keep_workers_running


class Command(base.Command):
    help = "Run background jobs without a web server, beside `serve --no-worker`."

    def handle(self, **_: Any) -> None:
        connection.close()
        keep_workers_running()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        while True:
            time.sleep(60)
