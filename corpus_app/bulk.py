"""Writing many rows at once. Building model instances would take ten times as long."""

import contextlib
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, cast

from django.db import connection, models, transaction

Item = TypeVar("Item")

# Small enough that an annotator's save never waits long for the write lock.
BATCH_SIZE = 500


def batches(items: Iterable[Item], size: int = BATCH_SIZE) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


@contextlib.contextmanager
def short_transaction() -> Iterator[None]:
    """One of a long run of transactions, which must not keep annotators waiting."""
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite":
        # SQLite has no queue for its write lock: a waiting save polls, and must find it free.
        time.sleep(0.005)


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
    places = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})", rows
        )
