"""A release keeps its corpus's name and its columns, and a corpus counts its deletions."""

import json
import zipfile
from typing import Any

from django.db import migrations, models


def describe_releases(apps: Any, schema_editor: Any) -> None:
    for release in apps.get_model("corpus_app", "Release").objects.iterator(chunk_size=1):
        # One that is still to be built gets no other columns, as nobody has chosen any.
        pairs = release.corpus.pairs.filter(other_columns__isnull=False)
        rows = pairs.values_list("pk", "other_columns").iterator()
        names = {name for pk, cells in rows if str(pk) in release.pair_digests for name in cells}
        release.corpus_name, release.other_columns = _name_when_frozen(release), sorted(names)
        release.save(update_fields=["corpus_name", "other_columns"])


def _name_when_frozen(release: Any) -> Any:
    try:
        with release.file.open("rb") as file, zipfile.ZipFile(file) as archive:
            return json.loads(archive.read("card.json"))["name"]
    except (OSError, ValueError, KeyError, zipfile.BadZipFile):
        # It is withdrawn or unfinished, or its zip is lost.
        return release.corpus.name


def count_unfinished_deletions(apps: Any, schema_editor: Any) -> None:
    corpora = apps.get_model("corpus_app", "Corpus").objects
    corpora.filter(documents__is_discarded=True).update(deletion_count=1)


class Migration(migrations.Migration):
    dependencies = [("corpus_app", "0008_corrections_in_steps")]
    operations = [
        migrations.AddField(
            "corpus",
            "deletion_count",
            models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            "corpus",
            "is_discarded",
            models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            "trainedmodel", "deletion_count", models.PositiveIntegerField(db_default=0, default=0)
        ),
        migrations.AddField(
            "release",
            "corpus_name",
            models.CharField(default="", editable=False, max_length=200),
            preserve_default=False,
        ),
        migrations.AddField("release", "other_columns", models.JSONField(default=list)),
        migrations.RunPython(describe_releases, migrations.RunPython.noop),
        migrations.RunPython(count_unfinished_deletions, migrations.RunPython.noop),
    ]
