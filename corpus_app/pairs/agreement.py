"""Agreement between each two people, over the pairs on which both gave a blind opinion."""

from typing import NamedTuple

from django.db.models import Count

from corpus_app.models import Comparison, Corpus
from corpus_app.models.comparisons import TALLY_SUMS, from_sums
from corpus_app.text.agreement import Agreement


class Twosome(NamedTuple):
    names: tuple[str, str]
    pairs: int
    agreement: Agreement


def by_twosome(corpus: Corpus) -> list[Twosome]:
    names = "first__username", "second__username"
    rows = (
        Comparison.objects.filter(corpus=corpus)
        .values(*names)
        .annotate(pairs=Count("*"), **TALLY_SUMS)
    )
    return [
        Twosome((row[names[0]], row[names[1]]), row["pairs"], from_sums(row))
        for row in rows.order_by(*names)
    ]


def summary(corpus: Corpus) -> list[dict[str, float]]:
    """The same without names, for a release."""
    return [
        {
            "pairs": pairs,
            "spacing_f1": spacing.f1,
            "spacing_kappa": spacing.kappa,
            "link_f1": links.f1,
            "link_kappa": links.kappa,
        }
        for _, pairs, (spacing, links) in sorted(
            by_twosome(corpus), key=lambda row: row[1:], reverse=True
        )
    ]
