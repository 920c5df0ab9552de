"""What waits for a person: the state table's queues, narrowed by assignments."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from alignment_app.models import Assignment
from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.pairs.states import STATES, Task
from corpus_app.pairs.team import Teammate, annotated_by, workers

INBOX_TASKS = Task.RETURNED, Task.REVIEW, Task.SETTLE, Task.OPINION, Task.FLAGGED
_INBOX_TASK_OF: dict[str, Task] = {
    State.HALF_DONE: Task.OPINION,
    **{state: place.task for state, place in STATES.items() if place.task in INBOX_TASKS},
}
# Assignments share out these. The inbox holds what waits for a person in any document.
ASSIGNED_TASKS = Task.ALIGN, Task.TRANSLATE


def waiting_for(corpus: Corpus, user: User, task: Task) -> PairQuerySet:
    """The pairs that the person's queue for the task holds, claimed or not."""
    return _waiting(Teammate(corpus, user), task)


def inbox_of(corpus: Corpus, user: User) -> dict[Task, PairQuerySet]:
    teammate = Teammate(corpus, user)
    # Every page shows the inbox's size, and asking this is quicker than building a task's query.
    pairs = SentencePair.objects.filter(corpus=corpus, state__in=_INBOX_TASK_OF).order_by()
    present = {_INBOX_TASK_OF[state] for state in pairs.values_list("state", flat=True).distinct()}
    return {t: _waiting(teammate, t) if t in present else pairs.none() for t in INBOX_TASKS}


def assignments_in(corpus: Corpus) -> QuerySet[Assignment]:
    """Someone who has left the corpus holds no document."""
    people = workers(corpus).values("user")
    return Assignment.objects.filter(document__corpus=corpus, user__in=people)


def _waiting(teammate: Teammate, task: Task) -> PairQuerySet:
    if task == Task.OPINION:
        assignments = assignments_in(teammate.corpus)
        # Its document is assigned to nobody but the person who gave the first opinion.
        others = assignments.filter(document=OuterRef("document")).exclude(
            user=OuterRef("annotator")
        )
        return teammate.waiting(Task.ALIGN).filter(
            teammate.judges(annotated_by),
            ~Exists(others),
            state=State.HALF_DONE,
            document__in=assignments.values("document"),
        )
    # Asked first, since building the subqueries below is a tenth of the time of a confirmation.
    any_assignments = Assignment.objects.filter(document__corpus=teammate.corpus)
    if task not in ASSIGNED_TASKS or not any_assignments.exists():
        return teammate.waiting(task)
    assignments = assignments_in(teammate.corpus)
    own = Assignment.objects.filter(user=teammate.user).values("document")
    others_documents = assignments.exclude(document__in=own).values("document")
    # A first opinion that no longer needs a second goes back to its author in any document.
    own_opinion = Q(state=State.HALF_DONE, annotator=teammate.user)
    return teammate.waiting(task).filter(~Q(document__in=others_documents) | own_opinion)
