from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus


class ImportState(models.TextChoices):
    CHECKING = "checking", _("Being checked")
    CHECKED = "checked", _("Not imported yet")
    STORING = "storing", _("Being imported")
    DONE = "done", _("Imported")
    FAILED = "failed", _("Failed")


BUSY = ImportState.CHECKING, ImportState.STORING


class ImportJob(models.Model):
    """Uploaded files on their way into a corpus. Only `corpus_app.imports.tasks` alters it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="import_jobs")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # [name, path in storage] of each file. The files go when the job ends.
    files = models.JSONField()
    options = models.JSONField()
    # The language that its messages are worded in.
    language = models.CharField(max_length=15)
    # Whether someone looks it over first, and so can mend a problem by changing the options.
    is_previewed = models.BooleanField()

    state = models.CharField(max_length=8, choices=ImportState)
    # NULL while it waits for the worker.
    started_at = models.DateTimeField(null=True)
    stored_pairs = models.PositiveIntegerField(default=0)
    total_pairs = models.PositiveIntegerField(default=0)
    # Its problems, notes and report, and the preview while there is one.
    outcome = models.JSONField(default=dict)

    def __str__(self) -> str:
        return " + ".join(name for name, _path in self.files)

    def get_absolute_url(self) -> str:
        return reverse("import_job", args=[self.corpus.slug, self.pk])

    @property
    def is_busy(self) -> bool:
        return self.state in BUSY
