"""Entries get a spelling, and their keys and search keys are folded by each language's profile.

Entries and tallies are derived from the phrase links. Once deleted, they are counted again by the
next reader or background job.
"""

from typing import Any

from django.db import migrations, models


def delete_counts(apps: Any, schema_editor: Any) -> None:
    for name in "Entry", "Tally":
        apps.get_model("translate_app", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("translate_app", "0001_initial")]
    operations = [
        migrations.RunPython(delete_counts, delete_counts),
        migrations.AddField("entry", "spelling", models.TextField(default="")),
    ]
