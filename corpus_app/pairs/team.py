"""Whom a pair waits for: each `Who` of the state table, as a filter on pairs."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import assert_never

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Action, Corpus, Membership, PairQuerySet, Revision, Role, SentencePair
from corpus_app.pairs.states import STATES, Task, Who

_ALL, _NONE = Q(), Q(pk__in=[])
# Gives the filter for the pairs that are a given person's work.
Authorship = Callable[[int], Q]


def workers(corpus: Corpus | int) -> QuerySet[Membership]:
    """The members who may annotate. Site admins may too, without being listed."""
    return Membership.objects.filter(corpus=corpus, role__gte=Role.ANNOTATOR, user__is_active=True)


def annotated_by(user_id: int) -> Q:
    return Q(annotator=user_id)


def has_opinion_by(user_id: int) -> Q:
    given = Revision.objects.filter(pair=OuterRef("pk"), action=Action.OPINION, author=user_id)
    return Q(Exists(given))


class Teammate:
    """One person in a corpus's team. The team is read once, and only if a rule needs it."""

    def __init__(self, corpus: Corpus, user: User) -> None:
        self.corpus, self.user = corpus, user

    @property
    def is_reviewer(self) -> bool:
        return self.user.is_superuser or self.user.pk in self._reviewers

    def waiting(self, task: Task) -> PairQuerySet:
        """The pairs that wait for the person in one queue, whatever the assignments."""
        found = _NONE
        for state, place in STATES.items():
            if place.task == task and place.who:
                found |= Q(state=state) & self.pairs_as(place.who)
        return SentencePair.objects.of(self.corpus).filter(found)

    def pairs_as(self, who: Who) -> Q:
        own = annotated_by(self.user.pk)
        match who:
            case Who.ANYONE:
                return _ALL
            case Who.REVIEWER:
                return _ALL if self.is_reviewer else _NONE
            case Who.SECOND_ANNOTATOR:
                return ~own if self.corpus.second_opinion_percent else own | self._orphaned()
            case Who.ITS_ANNOTATOR:
                return own | self._orphaned() if self.is_reviewer else own
            case Who.APPROVER | Who.SETTLER if not self.corpus.requires_approval:
                return self.pairs_as(Who.REVIEWER)
            case Who.APPROVER:
                return self.judges(annotated_by)
            case Who.SETTLER:
                return self.judges(has_opinion_by) | self.is_last_resort()
            case _:
                assert_never(who)

    def judges(self, is_by: Authorship) -> Q:
        """Never one's own work. An annotator judges only what no reviewer is free to judge."""
        if self.is_reviewer:
            return ~is_by(self.user.pk)
        if self.user.pk not in self._roles:
            return _NONE
        if self._reviewers:
            return ~is_by(self.user.pk) & _by_all(self._reviewers, is_by)
        by_a_site_admin = _NONE
        for admin in User.objects.filter(is_superuser=True).values_list("pk", flat=True):
            by_a_site_admin |= is_by(admin)
        return ~is_by(self.user.pk) & by_a_site_admin

    def is_last_resort(self) -> Q:
        """Disputes in which this reviewer and every other member gave an opinion."""
        return _by_all({*self._roles, self.user.pk}, has_opinion_by) if self.is_reviewer else _NONE

    def _orphaned(self) -> Q:
        """Pairs whose annotator can no longer work on them."""
        is_worker = Q(memberships__corpus=self.corpus, memberships__role__gte=Role.ANNOTATOR)
        present = User.objects.filter(is_worker | Q(is_superuser=True), is_active=True)
        return ~Q(annotator__in=present)

    @cached_property
    def _roles(self) -> dict[int, int]:
        return dict(_roles_in(corpus=self.corpus.pk))

    @cached_property
    def _reviewers(self) -> list[int]:
        return [user for user, role in self._roles.items() if role >= Role.REVIEWER]


@compiled_rows
def _roles_in(*, corpus: int) -> QuerySet[Membership, tuple[int, int]]:
    return workers(corpus).values_list("user", "role")


def _by_all(people: Collection[int], is_by: Authorship) -> Q:
    # No pair is the work of more than two.
    return Q(*map(is_by, people)) if len(people) <= 2 else _NONE
