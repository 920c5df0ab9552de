from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus
from corpus_app.models.fields import LinksField, PhrasesField
from corpus_app.models.pairs import SentencePair, State
from corpus_app.text.pairs import Pair


class Action(models.TextChoices):
    IMPORT = "import", _("Imported")
    SUGGEST = "suggest", _("Suggested")
    TRANSLATE = "translate", _("Translated")
    CONFIRM = "confirm", _("Confirmed")
    APPROVE = "approve", _("Approved")
    RETURN = "return", _("Returned")
    OPINION = "opinion", _("Gave an opinion")
    DRAFT_OPINION = "draft-opinion", _("Saved an unfinished opinion")
    SETTLE = "settle", _("Settled")
    SAVE = "save", _("Saved a draft")
    FLAG = "flag", _("Flagged")
    EXCLUDE = "exclude", _("Excluded")
    RESTORE = "restore", _("Restored an earlier version")
    RECUT = "recut", _("Changed the sentence boundary")


OPINIONS = Action.OPINION, Action.DRAFT_OPINION
# A revision is committed after the time that it bears, and on PostgreSQL perhaps after one with a
# higher id, but never this much later.
SETTLING_TIME = timedelta(minutes=5)


class Revision(models.Model):
    """One person's work on a pair, whole. A database trigger refuses to alter it.

    Version 0, the pair as imported, is written along with the first change.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="revisions")
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="revisions", db_index=False)
    version = models.PositiveIntegerField()
    action = models.CharField(max_length=20, choices=Action)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    # Chosen by the client, so that a request sent twice is applied once.
    request_id = models.CharField(max_length=64, blank=True)

    source = PhrasesField()
    target = PhrasesField()
    links = LinksField(null=True)
    state = models.CharField(max_length=20, choices=State)
    comment = models.TextField(blank=True)
    # The links that were proposed for the version before, and whether the person took them
    # and its phrases unchanged. Both are NULL where the person started from no proposal.
    proposal = LinksField(null=True)
    kept_proposal = models.BooleanField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "created_at", "action"], name="revision_time"),
            models.Index(
                fields=["corpus", "author", "action", "kept_proposal"], name="revision_author"
            ),
            models.Index(fields=["corpus", "kept_proposal", "id"], name="revision_proposal"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["pair", "version"], name="one_revision_a_version")
        ]

    def __str__(self) -> str:
        return f"{self.pair_id} v{self.version}"

    @property
    def work(self) -> Pair:
        return Pair(self.source, self.target, self.links or ())
