from typing import TYPE_CHECKING, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus
from corpus_app.models.imports import ImportJob
from corpus_app.models.visibility import VisibilityQuerySet

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class DocumentQuerySet(VisibilityQuerySet["Document"]):
    def shown(self) -> Self:
        """Those that people work on. Reference text has to be asked for by name."""
        return self.with_reference().filter(is_reference=False)

    def reference(self) -> Self:
        return self.with_reference().filter(is_reference=True)

    def chosen_to_teach(self) -> Self:
        return self.filter(teaches_translator=True)

    def with_reference(self) -> Self:
        return super().shown()

    def column_names(self) -> list[str]:
        """Of the other columns of their imported tables, in order of first appearance."""
        lists = self.values_list("column_names", flat=True)
        return list(dict.fromkeys(name for names in lists for name in names))

    def choices(self) -> "list[tuple[int | str, str | StrPromise]]":
        """For a form in which one may be chosen."""
        return [("", _("All documents")), *self.values_list("pk", "title")]


class Document(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    title = models.CharField(_("title"), max_length=300)
    credit = models.TextField(_("source and credit"), blank=True)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    is_publishable = models.BooleanField(
        _("may be published"),
        default=True,
        help_text=_("If not, visitors never see its text, in examples or in translations."),
    )
    teaches_translator = models.BooleanField(
        _("teaches the translator without review"),
        default=False,
        db_default=False,
        help_text=_(
            "Its pairs stay unreviewed. If it may be published, it teaches the visitors'"
            " translator too, whose page shows its title, credit and licence."
        ),
    )
    # It only teaches the models. Its pairs are `reference_pairs`, and it has no others.
    is_reference = models.BooleanField(default=False, db_default=False, editable=False)
    reference_size = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # The key of the public resource that it was loaded from, if any.
    resource = models.CharField(max_length=40, blank=True, db_default="", editable=False)
    # True while it is being filled or erased, so that it comes and goes whole.
    is_hidden = models.BooleanField(default=False, editable=False)
    # It has been withdrawn or deleted, and waits to be erased.
    is_discarded = models.BooleanField(default=False, editable=False)
    import_job = models.ForeignKey(
        ImportJob, models.SET_NULL, null=True, editable=False, related_name="documents"
    )
    # The names in its pairs' `other_columns`, which an export needs before its first row.
    column_names = models.JSONField(default=list, editable=False)
    content_hash = models.CharField(max_length=64, blank=True, editable=False)
    # How many corrected files it has taken. They can change a pair without leaving a revision.
    update_count = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="same_content_once_a_corpus",
                fields=["corpus", "content_hash"],
                condition=models.Q(is_hidden=False) & ~models.Q(content_hash=""),
            )
        ]

    def __str__(self) -> str:
        return self.title


class Paragraph(models.Model):
    document = models.ForeignKey(
        Document, models.CASCADE, related_name="paragraphs", db_index=False
    )
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "number"], name="paragraph_numbers_differ")
        ]

    def __str__(self) -> str:
        return f"¶ {self.number}"
