from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus_app", "0019_tags_and_treebanks"),
    ]

    operations = [
        migrations.AlterField(
            model_name="corpus",
            name="is_public",
            field=models.BooleanField(
                default=False,
                help_text="Anyone can use its translator, and read its dictionaries with their example sentences. These draw only on documents that may be published.",
                verbose_name="public",
            ),
        ),
    ]
