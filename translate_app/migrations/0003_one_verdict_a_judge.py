"""Several judges may give a verdict on one output."""

from typing import Any

from django.db import migrations, models


def keep_first_verdicts(apps: Any, schema_editor: Any) -> None:
    verdicts = apps.get_model("translate_app", "Judgement").objects
    firsts = verdicts.values("corpus", "digest").annotate(first=models.Min("pk")).values("first")
    verdicts.exclude(pk__in=firsts).delete()


class Migration(migrations.Migration):
    dependencies = [("translate_app", "0002_entry_spellings")]
    operations = [
        migrations.RemoveConstraint("judgement", "one_verdict_an_output"),
        migrations.RunPython(migrations.RunPython.noop, keep_first_verdicts),
        migrations.AddConstraint(
            "judgement",
            models.UniqueConstraint(
                fields=("corpus", "digest", "judge"), name="one_verdict_a_judge"
            ),
        ),
    ]
