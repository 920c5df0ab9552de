"""Imports from the page and the API, which can be previewed, watched and cancelled.

A job is checked (read, and shown as a preview), then stored. Each step reads the files afresh:
at once if they are small, and otherwise in the worker.
"""

import contextlib
import time
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext
from django_tasks import task
from filelock import BaseFileLock, Timeout

from corpus_app.documents.deletion import erase, withdraw
from corpus_app.formats import raw
from corpus_app.formats.raw import File
from corpus_app.glossary.imports import GLOSSARIES
from corpus_app.imports.preview import preview_of
from corpus_app.imports.read import ImportOptions, Upload, read_upload
from corpus_app.imports.store import DOCUMENTS, Watcher, store_upload
from corpus_app.imports.waiting import keep, kept
from corpus_app.models import Corpus, ImportJob, ImportState
from corpus_app.models.imports import BUSY
from corpus_app.text.errors import InputError
from corpus_app.worker import queues
from corpus_app.worker.locks import lock

# About a thousand pairs, which take a moment.
SMALL_BYTES = 100_000
_KEPT_UNCONFIRMED = timedelta(days=1)
_SECONDS_BETWEEN_REPORTS = 0.5


def start_import(
    corpus: Corpus, author: User, files: Sequence[File], options: ImportOptions, *, preview: bool
) -> ImportJob:
    """With `preview` the job stops once it is checked, and waits for `continue_import`."""
    if not files:
        raise InputError("Choose a file, or paste some text.")
    raw.check_size(sum(len(file.data) for file in files))
    unconfirmed = ImportJob.objects.filter(state=ImportState.CHECKED)
    for forgotten in unconfirmed.filter(created_at__lt=timezone.now() - _KEPT_UNCONFIRMED):
        cancel_import(forgotten)
    job = corpus.import_jobs.create(
        author=author,
        files=[(file.name, keep(file)) for file in files],
        options=asdict(options),
        language=translation.get_language() or "en",
        is_previewed=preview,
        state=ImportState.CHECKING if preview else ImportState.STORING,
    )
    return _dispatch(job)


def continue_import(job: ImportJob, options: ImportOptions, *, store: bool) -> ImportJob:
    """Store a previewed job, or check it again with other options. A second click does nothing.

    A check that is still under way gives way, so that the latest options always count.
    """
    previewed = ImportJob.objects.filter(state__in=[ImportState.CHECKING, ImportState.CHECKED])
    has_moved = previewed.filter(pk=job.pk).update(
        state=ImportState.STORING if store else ImportState.CHECKING,
        options=asdict(options),
        language=translation.get_language() or "en",
        started_at=None,
    )
    return _dispatch(job) if has_moved else job


def cancel_import(job: ImportJob) -> bool:
    """Forget a job, unless it is done or is updating a document. One that runs leaves nothing."""
    is_updating = Q(state=ImportState.STORING, outcome__has_key="is_update")
    too_late = Q(state=ImportState.DONE) | is_updating
    deleted, _ = ImportJob.objects.filter(pk=job.pk).exclude(too_late).delete()
    if deleted:
        _delete_files(job)
    return bool(deleted)


def job_status(job: ImportJob) -> dict[str, Any]:
    documents = job.documents.with_reference()
    return {
        "id": job.pk,
        "state": job.state,
        "stored": job.stored_pairs,
        "total": job.total_pairs,
        "problems": job.outcome.get("problems", []),
        "notes": job.outcome.get("notes", []),
        "report": job.outcome.get("report", ""),
        "documents": list(documents.values_list("pk", flat=True)),
    }


def undo_import(job: ImportJob) -> None:
    """Cancel a job, or withdraw all that it has imported or, if that cannot be, none of it."""
    cancel_import(job)
    withdraw(*job.documents.with_reference())


def withdraw_untouched(job: ImportJob) -> list[InputError]:
    """Withdraw each of the job's documents that can be. Gives the reasons why the others stay."""
    reasons = []
    for document in job.documents.with_reference():
        try:
            withdraw(document)
        except InputError as reason:
            reasons.append(reason)
    return reasons


