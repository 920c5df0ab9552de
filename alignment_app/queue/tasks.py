"""What waits for a person: the state table's queues, narrowed by assignments."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from alignment_app.models import Assignment
from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.pairs.states import STATES, Task, Who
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


def with_assignments(claimed: PairQuerySet) -> PairQuerySet:
    """Adds what `waits_for_holder` needs."""
    assigned = Assignment.objects.filter(document=OuterRef("document"))
    is_own = Exists(assigned.filter(user=OuterRef("claimed_by")))
    return claimed.annotate(is_assigned_to_others=Exists(assigned) & ~is_own)


def waits_for_holder(claimed: Any, task: Task) -> bool:
    """Whether it is plain to see, without asking the team. If not, `waiting_for` tells."""
    place = STATES[claimed.state]
    return (place.task, place.who) == (task, Who.ANYONE) and not claimed.is_assigned_to_others


def inbox_of(corpus: Corpus, user: User) -> dict[Task, PairQuerySet]:
    teammate = Teammate(corpus, user)
    # Every page shows the inbox's size, and asking this is quicker than building a task's query.
    present = {_INBOX_TASK_OF[state] for (state,) in _inbox_states(corpus=corpus.pk)}
    nothing = SentencePair.objects.none()
    return {t: _waiting(teammate, t) if t in present else nothing for t in INBOX_TASKS}


@compiled_rows
def _inbox_states(*, corpus: int) -> QuerySet[SentencePair, tuple[str]]:
    pairs = SentencePair.objects.filter(corpus=corpus, state__in=_INBOX_TASK_OF)
    return pairs.values_list("state").distinct()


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
    # Asked first, since the subqueries below are slow to build.
    any_assignments = Assignment.objects.filter(document__corpus=teammate.corpus)
    if task not in ASSIGNED_TASKS or not any_assignments.exists():
        return teammate.waiting(task)
    assignments = assignments_in(teammate.corpus)
    own = Assignment.objects.filter(user=teammate.user).values("document")
    others_documents = assignments.exclude(document__in=own).values("document")
    # A first opinion that no longer needs a second goes back to its author in any document.
    own_opinion = Q(state=State.HALF_DONE, annotator=teammate.user)
    return teammate.waiting(task).filter(~Q(document__in=others_documents) | own_opinion)
