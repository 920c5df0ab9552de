"""Who has done how much, and when."""

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from corpus_app.models import Action, Corpus, Revision

_DAYS_SHOWN = 30
_OWN_WORK = Q(action__in=[Action.CONFIRM, Action.OPINION])


class Person(NamedTuple):
    name: str
    confirmed: int
    reviews: int
    proposals: int
    changed: int


class Day(NamedTuple):
    day: date
    confirmed: int


def by_person(corpus: Corpus) -> list[Person]:
    rows = Revision.objects.filter(corpus=corpus, author__isnull=False).values_list(
        "author__username"
    )
    counted = rows.annotate(
        confirmed=Count("pair", filter=_OWN_WORK, distinct=True),
        reviews=Count("pk", filter=Q(action__in=[Action.APPROVE, Action.RETURN, Action.SETTLE])),
        proposals=Count("kept_proposal"),
        changed=Count("pk", filter=Q(kept_proposal=False)),
    )
    return [Person(*row) for row in counted.order_by("-confirmed", "author__username")]


def by_day(corpus: Corpus) -> list[Day]:
    """Oldest first, with the days on which nothing was done."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(_DAYS_SHOWN - 1, -2, -1)]
    midnights = [timezone.make_aware(datetime.combine(day, time())) for day in days]
    revisions = Revision.objects.filter(_OWN_WORK, corpus=corpus)
    # A count for each day reads only the index. Grouping by local date would read every row.
    return [
        Day(start.date(), revisions.filter(created_at__gte=start, created_at__lt=end).count())
        for start, end in pairwise(midnights)
    ]
