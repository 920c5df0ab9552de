from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import TextField
from corpus_app.glossary.imports import MAX_TERM_LENGTH
from corpus_app.glossary.terms import find_listed
from corpus_app.models import GlossaryTerm


class TermSearchSerializer(serializers.Serializer[Any]):
    query = TextField(max_length=MAX_TERM_LENGTH, required=False)


class TermSerializer(serializers.ModelSerializer[GlossaryTerm]):
    glossary = serializers.CharField(help_text="Its title.")

    class Meta:
        model = GlossaryTerm
        fields = ["source", "target", "reading", "glossary"]


@extend_schema(tags=["language tools"])
class Terms(Endpoint):
    @operation("list_glossary_terms", TermSerializer(many=True), query=TermSearchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The word lists that were imported from outside."""
        corpus, query = corpus_for(request, slug), self.query(TermSearchSerializer).get("query", "")
        terms = find_listed(corpus, query, corpus.audience)
        return self.paged(terms, TermSerializer)
