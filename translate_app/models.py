from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Document, PhraseLink, SentencePair

_FILTERED_BY = "entry_class", "is_punctuation"
# In characters, on each side. PostgreSQL could not index a longer block.
LONGEST_BLOCK = 300


class EntryClass(models.TextChoices):
    """The paper's six classes, in the order of its table."""

    ONE_TO_ONE = "one-to-one", _("One to one")
    ONE_TO_MANY = "one-to-many", _("One to many")
    MANY_TO_ONE = "many-to-one", _("Many to one")
    MANY_TO_MANY = "many-to-many", _("Many to many")
    MULTIPLE = "multiple", _("Multiple translations")
    DISCONTINUOUS = "discontinuous", _("Discontinuous")


class Entry(models.Model):
    """A headword and its counts. Derived from phrase links by `dictionary.entries` alone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    # The headword's language: 0 is the corpus's source and 1 its target.
    side = models.PositiveSmallIntegerField()
    # What all spellings of the headword share, and the spelling that is shown.
    key = models.TextField()
    spelling = models.TextField(default="")
    search_key = models.TextField()
    # Empty for a phrase that has never had a counterpart.
    entry_class = models.CharField(max_length=13, choices=EntryClass, blank=True)
    is_punctuation = models.BooleanField()
    # How often it was linked, and how often it was left with no counterpart.
    count = models.PositiveIntegerField()
    unlinked_count = models.PositiveIntegerField()
    # [key, count] for each translation, commonest first.
    translations = models.JSONField()

    class Meta:
        constraints = [
            # The key comes first. With the corpus first, PostgreSQL scans all of a new corpus's
            # entries to find a few keys, because its statistics still say that there are none.
            models.UniqueConstraint(fields=["key", "corpus", "side"], name="one_entry_a_key")
        ]
        indexes = [
            # These hold every column that the list filters and sorts by, so it reads only the rows
            # that it shows. They are partial so that PostgreSQL cannot pick them for finding keys.
            models.Index(
                fields=["corpus", "side", "-count", "search_key", "id", *_FILTERED_BY],
                condition=models.Q(count__gt=0),
                name="entry_by_count",
            ),
            models.Index(
                fields=["corpus", "side", "-unlinked_count", "search_key", "id", *_FILTERED_BY],
                condition=models.Q(unlinked_count__gt=0),
                name="entry_by_unlinked_count",
            ),
        ]

    def __str__(self) -> str:
        return self.spelling


class WordLink(models.Model):
    """A word of a phrase link's source, and what translates it. Derived by `dictionary.words`."""

    link = models.ForeignKey(PhraseLink, models.CASCADE, related_name="+")
    # These three repeat the link's own, so that counting needs no join.
    corpus = models.ForeignKey(
        Corpus, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    document = models.ForeignKey(
        Document, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    pair = models.ForeignKey(
        SentencePair, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    # The word in Han and in its standard characters, whichever script it is written in.
    source_key = models.TextField()
    target_key = models.TextField()
    source_spelling = models.TextField()
    target_spelling = models.TextField()
    reading = models.TextField()
    is_proposed = models.BooleanField()
    # Parts of speech, or nothing. A proposed one ends in a question mark.
    source_tag = models.CharField(max_length=6, db_default="")
    target_tag = models.CharField(max_length=6, db_default="")
    # The spellings and the reading, folded.
    search_key = models.TextField()

    class Meta:
        indexes = [
            models.Index(
                fields=["corpus", "source_key", "target_key", "document"], name="word_from_source"
            ),
            models.Index(
                fields=["corpus", "target_key", "source_key", "document"], name="word_from_target"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.source_spelling} → {self.target_spelling}"


class EntryKind(models.TextChoices):
    WORDS = "words"
    PHRASES = "phrases"


class EntryStatus(models.TextChoices):
    APPROVED = "approved", _("Approved")
    HIDDEN = "hidden", _("Hidden")


class EntryNoteQuerySet(models.QuerySet["EntryNote"]):
    def hidden(self, corpus: Corpus, kind: str, side: int) -> "models.QuerySet[EntryNote, str]":
        """The keys of the entries that reviewers have hidden."""
        notes = self.filter(corpus=corpus, kind=kind, side=side, status=EntryStatus.HIDDEN)
        return notes.values_list("key", flat=True)


class EntryNote(models.Model):
    """What a reviewer says of an entry of either dictionary."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=7, choices=EntryKind)
    side = models.PositiveSmallIntegerField()
    key = models.TextField()
    status = models.CharField(max_length=8, choices=EntryStatus, blank=True)
    text = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField(default=0)
    # Its word was in an erased document. Once all words are linked, it goes unless another has it.
    may_be_orphaned = models.BooleanField(db_default=False)

    objects = EntryNoteQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["corpus", "kind", "side", "key"], name="one_note_an_entry"
            )
        ]

    def __str__(self) -> str:
        return self.key


class Tally(models.Model):
    """How far a corpus's entries have caught up with its pairs, and their totals."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    # The ids of the counted documents.
    documents = models.JSONField(default=list)
    # Every revision up to this id is counted. Of later ones, those in the list are.
    settled_revision = models.BigIntegerField(default=0)
    recent_revisions = models.JSONField(default=list)
    # For each side, the figures of the class table by name.
    totals = models.JSONField(default=dict)
    # The count and the last id of the variants by which the word links were made.
    variants = models.JSONField(default=dict)
    # Word links after this id are outdated, or still being stored.
    last_word_link = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Tally of {self.corpus_id}"


class Block(models.Model):
    """A translation that the translator must not give. Both texts are in its own script."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    # The side that is translated from.
    side = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=LONGEST_BLOCK)
    target = models.CharField(max_length=LONGEST_BLOCK, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["corpus", "side", "source", "target"], name="one_block_a_translation"
            )
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class RunState(models.TextChoices):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Evaluation(models.Model):
    """One run of the paper's experiment."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="evaluations")
    seed = models.BigIntegerField()
    state = models.CharField(max_length=7, choices=RunState, default=RunState.RUNNING)
    created_at = models.DateTimeField(auto_now_add=True)
    # The sizes of the split, and the signatures of the scores.
    facts = models.JSONField(default=dict)
    # The table before any verdict: the fields of `Figures` for each row.
    rows = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Evaluation {self.pk}"


class Attempted(models.Model):
    """A test sentence and what the translator made of it, with a digest of the three texts."""

    digest = models.CharField(max_length=32)
    source = models.TextField()
    reference = models.TextField()
    output = models.TextField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.output


class Output(Attempted):
    """An output that was valid but not exact."""

    evaluation = models.ForeignKey(
        Evaluation, models.CASCADE, related_name="outputs", db_index=False
    )
    # Its place in the evaluation's rows.
    row = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["evaluation", "digest", "row"], name="output_by_digest")]


class Judgement(Attempted):
    """Whether one judge found that an output means the same as its reference."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    is_alternate = models.BooleanField()
    judge = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["corpus", "digest", "judge"], name="one_verdict_a_judge"
            )
        ]
