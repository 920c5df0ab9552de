"""The last id that each table gave out, which is above its largest if rows have been deleted.

Kept, so that an id in someone's export, link or running count never comes to mean another row.
"""

from django.db import connection, models

from corpus_app.backups.layout import Table


def last_id(table: Table) -> int | None:
    if not isinstance(table._meta.pk, models.AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [table._meta.db_table]
            )
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _sequence(table)
            )
        row = cursor.fetchone()
    return row[0] if row else None


def set_last_id(table: Table, value: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            name = table._meta.db_table
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, value])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_sequence(table), value]
            )


def _sequence(table: Table) -> list[str]:
    return [connection.ops.quote_name(table._meta.db_table), str(table._meta.pk.column)]
