"""Agreement between each two people, over the pairs on which both gave a blind opinion."""

from typing import NamedTuple

from django.db.models import Count

from corpus_app.models import Comparison, Corpus, Document, SentencePair
from corpus_app.models.comparisons import TALLY_SUMS, as_columns, from_sums
from corpus_app.pairs.blindness import opinions
from corpus_app.text.agreement import Agreement, compare


class Twosome(NamedTuple):
    names: tuple[str, str]
    pairs: int
    agreement: Agreement


def record_comparison(pair: SentencePair) -> None:
    """Of its two opinions as first given. Later changes of mind do not count."""
    first, second = sorted(opinions(pair).values(), key=lambda revision: revision.author_id or 0)
    if agreement := compare(first.work, second.work):
        people = {"corpus": pair.corpus, "first": first.author, "second": second.author}
        Comparison.objects.get_or_create(pair=pair, defaults={**people, **as_columns(agreement)})


def by_twosome(corpus: Corpus) -> list[Twosome]:
    names = "first__username", "second__username"
    rows = (
        Comparison.objects.filter(corpus=corpus)
        .exclude(pair__document__in=Document.objects.hidden())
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
