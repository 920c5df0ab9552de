"""Have the database itself refuse to alter a revision.

SQLite drops a table's triggers when a migration rebuilds the table, so a later migration
of Revision must create this one again. A test checks that it is there.
"""

from typing import Any

from django.db import migrations

_CREATE = {
    "sqlite": [
        "CREATE TRIGGER revisions_are_append_only BEFORE UPDATE ON corpus_app_revision"
        " BEGIN SELECT RAISE(ABORT, 'revisions are append-only'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_revision_update() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE integrity_constraint_violation USING MESSAGE = 'revisions are append-only'; END $$",
        "CREATE TRIGGER revisions_are_append_only BEFORE UPDATE ON corpus_app_revision"
        " FOR EACH ROW EXECUTE FUNCTION refuse_revision_update()",
    ],
}
_DROP = {
    "sqlite": "DROP TRIGGER revisions_are_append_only",
    "postgresql": "DROP FUNCTION refuse_revision_update CASCADE",
}


def create(apps: Any, schema_editor: Any) -> None:
    for statement in _CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(_DROP[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("corpus_app", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
