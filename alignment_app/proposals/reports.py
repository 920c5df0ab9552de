"""How good the proposals are, and which reviewed pairs deserve a second look."""

import math
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from alignment_app.models import PossibleMistake
from corpus_app.models import Action, Corpus, Document, Revision, State

_MOST_STRETCHES = 30
_FEWEST_PAIRS = 10


class Stretch(NamedTuple):
    """A run of proposals that people dealt with one after another."""

    start: datetime
    pairs: int
    kept: int

    @property
    def percent(self) -> int:
        return round(100 * self.kept / self.pairs)


def acceptance(corpus: Corpus) -> list[Stretch]:
    """Oldest first. Runs of work, not days, so that the first afternoon already shows a trend."""
    kept, changed = (corpus.revisions.filter(kept_proposal__in=[value]) for value in (True, False))
    total = kept.count() + changed.count()
    if not total:
        return []
    ids = corpus.revisions.order_by("pk").values_list("pk", flat=True)
    first, last = ids.first() or 0, ids.last() or 0
    width = (last - first) // min(_MOST_STRETCHES, math.ceil(total / _FEWEST_PAIRS)) + 1
    stretches = []
    # Counts over ranges of an index take a fraction of the time that grouping the rows does.
    for start in range(first, last + 1, width):
        run = Q(pk__gte=start, pk__lt=start + width)
        times_kept = kept.filter(run).count()
        if pairs := times_kept + changed.filter(run).count():
            began = corpus.revisions.filter(run).earliest("pk").created_at
            stretches.append(Stretch(began, pairs, times_kept))
    return stretches


def possible_mistakes(corpus: Corpus) -> list[PossibleMistake]:
    """Worst first, without the pairs that someone has looked at again and confirmed."""
    revisions = Revision.objects.filter(pair=OuterRef("pair"))
    was_reviewed_twice = Exists(
        revisions.filter(state=State.REVIEWED, version__lt=OuterRef("version"))
    ) & Exists(
        revisions.filter(action__in=[Action.CONFIRM, Action.APPROVE], version=OuterRef("version"))
    )
    mistakes = PossibleMistake.objects.filter(corpus=corpus, version=F("pair__version"))
    mistakes = mistakes.exclude(pair__document__in=Document.objects.hidden())
    return list(mistakes.exclude(was_reviewed_twice).select_related("pair").order_by("-score"))
