from collections.abc import Iterator

from django.apps import apps
from django.conf import settings
from django.db import models

from corpus_app import registry
from corpus_app.formats.records import Spacing
from corpus_app.models.corpora import Corpus
from corpus_app.models.documents import Document, Paragraph
from corpus_app.models.fields import LinksField, PhrasesField
from corpus_app.pairs.states import IN_REVIEW, UNUSABLE, Stage, State, states_in
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import spaced
from corpus_app.text.proposals import StoredPair

# Positions leave this much room after each imported pair, so that splitting a pair
# never renumbers the document.
POSITION_STEP = 1 << 12
SEARCH_COLUMNS = "source_search", "target_search"
# The two sides may not belong together: the import was unsure of them, or one is empty.
DOUBTFUL = models.Q(pairing_is_doubtful=True) | models.Q(source="") | models.Q(target="")
TAGGED = models.Q(tags__gt="")
DOUBTED = [*UNUSABLE, State.FLAGGED, State.RETURNED]
_BEING_ALIGNED = states_in(Stage.TO_ALIGN, Stage.IN_REVIEW)


class PairQuerySet(models.QuerySet["SentencePair"]):
    def of(self, corpus: Corpus | int) -> "PairQuerySet":
        return self.filter(corpus=corpus).shown()

    def shown(self) -> "PairQuerySet":
        """In import order, without the pairs of a document that is being filled or erased."""
        # Unlike a join, this keeps to one index.
        return self.exclude(document__in=Document.objects.hidden()).order_by("position")

    def standing(self) -> "PairQuerySet":
        return self.exclude(state=State.MERGED)

    def reviewed(self) -> "PairQuerySet":
        """The one definition of what may reach a dictionary, a translator or an export."""
        return self.filter(state=State.REVIEWED)

    def unreviewed(self) -> "PairQuerySet":
        return self.filter(state=State.UNREVIEWED)

    def in_review(self) -> "PairQuerySet":
        return self.filter(state__in=IN_REVIEW)

    def doubtful(self) -> "PairQuerySet":
        """Doubtful pairings that nobody has yet pinned, reviewed or excluded."""
        return self.filter(DOUBTFUL, state__in=_BEING_ALIGNED, is_pinned=False)

    def usable(self) -> "PairQuerySet":
        """Every pair that has both its languages, and that nobody has excluded."""
        return self.exclude(state__in=UNUSABLE)

    def undoubted(self) -> "PairQuerySet":
        """What a translator may learn from without review."""
        return self.exclude(state__in=DOUBTED)

    def written_by_people(self) -> "PairQuerySet":
        """Models must not learn from the translator's own output."""
        return self.filter(is_unedited_draft=False)

    def publishable(self) -> "PairQuerySet":
        return self.filter(document__is_publishable=True)

    def with_comment(self) -> "PairQuerySet":
        """Adds `comment`: what was said as the pair was flagged, returned or excluded."""
        revisions = apps.get_model("corpus_app", "Revision").objects.exclude(comment="")
        said = revisions.filter(pair=models.OuterRef("pk"), state=models.OuterRef("state"))
        return self.annotate(
            comment=models.Subquery(said.order_by("-version").values("comment")[:1])
        )

    def after(self, pair: "SentencePair") -> "SentencePair | None":
        """The pair that follows in the same document."""
        later = self.standing().filter(corpus_id=pair.corpus_id, position__gt=pair.position)
        following = later.order_by("position").first()
        return following if following and following.document_id == pair.document_id else None

    def works(self) -> Iterator[Pair]:
        """Phrases and stored links alone, which is several times quicker than whole rows."""
        for source, target, links in self.values_list("source", "target", "links").iterator():
            yield Pair(source, target, links or ())


