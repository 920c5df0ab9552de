from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus


class ReleaseState(models.TextChoices):
    BUILDING = "building", _("Being made")
    FROZEN = "frozen", _("Frozen")
    FAILED = "failed", _("Failed")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class ReleaseManager(models.Manager["Release"]):
    def get_queryset(self) -> models.QuerySet["Release"]:
        """Without the two large columns, which only the next release reads."""
        return super().get_queryset().defer("pair_digests", "sentence_splits")


class Release(models.Model):
    """A zip that never changes. Withdrawn, it keeps its name and checksum for citations."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="releases", db_index=False)
    name = models.CharField(
        _("version"),
        max_length=50,
        help_text=_("Such as 1.0 or 2027-spring. It goes into the address that people cite."),
        validators=[
            RegexValidator(r"^\w[\w.-]*\Z", _("Use letters, digits, dots and hyphens only."))
        ],
    )
    # As it was when the release was made, since people cite it.
    corpus_name = models.CharField(max_length=200, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=9, choices=ReleaseState, default=ReleaseState.BUILDING)
    # NULL while it waits for the worker.
    started_at = models.DateTimeField(null=True, editable=False)
    is_public = models.BooleanField(default=False)
    credits_people = models.BooleanField(default=False)
    authors = models.JSONField(default=list)
    document_ids = models.JSONField()
    # The imported tables' other columns that it holds. They may be personal, so an admin chooses.
    other_columns = models.JSONField(default=list)

    file = models.FileField(upload_to="releases")
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField(default=0)
    # What its page says of it: counts, documents, and changes since the release before.
    facts = models.JSONField(default=dict)
    # From each pair's id to a digest of it, to tell what has changed since.
    pair_digests = models.JSONField(default=dict)
    # From a digest of each sentence in this or any earlier release to its split.
    sentence_splits = models.JSONField(default=dict)

    objects = ReleaseManager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["corpus", "name"], name="one_release_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.corpus.slug, self.name])

    @property
    def file_name(self) -> str:
        return f"{self.corpus.slug}-{self.name}.zip"

    def zip_is_lost(self) -> bool:
        """Frozen, but its file has been removed from the data folder or cut short."""
        try:
            return self.state == ReleaseState.FROZEN and self.file.size != self.size
        except FileNotFoundError:
            return True

    def may_be_public(self) -> bool:
        """Not if one of its documents has since been marked as not for publication."""
        held_back = self.corpus.documents.filter(is_publishable=False).values_list("pk", flat=True)
        return set(self.document_ids).isdisjoint(held_back)
