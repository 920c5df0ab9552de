"""Making a backup: one moment's rows, read without holding up anybody's save."""

import contextlib
import datetime
import json
import uuid
import zipfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from corpus_app.backups import layout
from corpus_app.backups.counters import last_id
from corpus_app.db.files import is_being_deleted, written_whole
from corpus_app.db.snapshots import snapshot

# Models are trained again, and a login is no good without the secret key, which stays behind.
_TABLES_LEFT_OUT = {"corpus_app_trainedmodel", "django_session"}
_FOLDER_LEFT_OUT = "models"
_ROWS_A_LINE = 500


def write_backup(path: Path) -> dict[str, Any]:
    """Gives the manifest. The database is taken as it is, without migrating it."""
    with (
        written_whole(path) as draft,
        zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
        snapshot(),
    ):
        loader = MigrationLoader(connection)
        if not loader.applied_migrations:
            raise CommandError(
                "There is nothing to back up. Check LANGGEH_DATA_DIR and DATABASE_URL."
            )
        applied = layout.known_migrations(loader, set(loader.applied_migrations), "The database")
        manifest = {
            "format": layout.FORMAT,
            "version": settings.VERSION,
            "created_at": timezone.now().isoformat(),
            "migrations": sorted(loader.applied_migrations),
            # A file is stored before its row, so all that the snapshot names are there by now.
            "files": _write_files(archive),
            "tables": {
                name: _write_table(archive, table)
                for name, table in layout.tables_after(loader, applied).items()
                if name not in _TABLES_LEFT_OUT
            },
        }
        archive.writestr(layout.MANIFEST, json.dumps(manifest, indent=1))
    return manifest


def _write_files(archive: zipfile.ZipFile) -> int:
    root = Path(settings.MEDIA_ROOT)
    count = 0
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        is_left_out = name.parts[0] == _FOLDER_LEFT_OUT or path.suffix == ".partial"
        if path.is_file() and not is_left_out and not is_being_deleted(path):
            # An upload goes when its import ends, and a release when it is withdrawn.
            with contextlib.suppress(FileNotFoundError):
                archive.write(path, layout.FILES + name.as_posix())
                count += 1
    return count


def _write_table(archive: zipfile.ZipFile, table: layout.Table) -> dict[str, Any]:
    name, quote = table._meta.db_table, connection.ops.quote_name
    columns = [str(f.column) for f in table._meta.local_concrete_fields if not f.generated]
    count = 0
    with (
        archive.open(layout.member_for(name), "w", force_zip64=True) as member,
        connection.chunked_cursor() as cursor,
    ):
        cursor.execute(f"SELECT {', '.join(map(quote, columns))} FROM {quote(name)}")
        while rows := cursor.fetchmany(_ROWS_A_LINE):
            line = json.dumps(rows, ensure_ascii=False, separators=(",", ":"), default=_as_text)
            member.write(f"{line}\n".encode())
            count += len(rows)
    return {"columns": columns, "rows": count, "last_id": last_id(table)}


def _as_text(value: object) -> str:
    """The form that Django keeps in SQLite, which PostgreSQL reads too. Times are in UTC."""
    match value:
        case datetime.datetime():
            return str(value.replace(tzinfo=None))
        case datetime.date():
            return str(value)
        case uuid.UUID():
            return value.hex
    raise TypeError(f"A backup cannot hold a {type(value).__name__} yet.")
