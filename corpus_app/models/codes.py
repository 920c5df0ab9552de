from django.conf import settings
from django.db import models

from corpus_app.models.pairs import SentencePair

MAX_CODE_LENGTH, MAX_HIT_LENGTH = 100, 200


class HitCode(models.Model):
    """A researcher's own label on a hit of a query. Nobody else sees it."""

    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField()
    # The hit's text, and how often that stands earlier in the sentence. Unlike a position, these
    # outlast edits to the rest of the sentence.
    text = models.CharField(max_length=MAX_HIT_LENGTH)
    occurrence = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=MAX_CODE_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_code_a_hit", fields=["pair", "user", "side", "text", "occurrence"]
            )
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def language(self) -> str:
        return self.pair.corpus.languages[self.side]
