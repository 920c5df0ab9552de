"""What a backup's zip holds.

manifest.json       the format, the applied migrations, and each table's columns and row count
tables/NAME.jsonl   on each line, a list of rows, with values that both databases take
files/PATH          the stored files
"""

from typing import Any

from django.core.management import CommandError
from django.db import models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
MANIFEST = "manifest.json"
FILES = "files/"

Key = tuple[str, str]
Table = type[models.Model]


def member_for(table_name: str) -> str:
    return f"tables/{table_name}.jsonl"


def tables_after(loader: MigrationLoader, migrations: set[Key]) -> dict[str, Table]:
    """The tables by name, as those migrations left them, whatever the models are now."""
    apps = loader.project_state(sorted(migrations)).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def known_migrations(loader: MigrationLoader, migrations: set[Key], holder: str) -> set[Key]:
    """Without those that a squashed one among them stands for."""
    known = migrations.intersection(loader.graph.nodes)
    replaced = {tuple(old) for key in known for old in loader.disk_migrations[key].replaces}
    if unknown := migrations - known - replaced:
        raise CommandError(
            f"{holder} comes from a newer release: it has the migration {'.'.join(min(unknown))}."
            " Upgrade LangGeh Studio first."
        )
    return known


def summary(manifest: dict[str, Any]) -> str:
    tables = manifest["tables"]
    counts = {
        "corpora": tables["corpus_app_corpus"]["rows"],
        "pairs": tables["corpus_app_sentencepair"]["rows"],
        "revisions": tables["corpus_app_revision"]["rows"],
        "accounts": tables["auth_user"]["rows"],
        "files": manifest["files"],
    }
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items())
