"""Each language is now folded for search by its own profile, so stored keys are made again."""

from typing import Any

from django.db import migrations

from corpus_app.db.bulk import batches, update_column
from corpus_app.glossary.terms import search_keys
from corpus_app.text.languages import profile_of
from corpus_app.text.search import search_key


def refold(apps: Any, schema_editor: Any) -> None:
    for corpus in apps.get_model("corpus_app", "Corpus").objects.all():
        first, second = both = (
            profile_of(corpus.source_language),
            profile_of(corpus.target_language),
        )
        _rewrite(
            corpus.pairs.all(),
            ["source_search", "target_search"],
            lambda source, target, reading, first=first, second=second: (
                search_key(source, first, reading),
                search_key(target, second),
            ),
        )
        _rewrite(
            apps.get_model("corpus_app", "GlossaryTerm").objects.filter(glossary__corpus=corpus),
            ["source_search", "target_search", "reading_search"],
            lambda *term, both=both: search_keys(term, both),
        )


def _rewrite(rows: Any, columns: list[str], keys_of: Any) -> None:
    for ids in batches(list(rows.values_list("pk", flat=True))):
        batch = rows.model.objects.filter(pk__in=ids)
        found = batch.values_list("pk", "source", "target", "reading", *columns)
        both = [(row[0], row[4:], keys_of(*row[1:4])) for row in found]
        for n, column in enumerate(columns):
            changed = [(new[n], pk) for pk, old, new in both if new[n] != old[n]]
            update_column(rows.model, column, changed)


class Migration(migrations.Migration):
    dependencies = [("corpus_app", "0003_moved_jobs")]
    operations = [migrations.RunPython(refold, migrations.RunPython.noop)]
