from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, changed, operation, valid_form
from corpus_app.api.fields import ReportSerializer, TextField
from corpus_app.glossary.forms import DetailsForm, GlossaryForm
from corpus_app.glossary.imports import (
    MAX_TERM_LENGTH,
    ROLES,
    save_details,
    store_glossary,
    withdraw_glossary,
)
from corpus_app.glossary.terms import find_listed, glossaries_of
from corpus_app.models import Glossary, GlossaryTerm, Role


class TermSearchSerializer(serializers.Serializer[Any]):
    query = TextField(max_length=MAX_TERM_LENGTH, required=False)


class TermSerializer(serializers.ModelSerializer[GlossaryTerm]):
    glossary = serializers.CharField(help_text="Its title.")

    class Meta:
        model = GlossaryTerm
        fields = ["source", "target", "reading", "glossary"]


class GlossarySerializer(serializers.ModelSerializer[Glossary]):
    title = TextField(max_length=300)

    class Meta:
        model = Glossary
        fields = ["id", *DetailsForm.Meta.fields, "size"]


class GlossaryFileSerializer(serializers.ModelSerializer[Glossary]):
    file = serializers.FileField()
    title = TextField(max_length=300, required=False, help_text="By default, the file's name.")

    class Meta:
        model = Glossary
        fields = ["file", *DetailsForm.Meta.fields]

    def get_fields(self) -> dict[str, Any]:
        hint = "A name, or a number from 1. Needed only if the header does not tell."
        return super().get_fields() | {
            f"{role}_column": serializers.CharField(
                source=role, max_length=100, required=False, help_text=hint
            )
            for role in ROLES
        }


@extend_schema(tags=["word lists"])
class Terms(Endpoint):
    @operation("list_glossary_terms", TermSerializer(many=True), query=TermSearchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The word lists that were imported from outside."""
        corpus, query = corpus_for(request, slug), self.query(TermSearchSerializer).get("query", "")
        terms = find_listed(corpus, query, corpus.audience)
        return self.paged(terms, TermSerializer)


@extend_schema(tags=["word lists"])
class Glossaries(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation("list_glossaries", GlossarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        corpus = corpus_for(request, slug)
        return self.paged(glossaries_of(corpus, corpus.audience), GlossarySerializer)

    @operation("import_glossary", ReportSerializer, body=GlossaryFileSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. A table with a term and its translation or its reading in each row."""
        corpus, sent = corpus_for(request, slug, Role.ADMIN), self.body(GlossaryFileSerializer)
        form = valid_form(GlossaryForm(corpus, sent, {"file": sent["file"]}))
        report = store_glossary(corpus, form.instance, form.words.terms)
        return Response({"report": " ".join([report, *form.words.notes])})


@extend_schema(tags=["word lists"])
class OneGlossary(Endpoint):
    @operation("change_glossary", GlossarySerializer, body=GlossarySerializer)
    def patch(self, request: Request, slug: str, glossary_id: int) -> Response:
        """For admins."""
        found = _glossary_for(request, slug, glossary_id)
        save_details(found, list(changed(found, GlossarySerializer, request.data)))
        return Response(GlossarySerializer(found).data)

    @operation("withdraw_glossary")
    def delete(self, request: Request, slug: str, glossary_id: int) -> Response:
        """For admins."""
        withdraw_glossary(_glossary_for(request, slug, glossary_id))
        return Response(status=204)


def _glossary_for(request: Request, slug: str, glossary_id: int) -> Glossary:
    corpus = corpus_for(request, slug, Role.ADMIN)
    return get_object_or_404(glossaries_of(corpus, corpus.audience), pk=glossary_id)
