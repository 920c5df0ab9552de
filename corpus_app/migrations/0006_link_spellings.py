"""Dictionary keys are now folded, and a link keeps its spellings, so the links are made again."""

from typing import Any

from django.db import migrations, models

from corpus_app.db.bulk import batches, insert_rows
from corpus_app.models.links import link_fields
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Pair

_FIELDS = "source_key", "target_key", "source_spelling", "target_spelling", "opens_with_capital"


def delete_links(apps: Any, schema_editor: Any) -> None:
    """First, because SQLite copies the whole table for each column that is added."""
    apps.get_model("corpus_app", "PhraseLink").objects.all().delete()


def make_links(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("corpus_app", "PhraseLink")
    for corpus in apps.get_model("corpus_app", "Corpus").objects.all():
        profiles = profile_of(corpus.source_language), profile_of(corpus.target_language)
        pairs = corpus.pairs.filter(state="reviewed").order_by("pk")
        stored = pairs.values_list("pk", "document", "source", "target", "links")
        for batch in batches(stored.iterator()):
            rows = [
                (*(getattr(link, name) for name in _FIELDS), pk, document, corpus.pk)
                for pk, document, source, target, links in batch
                for link in link_fields(Pair(source, target, links or ()), profiles)
            ]
            insert_rows(model, [*_FIELDS, "pair", "document", "corpus"], rows)


class Migration(migrations.Migration):
    dependencies = [("corpus_app", "0005_retractions")]
    operations = [
        migrations.RunPython(delete_links, migrations.RunPython.noop),
        migrations.AddField(
            "phraselink", "source_spelling", models.TextField(blank=True, default="")
        ),
        migrations.AddField(
            "phraselink", "target_spelling", models.TextField(blank=True, default="")
        ),
        migrations.AddField("phraselink", "opens_with_capital", models.BooleanField(default=False)),
        migrations.RunPython(make_links, migrations.RunPython.noop),
    ]
