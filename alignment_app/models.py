from django.conf import settings
from django.db import models

from corpus_app.models import Corpus, SentencePair
from corpus_app.models.fields import LinksField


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