class SentencePair(models.Model):
    """A pair as it stands now. Only `corpus_app.pairs` alters its text, links or state."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="pairs", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="pairs", db_index=False)
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, related_name="pairs")
    # Orders the whole corpus: see positions_of().
    position = models.BigIntegerField()

    source = PhrasesField()
    target = PhrasesField()
    # A person's or a file's links, never a proposal. Until the pair is reviewed they are a draft.
    links = LinksField(null=True)
    source_spacing = models.CharField(max_length=9, default=Spacing.AUTHOR.value)
    target_spacing = models.CharField(max_length=9, default=Spacing.AUTHOR.value)
    # The text that the side was spaced from, where its phrases do not tell. See text/written.py.
    source_written = models.TextField(null=True, editable=False)  # noqa: DJ001
    target_written = models.TextField(null=True, editable=False)  # noqa: DJ001
    # The lasting id that it had in the export that it came from.
    imported_id = models.CharField(max_length=25, null=True, editable=False)  # noqa: DJ001
    # Its row in the last corrected file that changed it. Revisions cannot tell, since they mix
    # the file's changes with people's. See corpus_app.imports.updates.
    file_row = models.JSONField(null=True, editable=False)
    reading = models.TextField(blank=True, db_default="")
    # The parts of speech that people have given. See text/syntax/given.py.
    tags = models.TextField(blank=True, db_default="", default="")
    # Each side folded by search_key(). The source's holds the reading too.
    source_search = models.TextField(db_default="", editable=False)
    target_search = models.TextField(db_default="", editable=False)
    other_columns = models.JSONField(null=True, blank=True)
    pairing_is_doubtful = models.BooleanField(db_default=False)
    # A person has said that its two sides belong together, so the pairer leaves it alone.
    is_pinned = models.BooleanField(db_default=False)
    # One side is the translator's draft, taken as it came. Confirming the pair clears this.
    is_unedited_draft = models.BooleanField(db_default=False)

    state = models.CharField(max_length=20, choices=State, default=State.UNREVIEWED)
    # The revision that stands. 0 is the pair as it was imported.
    version = models.PositiveIntegerField(db_default=0)

    # Whose work it is, and so whom it is returned to. A reviewer's approval leaves this alone.
    annotator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    # Its revisions hold opinions that are not settled: see corpus_app.pairs.blindness.
    is_blind = models.BooleanField(db_default=False)

    # The rest is the queue's bookkeeping, and changes without a new version.
    # The chance, in thousandths, that the proposal needs no correction.
    confidence = models.PositiveSmallIntegerField(db_default=500)
    was_opened = models.BooleanField(db_default=False)
    claimed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    claimed_until = models.DateTimeField(null=True)
    # A claimed pair is merely reserved until its turn comes.
    is_handed_out = models.BooleanField(db_default=False)
    # True for a claim in the run that its holder is reading in document order.
    is_in_run = models.BooleanField(null=True)

    objects = PairQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "position", "state", "document"], name="pair_order"),
            models.Index(
                fields=["corpus", "state", "position", "document"], name="pair_order_by_state"
            ),
            models.Index(
                fields=["corpus", "state", "confidence", "id"],
                condition=~DOUBTFUL,
                name="pair_confidence",
            ),
            models.Index(
                fields=["corpus", "state", "position"], condition=DOUBTFUL, name="pair_doubtful"
            ),
            models.Index(fields=["document", "state", "position"], name="pair_document"),
            models.Index(
                fields=["claimed_by", "corpus", "position"],
                condition=models.Q(claimed_by__isnull=False),
                name="pair_claims",
            ),
            models.Index(
                fields=["annotator", "corpus", "position"],
                condition=models.Q(annotator__isnull=False),
                name="pair_annotator",
            ),
            models.Index(fields=["corpus", "position"], condition=TAGGED, name="pair_tagged"),
            models.Index(
                fields=["imported_id"],
                condition=models.Q(imported_id__isnull=False),
                name="pair_imported_id",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="reviewed_pair_has_links",
                condition=~models.Q(state=State.REVIEWED) | models.Q(links__isnull=False),
            ),
            models.CheckConstraint(
                name="pair_state_is_known", condition=models.Q(state__in=State.values)
            ),
        ]

    def __str__(self) -> str:
        return spaced(self.source or self.target)

    def get_absolute_url(self) -> str:
        return next(url for app in reversed(registry.pair_pages) if (url := app.url_of(self)))

    def get_state_display(self) -> str:  # type: ignore[no-redef]
        # Django's own translates every state, for each row of a list.
        return str(State(self.state).label)

    @property
    def is_doubtful(self) -> bool:
        """Whether `PairQuerySet.doubtful` finds it."""
        is_unsure = self.pairing_is_doubtful or not (self.source and self.target)
        return is_unsure and self.state in _BEING_ALIGNED and not self.is_pinned

    @property
    def lasting_id(self) -> str:
        return self.corpus.lasting_id(self.pk, self.imported_id)

    @property
    def stored(self) -> StoredPair:
        return StoredPair(self.source, self.target, self.links)

    @property
    def work(self) -> Pair:
        return Pair(self.source, self.target, self.links or ())


def positions_of(document_id: int) -> tuple[int, int]:
    """Each document has a range of positions to itself, in the order of import."""
    return document_id << 40, ((document_id + 1) << 40) - 1
