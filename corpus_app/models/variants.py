from django.db import models

from corpus_app.models.corpora import Corpus

MAX_VARIANT_LENGTH = 40


class Variant(models.Model):
    """Another way to write a word. A search for either finds both."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="variants", db_index=False)
    word = models.TextField()
    variant = models.TextField()
    # The two, folded for search.
    word_search = models.TextField()
    variant_search = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="same_variant_once_a_corpus",
                fields=["corpus", "word_search", "variant_search"],
            )
        ]
        indexes = [models.Index(fields=["corpus", "variant_search"], name="variant_by_spelling")]

    def __str__(self) -> str:
        return f"{self.word} = {self.variant}"
