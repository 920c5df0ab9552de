from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus
from corpus_app.models.visibility import VisibilityQuerySet


class GlossaryQuerySet(VisibilityQuerySet["Glossary"]):
    pass


class Glossary(models.Model):
    """A word list from outside. The models use it, but it is never counted as the corpus's own."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    title = models.CharField(_("title"), max_length=300)
    credit = models.TextField(_("source and credit"), blank=True)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    is_publishable = models.BooleanField(
        _("may be published"),
        default=False,
        help_text=_("If not, the translator that visitors get never learns from it."),
    )
    size = models.PositiveIntegerField(editable=False)
    # The key of the public resource that it was loaded from, if any.
    resource = models.CharField(max_length=40, blank=True, db_default="", editable=False)
    # True while an import fills it, so that it appears whole or not at all.
    is_hidden = models.BooleanField(default=True, editable=False)
    content_hash = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = GlossaryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "glossaries"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="same_glossary_once_a_corpus",
                fields=["corpus", "content_hash"],
                condition=models.Q(is_hidden=False),
            )
        ]

    def __str__(self) -> str:
        return self.title


class GlossaryTerm(models.Model):
    glossary = models.ForeignKey(Glossary, models.CASCADE, related_name="terms")
    source = models.TextField()
    # Empty in a list of words and readings.
    target = models.TextField()
    reading = models.TextField(blank=True)
    # A listed word's number in its dictionary (主編碼), by which a table of variants names it.
    code = models.TextField(blank=True, db_default="")
    # The three, folded for search.
    source_search = models.TextField()
    target_search = models.TextField()
    reading_search = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"
