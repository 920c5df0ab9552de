"""Where SQLite keeps deleted rows: its free space, its write-ahead log, and copies of it."""

import contextlib
import logging
import sqlite3
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import Max
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from corpus_app.db.files import delete_when_possible
from corpus_app.db.migrating import COPIES
from corpus_app.db.outages import first_line
from corpus_app.models import Revision
from corpus_app.worker import queues

# Every save waits while the file is written afresh, for about a second at this size. So a larger
# one is left until nobody has edited for a while, or else for twelve hours.
_BYTES_WRITTEN_UNNOTICED = 64 * 2**20
_PAUSE_IN_THE_WORK = timedelta(minutes=5)
_MOST_WAITS = timedelta(hours=12) // _PAUSE_IN_THE_WORK
_WAIT_FOR_READERS = timedelta(seconds=30)
_WAIT_AFTER_FAILURE = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def compact_soon() -> None:
    """Once for many deletions: it takes the place of any such job that is waiting."""
    if connection.vendor == "sqlite":
        with transaction.atomic():
            waiting = DBTaskResult.objects.filter(status=TaskResultStatus.READY)
            waiting.filter(task_path=compact.module_path).delete()
            compact.enqueue()


# Saves wait for it. At the training worker's low priority, one busy program on the same computer
# can slow it until they time out.
@task(queue_name=queues.FILES, priority=50)
def compact(*, vacuum: bool = True, last_edit: int | None = None, waits: int = 0) -> None:
    """Write the database afresh and empty its log, trying again later for as long as that fails.

    SQLite's `secure_delete` alone would not do: it misses the copies that rows left as they moved.
    """
    # A backup made on SQLite can bring this job to PostgreSQL.
    if connection.vendor != "sqlite":
        return
    path = Path(connection.settings_dict["NAME"])
    if vacuum and path.stat().st_size > _BYTES_WRITTEN_UNNOTICED and waits < _MOST_WAITS:
        latest = Revision.objects.aggregate(pk=Max("pk", default=0))["pk"]
        if latest != last_edit:
            later = compact.using(run_after=timezone.now() + _PAUSE_IN_THE_WORK)
            later.enqueue(last_edit=latest, waits=waits + 1)
            return
    try:
        if vacuum:
            connection.cursor().execute("VACUUM")
    except OperationalError as error:
        logger.warning("Deleted text is still in the database file: %s", first_line(error))
        compact.using(run_after=timezone.now() + _WAIT_AFTER_FAILURE).enqueue()
        return
    # With a short timeout of its own: saves wait while it waits for a reader, such as an export.
    with contextlib.closing(sqlite3.connect(path, timeout=1)) as own:
        is_busy, _, _ = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        compact.using(run_after=timezone.now() + _WAIT_FOR_READERS).enqueue(vacuum=False)


def delete_copies_with(corpus_id: int, document_id: int | None = None) -> None:
    """Delete the copies, made before upgrades, that may hold the document, or else the corpus."""
    query = "SELECT 1 FROM corpus_app_corpus WHERE id = :corpus"
    if document_id:
        query = (
            "SELECT 1 FROM corpus_app_document WHERE id = :document UNION ALL"
            " SELECT 1 FROM corpus_app_importjob WHERE corpus_id = :corpus AND state != 'done'"
        )
    for path in settings.DATA_DIR.glob(COPIES):
        address = f"{path.resolve().as_uri()}?immutable=1"
        try:
            with contextlib.closing(sqlite3.connect(address, uri=True)) as copy:
                rows = copy.execute(query, {"corpus": corpus_id, "document": document_id})
                may_hold_it = bool(rows.fetchall())
        except sqlite3.DatabaseError:
            may_hold_it = True
        if may_hold_it:
            delete_when_possible(path)
