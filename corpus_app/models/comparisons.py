from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models

from corpus_app.models.corpora import Corpus
from corpus_app.models.pairs import SentencePair
from corpus_app.text.agreement import Agreement, DecisionCounts


class Tallies(models.Model):
    """An `Agreement` as columns, so that the database can add many of them up."""

    spacing_first = models.PositiveIntegerField()
    spacing_second = models.PositiveIntegerField()
    spacing_both = models.PositiveIntegerField()
    spacing_decisions = models.PositiveIntegerField()
    links_first = models.PositiveIntegerField()
    links_second = models.PositiveIntegerField()
    links_both = models.PositiveIntegerField()
    links_decisions = models.PositiveIntegerField()

    class Meta:
        abstract = True


_COLUMNS = [f"{kind}_{count}" for kind in Agreement._fields for count in DecisionCounts._fields]
TALLY_SUMS = {f"sum_{column}": models.Sum(column) for column in _COLUMNS}


def as_columns(agreement: Agreement) -> dict[str, int]:
    return dict(zip(_COLUMNS, [*agreement.spacing, *agreement.links], strict=True))


def from_sums(row: Mapping[str, Any]) -> Agreement:
    counts = [row[name] for name in TALLY_SUMS]
    return Agreement(DecisionCounts(*counts[:4]), DecisionCounts(*counts[4:]))


class Comparison(Tallies):
    """Two blind opinions of a pair, as they were when the second came in."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    pair = models.OneToOneField(SentencePair, models.CASCADE, related_name="+")
    # In the order of their ids, so that the same two people always make the same row.
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Comparison of {self.pair_id}"
