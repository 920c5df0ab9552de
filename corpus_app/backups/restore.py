"""Restoring a backup into an empty install, all of it or none."""

import contextlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import SuspiciousFileOperation
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.exceptions import IrreversibleError
from django.db.migrations.executor import MigrationExecutor

from corpus_app.backups import layout
from corpus_app.backups.counters import set_last_id
from corpus_app.db.bulk import batches
from corpus_app.db.migrating import SCHEMA_LOCK, migrate_if_needed
from corpus_app.db.outages import first_line
from corpus_app.worker.locks import lock

_SIGNS_OF_USE = "auth_user", "corpus_app_corpus"
_NOT_EMPTY = (
    "This install already has accounts or corpora, so nothing was restored."
    " Point LANGGEH_DATA_DIR at a new folder, and DATABASE_URL, if you use it, at a new database."
)
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, SuspiciousFileOperation


def restore_backup(path: Path) -> dict[str, Any]:
    """Builds the tables as the backup's release had them, fills them, then migrates."""
    try:
        with zipfile.ZipFile(path) as archive, lock(SCHEMA_LOCK):
            manifest: dict[str, Any] = json.loads(archive.read(layout.MANIFEST))
            if manifest["format"] > layout.FORMAT:
                raise CommandError("The backup comes from a newer release. Upgrade first.")
            with _all_or_nothing() as new_files:
                _refuse_unless_empty()
                tables = _make_tables({(app, name) for app, name in manifest["migrations"]})
                for name, facts in manifest["tables"].items():
                    _fill(tables[name], facts, archive)
                connection.check_constraints()
                _restore_files(archive, new_files)
    except _DAMAGE as error:
        raise CommandError(
            "That file is damaged, or is not a backup. Nothing was restored."
        ) from error
    except (DataError, IntegrityError) as error:
        raise CommandError(
            f"Nothing was restored, because the database refused a row: {first_line(error)}"
        ) from error
    except IrreversibleError as error:
        raise CommandError(_NOT_EMPTY) from error
    migrate_if_needed()
    return manifest


@contextlib.contextmanager
def _all_or_nothing() -> Iterator[list[str]]:
    """One transaction, tables and all, and a list of stored files to delete if it fails."""
    new_files: list[str] = []
    try:
        # SQLite alters tables only if this is turned off before the transaction begins.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield new_files
    except BaseException:
        for name in new_files:
            default_storage.delete(name)
        raise


def _refuse_unless_empty() -> None:
    with connection.cursor() as cursor:
        for name in set(_SIGNS_OF_USE) & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {name} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(_NOT_EMPTY)


def _make_tables(migrations: set[layout.Key]) -> dict[str, layout.Table]:
    """Empty, and as after just those migrations, even if some command has applied later ones."""
    loader = MigrationExecutor(connection).loader
    wanted = layout.known_migrations(loader, migrations, "The backup")
    applied = set(loader.applied_migrations)
    leaves = loader.graph.leaf_nodes()
    order = list(dict.fromkeys(key for leaf in leaves for key in loader.graph.forwards_plan(leaf)))
    to_undo = [key for key in reversed(order) if key in applied - wanted]
    to_apply = [key for key in order if key in wanted - applied]
    for keys, backwards in (to_undo, True), (to_apply, False):
        if keys:
            executor = MigrationExecutor(connection)
            executor.migrate([], [(executor.loader.get_migration(*k), backwards) for k in keys])
    # On PostgreSQL this also defers foreign keys again, which some migrations make immediate.
    connection.check_constraints()
    tables = layout.tables_after(loader, wanted)
    with connection.cursor() as cursor:
        # Django fills some itself, such as the permissions, and with other ids than the backup's.
        for name in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    return tables


def _fill(table: layout.Table, facts: dict[str, Any], archive: zipfile.ZipFile) -> None:
    name, quote = table._meta.db_table, connection.ops.quote_name
    if not set(facts["columns"]) <= {field.column for field in table._meta.local_concrete_fields}:
        raise ValueError(f"{name} has no such columns.")
    target = f"{quote(name)} ({', '.join(map(quote, facts['columns']))})"
    with archive.open(layout.member_for(name)) as member, connection.cursor() as cursor:
        rows = (row for line in member for row in json.loads(line))
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(facts["columns"]))
            for batch in batches(rows):
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)
    if table._base_manager.count() != facts["rows"]:
        raise ValueError(f"{name} is short of rows.")
    if facts["last_id"]:
        set_last_id(table, facts["last_id"])


def _restore_files(archive: zipfile.ZipFile, new_files: list[str]) -> None:
    for member in archive.namelist():
        name = member.removeprefix(layout.FILES)
        # A file of this name is already there when only the database is being moved. It is the
        # same file, since names are random and files never change.
        if name != member and not default_storage.exists(name):
            with archive.open(member) as file:
                new_files.append(default_storage.save(name, file))