def fail_interrupted() -> None:
    """Whichever process runs a job holds its lock, so a free lock means that it stopped."""
    started = ImportJob.objects.filter(state__in=BUSY, started_at__isnull=False)
    for pk in started.values_list("pk", flat=True):
        with contextlib.suppress(Timeout), _lock(pk, wait=False):
            # Asked again, because it may have ended just before the lock was taken.
            if job := started.filter(pk=pk).first():
                with translation.override(job.language):
                    _fail(job, [gettext("The import was interrupted. Send the file again.")])
    # A command has no job, but can be killed halfway too.
    DOCUMENTS.erase_abandoned()
    GLOSSARIES.erase_abandoned()


@task(queue_name=queues.FILES)
def run_import(job_id: int) -> None:
    own = ImportJob.objects.filter(pk=job_id, state__in=BUSY)
    with _lock(job_id):
        # Claimed before its options are read, so that any later change to them is noticed.
        is_claimed = own.filter(started_at=None).update(started_at=timezone.now())
        if not is_claimed or (job := own.first()) is None:
            return
        with translation.override(job.language):
            try:
                _run(job)
            except _Cancelled:
                return
            except BaseException:
                _fail(job, [gettext("The import failed on the server. Its log says why.")])
                raise


class _Cancelled(Exception):
    """The job was cancelled while it ran, or was sent again with other options."""


class _JobWatcher(Watcher):
    def __init__(self, job: ImportJob) -> None:
        self._job = job
        self._count = 0
        self._reported_at = time.monotonic()

    def stored(self, count: int) -> None:
        self._count += count
        if time.monotonic() > self._reported_at + _SECONDS_BETWEEN_REPORTS:
            _update(self._job, stored_pairs=self._count)
            self._reported_at = time.monotonic()

    def showing(self) -> None:
        # In the same transaction, so that the job is done exactly when its documents appear.
        _update(self._job, stored_pairs=self._count, state=ImportState.DONE)


def _lock(job_id: int, *, wait: bool = True) -> BaseFileLock:
    return lock(f"job-import-{job_id}", wait=wait)


def _dispatch(job: ImportJob) -> ImportJob:
    sizes = [default_storage.size(path) for _, path in job.files]
    is_small = sum(sizes) <= SMALL_BYTES and (
        sum(raw.size_unpacked(file.data) for file in _files(job)) <= SMALL_BYTES
    )
    # Pairing may load the encoder, which a web process must not.
    if is_small and not job.corpus.encoder:
        run_import.call(job.pk)
    else:
        run_import.enqueue(job.pk)
    # It may have been cancelled meanwhile, from another tab.
    with contextlib.suppress(ImportJob.DoesNotExist):
        job.refresh_from_db()
    return job


def _run(job: ImportJob) -> None:
    upload = read_upload(job.corpus, _files(job), ImportOptions(**job.options))
    if upload.problems and not job.is_previewed:
        _fail(job, upload.problems)
    elif upload.problems or job.state == ImportState.CHECKING:
        _update(job, state=ImportState.CHECKED, outcome=preview_of(upload))
    else:
        _store(job, upload)


def _store(job: ImportJob, upload: Upload) -> None:
    job.outcome = {"is_update": True} if upload.updates else {}
    _update(job, total_pairs=len(upload.records), outcome=job.outcome)
    for new in upload.documents:
        new.document.import_job_id = job.pk
    report = store_upload(job.corpus, upload, _JobWatcher(job))
    outcome = {"report": report, "notes": upload.notes}
    ImportJob.objects.filter(pk=job.pk).update(state=ImportState.DONE, outcome=outcome)
    _delete_files(job)


def _fail(job: ImportJob, problems: list[str]) -> None:
    outcome = {"problems": problems, "is_update": job.outcome.get("is_update", False)}
    _running(job).update(state=ImportState.FAILED, outcome=outcome)
    for document in job.documents.hidden():
        erase(document)
    _delete_files(job)


def _update(job: ImportJob, **values: object) -> None:
    if not _running(job).exclude(started_at=None).update(**values):
        raise _Cancelled


def _running(job: ImportJob) -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(pk=job.pk, state__in=BUSY)


def _files(job: ImportJob) -> list[File]:
    return [kept(name, path) for name, path in job.files]


def _delete_files(job: ImportJob) -> None:
    for _, path in job.files:
        default_storage.delete(path)
