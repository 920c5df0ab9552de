"""The Django admin shows the corpus, but only `corpus_app.pairs` may alter it."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from corpus_app.models import (
    Corpus,
    Document,
    Membership,
    Paragraph,
    PhraseLink,
    Revision,
    SentencePair,
    State,
)
from corpus_app.models.revisions import OPINIONS
from corpus_app.text.brackets import print_pair

admin.site.site_header = admin.site.site_title = "LangGeh Studio"
# The admin knows nothing of roles in a corpus, so it is for those who hold them all.
admin.site.has_permission = lambda request: request.user.is_active and request.user.is_superuser  # type: ignore[method-assign]


class ReadOnly(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ShowsBrackets(ReadOnly):
    exclude = ["source", "target", "links"]
    readonly_fields = ["in_brackets"]

    def in_brackets(self, row: SentencePair | Revision) -> str:
        return "\n".join(print_pair(row.work))


@admin.register(Corpus)
class CorpusAdmin(ReadOnly):
    list_display = ["name", "slug", "source_language", "target_language", "is_public"]


@admin.register(Membership)
class MembershipAdmin(ReadOnly):
    list_display = ["user", "corpus", "role"]
    list_filter = ["corpus", "role"]


@admin.register(Document)
class DocumentAdmin(ReadOnly):
    list_display = ["title", "corpus", "licence", "is_publishable", "created_at"]
    list_filter = ["corpus"]


@admin.register(Paragraph)
class ParagraphAdmin(ReadOnly):
    list_display = ["number", "document"]


@admin.register(SentencePair)
class SentencePairAdmin(ShowsBrackets):
    list_display = ["id", "in_brackets", "state", "version"]
    list_filter = ["corpus", "state"]


@admin.register(PhraseLink)
class PhraseLinkAdmin(ReadOnly):
    list_display = ["__str__", "pair"]
    list_filter = ["corpus"]


@admin.register(Revision)
class RevisionAdmin(ShowsBrackets):
    list_display = ["created_at", "author", "action", "version", "in_brackets"]
    list_filter = ["corpus", "action"]
    list_select_related = ["author"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Revision]:
        # A site admin may be one of the two who must not see each other's opinion.
        return Revision.objects.filter(pair__is_blind=False).exclude(
            Q(action__in=OPINIONS) & ~Q(pair__state=State.REVIEWED)
        )
