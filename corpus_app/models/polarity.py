from django.db import models

from corpus_app.models.corpora import Corpus


class PolarityLexicon(models.Model):
    """An admin's list of positive and negative words, in place of the starter for one side."""

    corpus = models.ForeignKey(
        Corpus, models.CASCADE, related_name="polarity_lexicons", db_index=False
    )
    side = models.PositiveSmallIntegerField()
    # [word, polarity] for each word. It is only ever read or replaced whole.
    words = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "side"], name="one_polarity_lexicon_a_side")
        ]

    def __str__(self) -> str:
        return f"{self.corpus}, side {self.side}"
