from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus
from corpus_app.models.pairs import SentencePair
from corpus_app.text.corrections import Kind, Obstacle

KINDS = {
    Kind.REPLACE.value: _("Replace it with other text"),
    Kind.ISOLATE.value: _("Make it a phrase of its own"),
    Kind.SPLIT.value: _("Split it"),
    Kind.MERGE.value: _("Merge the phrases that it runs across"),
    Kind.MERGE_BEFORE.value: _("Merge its phrase with the one before"),
    Kind.MERGE_AFTER.value: _("Merge its phrase with the one after"),
    Kind.LINK.value: _("Link its phrase to a phrase of the other language"),
}


class CorrectionOutcome(models.TextChoices):
    CORRECTED = "corrected", _("Corrected")
    STALE = "stale", _("Left out: it changed after the preview")
    BLIND = "blind", _("Left out: it goes to two annotators")
    UNTRANSLATED = "untranslated", _("Left out: it has no translation yet")
    UNFIT = "unfit", _("Left out: it would be empty or too long")
    READING = Obstacle.READING.value, _("Left out: the text is only in its reading")
    SPELLING = Obstacle.SPELLING.value, _("Left out: it is spelled differently")
    COUNTERPART = Obstacle.COUNTERPART.value, _("Left out: no one phrase holds the text to link to")
    NEIGHBOUR = Obstacle.NEIGHBOUR.value, _("Left out: there is no phrase to merge with")
    INSIDE_UNIT = Obstacle.INSIDE_UNIT.value, _("Left out: it would cut a number or a syllable")
    UNDONE = "undone", _("Undone")
    KEPT = "kept", _("Not undone: it has changed since")


class CorrectionStage(models.TextChoices):
    CORRECTING = "correcting", _("Correcting…")
    UNDOING = "undoing", _("Undoing…")
    DONE = "done", _("Finished")
    FAILED = "failed", _("Stopped by an error")


class BulkCorrection(models.Model):
    """One correction that a reviewer made in many pairs, kept so that it can be undone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="corrections")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    query = models.TextField()
    side = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=12, choices=KINDS)
    text = models.TextField(blank=True)
    # Each preview has its own, so that a form sent twice makes one correction.
    request_id = models.UUIDField(null=True)
    stage = models.CharField(max_length=12, choices=CorrectionStage, default=CorrectionStage.DONE)
    # What is left to do, while it is being made or undone.
    plan = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["corpus", "request_id"], name="one_correction_a_request"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.query}"

    def get_absolute_url(self) -> str:
        return reverse("correction", args=[self.corpus.slug, self.pk])


class CorrectedPair(models.Model):
    correction = models.ForeignKey(BulkCorrection, models.CASCADE, related_name="pairs")
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=12, choices=CorrectionOutcome)
    # The pair's version and annotator before the correction. No revision holds the annotator.
    version = models.PositiveIntegerField()
    annotator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["correction", "pair"], name="pair_corrected_once")
        ]

    def __str__(self) -> str:
        return f"{self.pair_id} {self.outcome}"
