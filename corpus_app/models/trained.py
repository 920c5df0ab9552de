from django.db import models

from corpus_app.models.corpora import Corpus


class TrainedModel(models.Model):
    """A file of arrays learned from a corpus. The newest of each kind is the one in use."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="trained_models")
    kind = models.CharField(max_length=50)
    data_hash = models.CharField(max_length=64)
    file = models.FileField(upload_to="models")
    # What pages say about the model without loading it, such as how many pairs it saw.
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Retraction(models.Model):
    """A reviewed pair was corrected or lost its review, and the translators may still know it.

    While a corpus has one, visitors get no translation. The next training deletes it.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="retractions")

    def __str__(self) -> str:
        return f"Retraction {self.pk}"
