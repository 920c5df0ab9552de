"""Taking a document out of a corpus: it is hidden at once, and erased in the background."""

from datetime import timedelta
from functools import partial

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext
from django_tasks import task
from django_tasks_db.models import DBTaskResult
from filelock import Timeout

from corpus_app import registry
from corpus_app.concordance import shortlist
from corpus_app.db.bulk import batches, taking_turns
from corpus_app.db.remnants import compact_soon, delete_copies_with
from corpus_app.models import (
    BulkCorrection,
    Corpus,
    Document,
    HitCode,
    ImportJob,
    ImportState,
    Paragraph,
    ReferencePair,
    Revision,
    SentencePair,
    TrainedModel,
)
from corpus_app.models.revisions import AUTOMATIC
from corpus_app.models.trained import delete_outdated_files
from corpus_app.releases.publishing import releases_with, withdraw_release
from corpus_app.text.errors import InputError
from corpus_app.training.schedule import retrain_soon, training_stopped
from corpus_app.worker import queues

# Deleting a pair also deletes its links and history, so a batch is smaller than at import.
_ROWS_AT_A_TIME = 200
_WAIT_FOR_TRAINING = timedelta(seconds=1)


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
    if work_on(document):
        return InputError(
            "Someone has worked on “%(title)s”, so it cannot be withdrawn.", title=document
        )
    if releases_with(document):
        return InputError("“%(title)s” is in a release, so it cannot be withdrawn.", title=document)
    return None


def work_on(document: Document) -> dict[str, int]:
    """People's work that would go with the document: how much of each kind, by its name."""
    changes = Revision.objects.filter(pair__document=document).exclude(action__in=AUTOMATIC)
    found = {
        gettext("Changes to its pairs"): changes.count(),
        gettext("Codes on its hits"): HitCode.objects.filter(pair__document=document).count(),
    }
    for keeper in registry.work_keepers:
        found |= keeper.work_on(document)
    return {name: count for name, count in found.items() if count}


@transaction.atomic
def delete_for_good(document: Document) -> None:
    """With its history, the corpus's models and the releases that hold it."""
    for release in releases_with(document):
        withdraw_release(release)
    discard(document.corpus_id, Q(pk=document.pk))


def discard(corpus_id: int, which: Q) -> None:
    """Hide documents, drop at once what could still show their text, and queue their erasure."""
    Document.objects.filter(which, corpus_id=corpus_id).update(
        is_hidden=True, is_discarded=True, is_publishable=False, content_hash=""
    )
    Corpus.with_discarded.filter(pk=corpus_id).update(deletion_count=F("deletion_count") + 1)
    _delete_outdated_models()
    transaction.on_commit(partial(shortlist.forget, corpus_id))
    # There is no telling whether an upload that was left at its preview holds the same text.
    delete_uploads(Q(corpus_id=corpus_id) & ~Q(state__in=[ImportState.STORING, ImportState.DONE]))
    erase_discarded.enqueue()


def delete_uploads(which: Q) -> None:
    for job in ImportJob.objects.filter(which):
        job.delete()
        for _name, path in job.files:
            _delete_file(path)


def corpora_to_erase_in() -> list[int]:
    """The ids of the corpora that have been deleted, or that have a deleted document."""
    documents = Document.objects.filter(is_discarded=True)
    corpora = Corpus.with_discarded.filter(
        Q(is_discarded=True) | Q(pk__in=documents.values("corpus"))
    )
    return sorted(corpora.values_list("pk", flat=True))


@task(queue_name=queues.FILES, priority=50)
def erase_discarded() -> None:
    waiting = corpora_to_erase_in()
    erased = [corpus_id for corpus_id in waiting if _erase_in(corpus_id)]
    if erased != waiting:
        erase_discarded.using(run_after=timezone.now() + _WAIT_FOR_TRAINING).enqueue()
        if not erased:
            return
    # A failed job's traceback may quote text.
    DBTaskResult.objects.filter(finished_at__isnull=False).delete()
    # Even if nothing was left to erase: an earlier run may have been killed just before this.
    compact_soon()


def _erase_in(corpus_id: int) -> bool:
    """False until the corpus's training has stopped, since it may have read the deleted text."""
    try:
        with training_stopped(corpus_id):
            _delete_outdated_models()
            for corpus in Corpus.with_discarded.filter(pk=corpus_id):
                delete_outdated_files(corpus)
                if corpus.is_discarded:
                    _erase_corpus(corpus)
                else:
                    for document in corpus.documents.filter(is_discarded=True):
                        _erase_with_what_quotes_it(document)
    except Timeout:
        return False
    retrain_soon(corpus_id)
    return True


def erase(document: Document) -> None:
    """Delete a hidden document's rows, in transactions too short to keep a save waiting."""
    for model in SentencePair, Paragraph, ReferencePair:
        ids = list(model.objects.filter(document=document).values_list("pk", flat=True))
        for batch in batches(ids, _ROWS_AT_A_TIME):
            # The deletion opens its own transaction, once it has found what goes with the rows.
            with taking_turns():
                model.objects.filter(pk__in=batch).only("pk").delete()
    Document.objects.filter(pk=document.pk).delete()


def _erase_with_what_quotes_it(document: Document) -> None:
    delete_copies_with(document.corpus_id, document.pk)
    for trainer in registry.trainers:
        trainer.forget(document)
    corrections = BulkCorrection.objects.filter(corpus_id=document.corpus_id)
    touching = set(corrections.filter(pairs__pair__document=document).values_list("pk", flat=True))
    # The notes of an import may quote its lines.
    jobs = ImportJob.objects.filter(corpus_id=document.corpus_id, state=ImportState.DONE)
    for job in jobs.filter(pk=document.import_job_id or 0):
        jobs.filter(pk=job.pk).update(outcome=job.outcome | {"notes": []})
    erase(document)
    # These stay only while they concern another document too.
    corrections.filter(pk__in=touching, pairs=None).delete()
    jobs.filter(documents=None).delete()


def _erase_corpus(corpus: Corpus) -> None:
    delete_copies_with(corpus.pk)
    for document in corpus.documents.all():
        erase(document)
    corpus.delete()


def _delete_outdated_models() -> None:
    outdated = TrainedModel.with_outdated.filter(
        ~Q(deletion_count=F("corpus__deletion_count")) | Q(corpus__is_discarded=True)
    )
    for model in outdated:
        model.delete()
        if model.file.name:
            _delete_file(model.file.name)


def _delete_file(name: str) -> None:
    transaction.on_commit(partial(default_storage.delete, name), robust=True)
