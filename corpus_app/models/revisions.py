from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus_app.models.corpora import Corpus
from corpus_app.models.fields import LinksField, PhrasesField
from corpus_app.models.pairs import SentencePair
from corpus_app.pairs.states import Action, State
from corpus_app.text.pairs import Pair

OPINIONS = Action.OPINION, Action.DRAFT_OPINION
# These pass text between neighbours.
CUTS = Action.RECUT, Action.PAIR_AGAIN
PAIRING_CHANGES = *CUTS, Action.PIN
# A program chose what these did, so they are nobody's work.
AUTOMATIC = Action.IMPORT, Action.PAIR_AGAIN


class Revision(models.Model):
    """A full copy of a pair after one change to it. A database trigger refuses to alter it.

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
    # Of what the request asked for, which tells a repeat from another request under the same id.
    request_digest = models.CharField(max_length=32, null=True)  # noqa: DJ001

    source = PhrasesField()
    target = PhrasesField()
    links = LinksField(null=True)
    # NULL in a revision from before readings were kept here.
    reading = models.TextField(null=True)  # noqa: DJ001
    # NULL where there are none.
    tags = models.TextField(null=True)  # noqa: DJ001
    state = models.CharField(max_length=20, choices=State)
    comment = models.TextField(blank=True)
    # The links that were proposed for the version before, and whether the person took them
    # and its phrases unchanged. Both are NULL where the person started from no proposal.
    proposal = LinksField(null=True)
    kept_proposal = models.BooleanField(null=True)
    # For a change of pairing: the pair's other columns as they were before it, for an undo.
    marks_before = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["corpus", "created_at", "action", "version"], name="revision_by_time"
            ),
            models.Index(
                fields=["corpus", "author", "action", "kept_proposal", "version"],
                name="revision_by_author",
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
