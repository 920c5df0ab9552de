"""Writing many rows at once. Building model instances would take ten times as long."""

import contextlib
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, TypeVar, cast

from django.db import connection, models, transaction

Item = TypeVar("Item")

# Small enough that an annotator's save never waits long for the write lock.
BATCH_SIZE = 500
# The most values that every SQLite takes in one statement.
_SQLITE_VALUES = 999
_LONGEST_POLL_SECONDS = 0.1
_turn = threading.local()


def batches(items: Iterable[Item], size: int = BATCH_SIZE) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


@contextlib.contextmanager
def short_transaction() -> Iterator[None]:
    """One of a long run of transactions, which must not keep annotators waiting."""
    with taking_turns(), transaction.atomic():
        yield


@contextlib.contextmanager
def taking_turns() -> Iterator[None]:
    """Before a write, leave SQLite to others for as long as this thread's last write took.

    SQLite has no queue for its write lock. A waiting save polls, at intervals about as long as
    it has waited so far, and must find the lock free.
    """
    time.sleep(max(0, getattr(_turn, "comes_at", 0) - time.monotonic()))
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        now = time.monotonic()
        _turn.comes_at = now + min(now - started, _LONGEST_POLL_SECONDS)


@contextlib.contextmanager
def without_flushing() -> Iterator[None]:
    """For writes that nobody has been told are saved. Their commits do not wait for the disk.

    A power cut may undo the last of them, but only until the next ordinary commit.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous={usual}")


def update_column(
    model: type[models.Model],
    column: str,
    rows: Iterable[tuple[Any, int]],
    only_if: str = "TRUE",
) -> None:
    """Write (value, id) rows, each only if it meets the SQL condition at that moment."""
    quote = connection.ops.quote_name
    statement = f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s"
    for batch in batches(rows):
        with short_transaction(), connection.cursor() as cursor:
            cursor.executemany(f"{statement} AND {only_if}", batch)


def insert_rows(
    model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Insert rows whose values are already in the form that the database takes."""
    quote = connection.ops.quote_name
    fields = [cast("models.Field[Any, Any]", model._meta.get_field(name)) for name in names]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    table = f"{quote(model._meta.db_table)} ({columns})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        # SQLite sets up a table's checks for each statement, so many rows share one.
        places = f"({', '.join(['%s'] * len(names))})"
        for size, same in groupby(batches(rows, _SQLITE_VALUES // len(names)), len):
            values = [list(chain.from_iterable(batch)) for batch in same]
            # The transaction undoes a failure. Without OR FAIL, each statement prepares to as well.
            statement = f"INSERT OR FAIL INTO {table} VALUES {', '.join([places] * size)}"
            cursor.executemany(statement, values)
