"""The kinds of work that a pair can wait for, and whom it waits for."""

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Membership, PairQuerySet, Role, SentencePair, State
from corpus_app.pairs import review


class Task(models.TextChoices):
    ALIGN = "align", _("To align")
    RETURNED = "returned", _("Returned to you")
    REVIEW = "review", _("Waiting for your approval")
    SETTLE = "settle", _("Disagreements to settle")
    FLAGGED = "flagged", _("Flagged")
    TRANSLATE = "translate", _("To translate")


INBOX_TASKS = Task.RETURNED, Task.REVIEW, Task.SETTLE, Task.FLAGGED


def waiting_for(corpus: Corpus, user: User, task: Task) -> PairQuerySet:
    """The pairs on which this person may do the task. `corpus` comes with their role."""
    pairs = SentencePair.objects.of(corpus)
    match task:
        case Task.ALIGN:
            return pairs.filter(
                Q(state=State.UNREVIEWED) | Q(state=State.HALF_DONE) & ~Q(annotator=user)
            )
        case Task.TRANSLATE:
            return pairs.filter(state=State.UNTRANSLATED)
        case Task.RETURNED:
            # A pair whose annotator has left falls to the reviewers.
            members = Membership.objects.filter(corpus=corpus, role__gte=Role.ANNOTATOR)
            orphaned = ~Q(annotator__in=members.values("user")) & Q(annotator__is_superuser=False)
            return pairs.filter(
                Q(annotator=user) | (orphaned if corpus.can_review else Q()), state=State.RETURNED
            )
        case Task.FLAGGED:
            return pairs.filter(state=State.FLAGGED) if corpus.can_review else pairs.none()
        case Task.REVIEW:
            return review.to_approve(corpus, user)
        case _:
            # One that was flagged meanwhile is listed once, with the flags.
            return review.to_settle(corpus, user).filter(state=State.DISPUTED)
