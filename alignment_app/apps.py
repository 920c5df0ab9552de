"""What this app offers `corpus_app`. Methods import late, so that commands start quickly."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.apps import AppConfig
from django.urls import reverse
from django.utils.translation import gettext

from corpus_app import registry

if TYPE_CHECKING:
    from corpus_app.models import Corpus, Document, SentencePair
    from corpus_app.text.pairs import Link, Pair


class AlignmentConfig(AppConfig):
    name = "alignment_app"

    def ready(self) -> None:
        registry.trainers.append(self)
        registry.proposers.append(self)
        registry.pair_pages.append(self)
        registry.work_keepers.append(self)

    def retrain(self, corpus: Corpus) -> None:
        from alignment_app.proposals.training import retrain

        retrain(corpus)

    def forget(self, document: Document) -> None:
        """Its rows go with the document's pairs."""

    def work_on(self, document: Document) -> dict[str, int]:
        from alignment_app.models import Attempt

        attempts = Attempt.objects.filter(exercise__pair__document=document)
        return {gettext("Practice answers, with their scores"): attempts.count()}

    def proposed_links(self, corpus: Corpus, pairs: Sequence[Pair]) -> list[list[Link]]:
        from alignment_app.proposals.links import proposed_links

        return proposed_links(corpus, pairs)

    def url_of(self, pair: SentencePair) -> str:
        return reverse("pair", args=[pair.corpus.slug, pair.pk])
