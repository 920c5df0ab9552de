"""A queued job names its function by a dotted path, so jobs follow the functions that moved."""

from typing import Any

from django.db import migrations

MOVED = {
    "corpus_app.retraining.retrain": "corpus_app.training.schedule.retrain",
    "corpus_app.releases.freezing.freeze": "corpus_app.releases.build.freeze",
    "corpus_app.releases.planning.survey": "corpus_app.releases.preview.survey",
    "corpus_app.import_jobs.run_import": "corpus_app.imports.tasks.run_import",
    "corpus_app.removing.erase_discarded": "corpus_app.documents.deletion.erase_discarded",
}


def rename_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects
    for old, new in MOVED.items():
        jobs.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus_app", "0002_append_only_revisions"),
        ("django_tasks_database", "0001_initial"),
    ]
    operations = [migrations.RunPython(rename_jobs, migrations.RunPython.noop)]
