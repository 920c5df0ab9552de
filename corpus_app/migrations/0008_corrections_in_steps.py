from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus_app", "0007_revision_layers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkcorrection",
            name="plan",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="bulkcorrection",
            name="request_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="bulkcorrection",
            name="stage",
            field=models.CharField(
                choices=[
                    ("correcting", "Correcting…"),
                    ("undoing", "Undoing…"),
                    ("done", "Finished"),
                    ("failed", "Stopped by an error"),
                ],
                default="done",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="correctedpair",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("corrected", "Corrected"),
                    ("stale", "Left out: it changed after the preview"),
                    ("blind", "Left out: it goes to two annotators"),
                    ("untranslated", "Left out: it has no translation yet"),
                    ("unfit", "Left out: it would be empty or too long"),
                    ("reading", "Left out: the text is only in its reading"),
                    ("spelling", "Left out: it is spelled differently"),
                    ("counterpart", "Left out: no one phrase holds the text to link to"),
                    ("neighbour", "Left out: there is no phrase to merge with"),
                    ("inside-unit", "Left out: it would cut a number or a syllable"),
                    ("undone", "Undone"),
                    ("kept", "Not undone: it has changed since"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="bulkcorrection",
            constraint=models.UniqueConstraint(
                fields=("corpus", "request_id"), name="one_correction_a_request"
            ),
        ),
        migrations.AddConstraint(
            model_name="correctedpair",
            constraint=models.UniqueConstraint(
                fields=("correction", "pair"), name="pair_corrected_once"
            ),
        ),
    ]
