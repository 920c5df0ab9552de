from django.db import migrations, models

import corpus_app.models.corpora


class Migration(migrations.Migration):
    dependencies = [
        ("corpus_app", "0014_pinned_pairs"),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="code",
            field=models.CharField(
                default=corpus_app.models.corpora.new_code, editable=False, max_length=6
            ),
        ),
        migrations.AddField(
            model_name="release",
            name="authors",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="sentencepair",
            name="imported_id",
            field=models.CharField(editable=False, max_length=25, null=True),
        ),
        migrations.AddField(
            model_name="sentencepair",
            name="source_written",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="sentencepair",
            name="target_written",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="sentencepair",
            index=models.Index(
                condition=models.Q(("imported_id__isnull", False)),
                fields=["imported_id"],
                name="pair_imported_id",
            ),
        ),
    ]
