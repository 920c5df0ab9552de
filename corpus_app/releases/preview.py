"""What an admin sees of a release before freezing it.

The counts come from an index. The rest takes a survey of every pair, which is a job unless the
pairs are few.
"""

import contextlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext
from django_tasks import TaskResult, TaskResultStatus, task
from django_tasks.exceptions import TaskResultDoesNotExist, TaskResultMismatch
from django_tasks_db.models import DBTaskResult

from corpus_app.models import Corpus, Document, State
from corpus_app.pairs import progress
from corpus_app.releases.selection import changes_since_last, select
from corpus_app.worker import queues

_SURVEYED_AT_ONCE = 5000

Survey = dict[str, Any]


@dataclass
class Plan:
    # The documents that would have pairs in the release, each with their number.
    documents: list[tuple[Document, int]] = field(default_factory=list)
    # How many pairs stay out, by the reason in words.
    left_out: Counter[str] = field(default_factory=Counter)
    survey: Survey | None = None
    # The id of the survey's job while it runs, for the page to poll.
    job_id: str = ""

    @property
    def pairs(self) -> int:
        return sum(count for _, count in self.documents)

    def reasons(self) -> list[tuple[str, int]]:
        return (+self.left_out).most_common()


def plan_release(corpus: Corpus, document_ids: Collection[int], job_id: str = "") -> Plan:
    plan = _counted(corpus, document_ids)
    ids = [document.pk for document, _ in plan.documents]
    if plan.pairs <= _SURVEYED_AT_ONCE:
        plan.survey = survey.call(corpus.pk, ids)
    elif not (job := _survey_job(corpus, ids, job_id)).is_finished:
        plan.job_id = job.id
    elif job.status == TaskResultStatus.SUCCESSFUL:
        plan.survey = job.return_value
    return plan


@task(queue_name=queues.FILES)
def survey(corpus_id: int, document_ids: list[int]) -> Survey:
    corpus = Corpus.objects.get(pk=corpus_id)
    selection = select(corpus, document_ids)
    changes = changes_since_last(corpus, selection.digests())
    return {
        "imported_as_reviewed": selection.imported_as_reviewed,
        "changes": changes and changes._asdict(),
    }


def _counted(corpus: Corpus, document_ids: Collection[int]) -> Plan:
    plan = Plan()
    for document, done in progress.by_document(corpus.documents.shown()):
        if not document.is_publishable:
            plan.left_out[gettext("In a document that is not for publication")] += done.total
        elif document.pk not in document_ids:
            plan.left_out[gettext("In a document that is not chosen")] += done.total
        else:
            for state, count in done.counts.items():
                if state == State.REVIEWED:
                    plan.documents.append((document, count))
                elif state != State.MERGED:
                    plan.left_out[str(State(state).label)] += count
    return plan


def _survey_job(corpus: Corpus, document_ids: list[int], job_id: str) -> TaskResult[Survey]:
    """The job of that id if it is for these documents, and otherwise a new one."""
    with contextlib.suppress(TaskResultDoesNotExist, TaskResultMismatch):
        if (job := survey.get_result(job_id)).args == [corpus.pk, document_ids]:
            return job
    # Each tick on the page asks anew, and only the last answer is wanted.
    waiting = DBTaskResult.objects.ready().filter(task_path=survey.module_path)
    waiting.filter(args_kwargs__args__0=corpus.pk).delete()
    return survey.enqueue(corpus.pk, document_ids)
