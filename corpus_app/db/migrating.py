"""Bringing the database up to this release: one process at a time, and after taking a copy."""

import contextlib
import logging
import sqlite3

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from corpus_app.db.files import written_whole
from corpus_app.worker.locks import lock

SCHEMA_LOCK = "schema"
COPIES = "before-upgrade-*.sqlite3"
_COPIES_KEPT = 3

logger = logging.getLogger(__name__)


def migrate_if_needed() -> None:
    # Locked before connecting: two processes that both create a SQLite file can fail at once.
    with lock(SCHEMA_LOCK):
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and (applied := executor.loader.applied_migrations):
            _copy_sqlite(len(applied))
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        copies = settings.DATA_DIR.glob(COPIES)
        for copy in sorted(copies, key=lambda path: path.stat().st_mtime)[:-_COPIES_KEPT]:
            copy.unlink()


def _copy_sqlite(migrations: int) -> None:
    # Named by the number of migrations, so an upgrade that keeps failing overwrites one copy.
    path = settings.DATA_DIR / f"before-upgrade-{migrations}.sqlite3"
    with (
        connection.wrap_database_errors,
        written_whole(path) as draft,
        contextlib.closing(sqlite3.connect(draft)) as copy,
    ):
        connection.connection.backup(copy)
    logger.info("Upgrading the database. A copy of it as it was is in %s", path)
