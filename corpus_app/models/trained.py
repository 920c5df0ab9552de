from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.db import models

from corpus_app.db.files import delete_when_possible, is_being_deleted
from corpus_app.models.corpora import Corpus
from corpus_app.text.errors import InputError


class OutdatedError(InputError):
    """Stops a training whose models would never be used."""

    def __init__(self) -> None:
        super().__init__("A document was deleted during training. Try again.")


def check_nothing_was_deleted(corpus: Corpus) -> None:
    """Since `corpus` was read from the database."""
    if not Corpus.objects.filter(pk=corpus.pk, deletion_count=corpus.deletion_count).exists():
        raise OutdatedError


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

    def save_with_file(self, suffix: str, content: "File[bytes]") -> None:
        """The row is saved after the file, so nobody is pointed at half a model."""
        name = f"{_file_prefix(self.corpus)}{self.kind}-{uuid4().hex}{suffix}"
        self.file.save(name, content, save=False)
        try:
            # Commands train without the lock, so an erasure may have come and gone meanwhile.
            check_nothing_was_deleted(self.corpus)
        except OutdatedError:
            self.file.delete(save=False)
            raise
        self.save()


def delete_outdated_files(corpus: Corpus) -> None:
    """By their names, since a training that was stopped may leave files that have no row."""
    for path in Path(settings.MEDIA_ROOT).glob(f"models/*corpus-{corpus.pk}-*"):
        if _file_prefix(corpus) not in path.name and not is_being_deleted(path):
            delete_when_possible(path)


def _file_prefix(corpus: Corpus) -> str:
    return f"corpus-{corpus.pk}-{corpus.deletion_count}-"


class Retraction(models.Model):
    """A reviewed pair was corrected or lost its review, and the translators may still know it.

    While a corpus has one, visitors get no translation. The next training deletes it.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="retractions")

    def __str__(self) -> str:
        return f"Retraction {self.pk}"
