from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus
from corpus_app.models.pairs import SentencePair
from corpus_app.text.corrections import Kind

KINDS = {
    Kind.REPLACE.value: _("Replace it with other text"),
    Kind.ISOLATE.value: _("Make it a phrase of its own"),
    Kind.SPLIT.value: _("Split it"),
    Kind.MERGE.value: _("Merge the phrases that it runs across"),
    Kind.MERGE_BEFORE.value: _("Merge its phrase with the one before"),
    Kind.MERGE_AFTER.value: _("Merge its phrase with the one after"),
    Kind.LINK.value: _("Link its phrase to a phrase of the other language"),
}


class Outcome(models.TextChoices):
    CORRECTED = "corrected", _("Corrected")
    STALE = "stale", _("Left out: it changed after the preview")
    BLIND = "blind", _("Left out: it goes to two annotators")
    UNTRANSLATED = "untranslated", _("Left out: it has no translation yet")
    UNFIT = "unfit", _("Left out: it would be empty or too long")
    UNDONE = "undone", _("Undone")
    KEPT = "kept", _("Not undone: it has changed since")


class BulkCorrection(models.Model):
    """One correction that a reviewer made in many pairs, kept so that it can be undone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="corrections")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    query = models.TextField()
    side = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=12, choices=KINDS)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.query}"

    def get_absolute_url(self) -> str:
        return reverse("correction", args=[self.corpus.slug, self.pk])


class CorrectedPair(models.Model):
    correction = models.ForeignKey(BulkCorrection, models.CASCADE, related_name="pairs")
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=12, choices=Outcome)
    # The pair's version and annotator before the correction. No revision holds the annotator.
    version = models.PositiveIntegerField()
    annotator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )

    def __str__(self) -> str:
        return f"{self.pair_id} {self.outcome}"
