from typing import Self

from django.db import models

from corpus_app.models.corpora import Corpus
from corpus_app.models.documents import Document
from corpus_app.models.fields import LinksField, PhrasesField


class ReferencePairQuerySet(models.QuerySet["ReferencePair"]):
    def of(self, corpus: Corpus) -> Self:
        """In import order, without those of a document that is being filled or erased."""
        return self.filter(document__in=corpus.documents.reference()).order_by("document", "pk")


class ReferencePair(models.Model):
    """A pair that only teaches the models, and never changes.

    It has a table of its own, so that whatever reads sentence pairs can neither show it nor be
    slowed by it. Its fields mean what those of `SentencePair` do.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="reference_pairs")
    source = PhrasesField()
    target = PhrasesField()
    links = LinksField(null=True)
    source_spacing = models.CharField(max_length=9)
    target_spacing = models.CharField(max_length=9)
    reading = models.TextField(blank=True)

    objects = ReferencePairQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Reference pair {self.pk}"
