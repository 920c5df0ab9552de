from django.conf import settings
from django.db import models

from corpus_app.models import Corpus, Document, SentencePair
from corpus_app.models.comparisons import Tallies
from corpus_app.models.fields import LinksField, PhrasesField
from corpus_app.text.pairs import Pair


class Skip(models.Model):
    """A pair that one person passed over. Their queue offers it again once nothing else is left."""

    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="skips")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "pair"], name="one_skip_a_person")]

    def __str__(self) -> str:
        return f"{self.user} skipped {self.pair_id}"


class Assignment(models.Model):
    """The queue offers an assigned document to its people first, and to nobody else."""

    document = models.ForeignKey(
        Document, models.CASCADE, related_name="assignments", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "user"], name="assigned_once")]

    def __str__(self) -> str:
        return f"{self.document} to {self.user}"


class PossibleMistake(models.Model):
    """A reviewed pair that disagrees with the rest of its corpus. Each training lists them anew."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="+")
    # The doubt is about this version alone.
    version = models.PositiveIntegerField()
    score = models.FloatField()
    # The links that the aligner would give the pair.
    links = LinksField()

    def __str__(self) -> str:
        return f"{self.pair_id} v{self.version}"

    def links_to_remove(self) -> list[str]:
        return self.pair.work.named(set(self.pair.work.links) - set(self.links or ()))

    def links_to_add(self) -> list[str]:
        return self.pair.work.named(set(self.links or ()) - set(self.pair.work.links))


class Difference(models.Model):
    """A pair whose sides may not say the same. See corpus_app.text.meaning.differences."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    pair = models.OneToOneField(SentencePair, models.CASCADE, related_name="+")
    # The one that was checked.
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    # By side, the words behind it.
    words = models.JSONField()
    # Someone has said that it is no mistake.
    is_dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.pair_id}: {self.kind}"


class PracticeSet(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="practice_sets")
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Work(models.Model):
    source = PhrasesField()
    target = PhrasesField()
    links = LinksField()

    class Meta:
        abstract = True

    @property
    def work(self) -> Pair:
        return Pair(self.source, self.target, self.links or ())


class Exercise(Work):
    """A copy of a reviewed pair, so that everyone is marked against the same answer."""

    practice_set = models.ForeignKey(PracticeSet, models.CASCADE, related_name="exercises")
    # So that the copy goes when its document is deleted.
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return " ".join(self.source)


class Attempt(Work, Tallies):
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    is_right = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["exercise", "user"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.user} at {self.exercise_id}"
