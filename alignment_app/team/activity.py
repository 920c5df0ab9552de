"""Who has done how much, and when."""

from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count
from django.utils import timezone

from corpus_app.models import Action, Corpus, Role

_DAYS_SHOWN = 30
_CONFIRMATIONS = Action.CONFIRM.value, Action.OPINION.value
# Not settling, which also happens by itself when a second opinion agrees.
_REVIEWS = Action.APPROVE.value, Action.RETURN.value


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
    # Grouped by the columns of an index, so that no revision has to be read.
    rows = corpus.revisions.filter(author__isnull=False).values_list(
        "author", "action", "kept_proposal"
    )
    counts: defaultdict[int, Counter[object]] = defaultdict(Counter)
    for author, action, kept_proposal, count in rows.annotate(count=Count("*")):
        counts[author or 0].update({action: count, kept_proposal: count})
    # A teacher also needs to see who has not begun.
    annotators = corpus.memberships.filter(role=Role.ANNOTATOR).values_list("user", flat=True)
    people = [
        Person(
            user.username,
            confirmed=sum(counts[user.pk][action] for action in _CONFIRMATIONS),
            reviews=sum(counts[user.pk][action] for action in _REVIEWS),
            proposals=counts[user.pk][True] + counts[user.pk][False],
            changed=counts[user.pk][False],
        )
        for user in User.objects.filter(pk__in=[*counts, *annotators])
    ]
    return sorted(people, key=lambda person: (-person.confirmed, person.name))


def by_day(corpus: Corpus) -> list[Day]:
    """Oldest first, with the days on which nothing was done."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(_DAYS_SHOWN - 1, -2, -1)]
    midnights = [timezone.make_aware(datetime.combine(day, time())) for day in days]
    revisions = corpus.revisions.filter(action__in=_CONFIRMATIONS)
    # A count for each day reads only the index. Grouping by local date would read every row.
    return [
        Day(start.date(), revisions.filter(created_at__gte=start, created_at__lt=end).count())
        for start, end in pairwise(midnights)
    ]
