"""Loading a resource in the background. The job's own record says how it went."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from corpus_app.formats.raw import File
from corpus_app.imports.waiting import keep, kept
from corpus_app.models import Corpus
from corpus_app.resources.catalogue import Resource, resources_for
from corpus_app.resources.files import checked, download
from corpus_app.resources.store import loaded_keys, store_resource
from corpus_app.text.errors import InputError
from corpus_app.worker import queues


class Status(NamedTuple):
    resource: Resource
    is_loaded: bool
    is_loading: bool = False
    # Of the last attempt, for as long as its job is kept.
    ended_at: datetime | None = None
    report: Sequence[str] = ()
    problem: str = ""


def statuses(corpus: Corpus) -> dict[str, Status]:
    jobs = DBTaskResult.objects.filter(task_path=run_load.module_path)
    # Read first, so that a job that ends meanwhile is never seen as ended but not loaded.
    own = jobs.filter(args_kwargs__args__0=corpus.pk).order_by("enqueued_at")
    last = {job.args_kwargs["args"][1]: job for job in own}
    loaded = loaded_keys(corpus)
    return {
        key: _status(resource, key in loaded, last.get(key))
        for key, resource in resources_for(corpus).items()
    }


def start_load(corpus: Corpus, resource: Resource, given: Sequence[File] | None) -> None:
    """From the files given, or with None by download. A second click does nothing."""
    files = [] if given is None else checked(resource, given)
    with transaction.atomic():
        Corpus.objects.lock(pk=corpus.pk)
        status = statuses(corpus)[resource.key]
        if not (status.is_loaded or status.is_loading):
            paths = [keep(file) for file in files]
            run_load.enqueue(corpus.pk, resource.key, paths, translation.get_language() or "en")


def load(corpus: Corpus, resource: Resource, given: Sequence[File] | None) -> list[str]:
    """Load it now, without the worker. Gives a report, and then any notes."""
    if resource.key in loaded_keys(corpus):
        return [gettext("The corpus already has “%(title)s”.") % {"title": resource.title}]
    files = download(resource) if given is None else checked(resource, given)
    return store_resource(corpus, resource, files)


@task(queue_name=queues.FILES)
def run_load(corpus_id: int, key: str, paths: list[str], language: str) -> dict[str, Any]:
    with translation.override(language):
        try:
            if corpus := Corpus.objects.filter(pk=corpus_id).first():
                given = [kept(path, path) for path in paths] or None
                return {"report": load(corpus, resources_for(corpus)[key], given)}
            return {}
        except InputError as error:
            return {"problem": error.worded(gettext)}
        finally:
            for path in paths:
                default_storage.delete(path)


def _status(resource: Resource, is_loaded: bool, job: DBTaskResult[Any, Any] | None) -> Status:
    if job is None or job.finished_at is None:
        return Status(resource, is_loaded, is_loading=job is not None)
    crash = {"problem": gettext("The import failed on the server. Its log says why.")}
    return Status(resource, is_loaded, False, job.finished_at, **(job.return_value or crash))
