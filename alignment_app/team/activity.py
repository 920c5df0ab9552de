"""Who has done how much, and when."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from corpus_app.models import Action, Corpus, Document, Revision, Role

_DAYS_SHOWN = 30
_CONFIRMATIONS = Action.CONFIRM, Action.OPINION
_REVIEWS = Action.APPROVE, Action.RETURN


class Person(NamedTuple):
    """The first three figures count pairs, however often the person came back to one."""

    name: str
    confirmed: int
    reviews: int
    settled: int
    proposals: int
    changed: int


class Day(NamedTuple):
    day: date
    confirmed: int


def by_person(corpus: Corpus) -> list[Person]:
    revisions = _revisions(corpus)
    confirmed = _by_author(_first_times(revisions, *_CONFIRMATIONS))
    reviews = _by_author(_first_times(revisions, *_REVIEWS))
    settled = _by_author(_first_times(revisions, Action.SETTLE).exclude(_is_agreement()))
    kept, changed = (_by_author(revisions.filter(kept_proposal__in=[x])) for x in (True, False))
    # A teacher also needs to see who has not begun.
    annotators = corpus.memberships.filter(role=Role.ANNOTATOR).values_list("user", flat=True)
    ids = {*confirmed, *reviews, *settled, *kept, *changed, *annotators}
    people = [
        Person(name, confirmed[pk], reviews[pk], settled[pk], kept[pk] + changed[pk], changed[pk])
        for pk, name in User.objects.filter(pk__in=ids).values_list("pk", "username")
    ]
    return sorted(people, key=lambda person: (-person.confirmed, person.name))


def by_day(corpus: Corpus) -> list[Day]:
    """Oldest first, with the days on which nothing was done."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(_DAYS_SHOWN - 1, -2, -1)]
    midnights = [timezone.make_aware(datetime.combine(day, time())) for day in days]
    revisions = _first_times(_revisions(corpus), *_CONFIRMATIONS)
    # A count for each day reads little but the index. Grouping by local date would read every row.
    return [
        Day(start.date(), revisions.filter(created_at__gte=start, created_at__lt=end).count())
        for start, end in pairwise(midnights)
    ]


def _revisions(corpus: Corpus) -> QuerySet[Revision]:
    """Without those of a deleted document that waits to be erased."""
    # A list, so that the join is left out when there is no such document.
    hidden = list(Document.objects.hidden().filter(corpus=corpus).values_list("pk", flat=True))
    revisions = corpus.revisions.all()
    return revisions.exclude(pair__document__in=hidden) if hidden else revisions


def _first_times(revisions: QuerySet[Revision], *actions: Action) -> QuerySet[Revision]:
    """For each person and pair, the first revision with one of the actions."""
    earlier = _own_revisions().filter(action__in=actions, version__lt=OuterRef("version"))
    # Most are a pair's first change, which the index tells.
    return revisions.filter(Q(version=1) | ~Exists(earlier), action__in=actions)


def _is_agreement() -> Q:
    """Revisions with no digest are from when an opinion that agreed was followed by a settling."""
    opinion = _own_revisions().filter(action=Action.OPINION, version=OuterRef("version") - 1)
    return Q(Exists(opinion), request_digest=None)


def _own_revisions() -> QuerySet[Revision]:
    return Revision.objects.filter(pair=OuterRef("pair"), author=OuterRef("author"))


def _by_author(revisions: QuerySet[Revision]) -> Counter[int]:
    rows = revisions.values_list("author").annotate(Count("pk"))
    return Counter({author: count for author, count in rows if author})
