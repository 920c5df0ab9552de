"""Taking a document out of a corpus: it is hidden at once, and erased in the background."""

from functools import partial

from django.db import connection, transaction
from django_tasks import task

from corpus_app import registry
from corpus_app.db.bulk import batches, taking_turns
from corpus_app.models import (
    BulkCorrection,
    Document,
    ImportJob,
    Paragraph,
    Revision,
    SentencePair,
    TrainedModel,
)
from corpus_app.releases.publishing import releases_with, withdraw_release
from corpus_app.text.errors import InputError
from corpus_app.training.schedule import retrain_soon

# Each takes its links and history with it, so fewer go at a time than an import stores.
_ROWS_AT_A_TIME = 200


@transaction.atomic
def withdraw(*documents: Document) -> None:
    """Take back an import, as long as nobody has worked on it or released it."""
    for document in documents:
        if connection.features.has_select_for_update:
            # Waits for any save that is under way. On SQLite the transaction itself does.
            list(document.pairs.select_for_update().values_list("pk"))
        if reason := why_not_withdrawn(document):
            raise reason
        delete_for_good(document)


def why_not_withdrawn(document: Document) -> InputError | None:
    if Revision.objects.filter(pair__document=document).exists():
        return InputError(
            "Someone has worked on “%(title)s”, so it cannot be withdrawn.", title=document
        )
    if releases_with(document):
        return InputError("“%(title)s” is in a release, so it cannot be withdrawn.", title=document)
    return None


@transaction.atomic
def delete_for_good(document: Document) -> None:
    """With its history, the models trained on it and the releases that hold it."""
    Document.objects.filter(pk=document.pk).update(
        is_hidden=True, is_discarded=True, is_publishable=False, content_hash=""
    )
    for release in releases_with(document):
        withdraw_release(release)
    _drop_models_since(document)
    erase_discarded.enqueue()


# On the training queue, so that it follows any training that had already read the document.
@task(priority=50)
def erase_discarded() -> None:
    for document in Document.objects.filter(is_discarded=True):
        _drop_models_since(document)
        for trainer in registry.trainers:
            trainer.forget(document)
        corrections = BulkCorrection.objects.filter(corpus_id=document.corpus_id)
        touching = set(
            corrections.filter(pairs__pair__document=document).values_list("pk", flat=True)
        )
        erase(document)
        # These quote its text, and now have nothing else to speak of.
        corrections.filter(pk__in=touching, pairs=None).delete()
        ImportJob.objects.filter(pk=document.import_job_id or 0, documents=None).delete()
        retrain_soon(document.corpus_id)


def erase(document: Document) -> None:
    """Delete a hidden document's rows, in transactions too short to keep a save waiting."""
    for model in SentencePair, Paragraph:
        ids = list(model.objects.filter(document=document).values_list("pk", flat=True))
        for batch in batches(ids, _ROWS_AT_A_TIME):
            # The deletion opens its own transaction, once it has found what goes with the rows.
            with taking_turns():
                model.objects.filter(pk__in=batch).only("pk").delete()
    Document.objects.filter(pk=document.pk).delete()


def _drop_models_since(document: Document) -> None:
    models = TrainedModel.objects.filter(corpus_id=document.corpus_id)
    for model in models.filter(created_at__gte=document.created_at):
        model.delete()
        transaction.on_commit(partial(model.file.delete, save=False), robust=True)
