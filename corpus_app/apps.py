"""The app registers its own trainer first, since the aligner and the translator use its models."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from corpus_app import registry

if TYPE_CHECKING:
    from corpus_app.models import Corpus, Document


class CorpusConfig(AppConfig):
    name = "corpus_app"
    verbose_name = _("Corpora")

    def ready(self) -> None:
        registry.trainers.append(self)

    def retrain(self, corpus: Corpus) -> None:
        from corpus_app.syntax import training as syntax
        from corpus_app.training import vectors
        from corpus_app.words import training as words

        words.retrain(corpus)
        vectors.retrain(corpus)
        syntax.retrain(corpus)

    def forget(self, document: Document) -> None:
        """It has only trained models, which all go when a document is deleted."""
