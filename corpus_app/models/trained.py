from typing import Any

from django.db import models

from corpus_app.models.corpora import Corpus
from corpus_app.text.errors import InputError


class OutdatedError(InputError):
    """Stops a training whose models would never be used."""

    def __init__(self) -> None:
        super().__init__("A document was deleted during training. Try again.")


class TrainedModelManager(models.Manager["TrainedModel"]):
    def get_queryset(self) -> models.QuerySet["TrainedModel"]:
        """Without any model that may have learned from a document that is now deleted."""
        return super().get_queryset().filter(deletion_count=models.F("corpus__deletion_count"))


class TrainedModel(models.Model):
    """A file of arrays learned from a corpus. The newest of each kind is the one in use."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="trained_models")
    kind = models.CharField(max_length=50)
    data_hash = models.CharField(max_length=64)
    file = models.FileField(upload_to="models")
    # What pages say about the model without loading it, such as how many pairs it saw.
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    # The corpus's count before the training read its text. So a model that was still being
    # trained when a document was deleted is never used.
    deletion_count = models.PositiveIntegerField(db_default=0, default=0)

    objects = TrainedModelManager()
    with_outdated = models.Manager()  # noqa: DJ012 (the first manager is the default)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.deletion_count = self.corpus.deletion_count
        super().save(*args, **kwargs)


class Retraction(models.Model):
    """A reviewed pair was corrected or lost its review, and the translators may still know it.

    While a corpus has one, visitors get no translation. The next training deletes it.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="retractions")

    def __str__(self) -> str:
        return f"Retraction {self.pk}"
