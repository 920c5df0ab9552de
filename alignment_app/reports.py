"""How good the proposals are, and which reviewed pairs deserve a second look."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, F, Max, Min, OuterRef, Q

from alignment_app.models import PossibleMistake
from corpus_app.models import Action, Corpus, Revision, State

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
    revisions = Revision.objects.filter(corpus=corpus, kept_proposal__isnull=False)
    span = revisions.aggregate(first=Min("pk"), last=Max("pk"), pairs=Count("*"))
    if not span["pairs"]:
        return []
    stretches = min(_MOST_STRETCHES, -(-span["pairs"] // _FEWEST_PAIRS))
    width = (span["last"] - span["first"]) // stretches + 1
    runs = revisions.values(run=(F("pk") - span["first"]) / width).annotate(
        start=Min("created_at"), pairs=Count("*"), kept=Count("pk", filter=Q(kept_proposal=True))
    )
    return [Stretch(run["start"], run["pairs"], run["kept"]) for run in runs.order_by("run")]


def possible_mistakes(corpus: Corpus) -> list[PossibleMistake]:
    """Worst first, without the pairs that someone has looked at again and confirmed."""
    revisions = Revision.objects.filter(pair=OuterRef("pair"))
    was_reviewed_twice = Exists(
        revisions.filter(state=State.REVIEWED, version__lt=OuterRef("version"))
    ) & Exists(
        revisions.filter(action__in=[Action.CONFIRM, Action.APPROVE], version=OuterRef("version"))
    )
    mistakes = PossibleMistake.objects.filter(corpus=corpus, version=F("pair__version"))
    return list(mistakes.exclude(was_reviewed_twice).select_related("pair").order_by("-score"))
