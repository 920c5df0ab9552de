from django.db import models

from corpus_app.models.corpora import Corpus


class Treebank(models.Model):
    """One imported file of people's trees, or one list of words with their parts of speech."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="treebanks")
    side = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=300)
    credit = models.TextField(blank=True)
    licence = models.CharField(max_length=200, blank=True)
    # The key of the public resource that it was loaded from, if any.
    resource = models.CharField(max_length=40, blank=True)
    # Each is the four lists of a `Tree`.
    trees = models.JSONField(default=list)
    # For a word list: the tags that each word may have, joined by spaces.
    word_tags = models.JSONField(default=dict)
    tree_count = models.PositiveIntegerField()
    word_count = models.PositiveIntegerField()
    content_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="same_treebank_once_a_language", fields=["corpus", "side", "content_hash"]
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def language_name(self) -> str:
        return self.corpus.target_name if self.side else self.corpus.source_name

    @property
    def language(self) -> str:
        return self.corpus.languages[self.side]
