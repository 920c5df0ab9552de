from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, row_for
from corpus_app.documents.profile import document_profile
from corpus_app.formats.raw import read_file
from corpus_app.formats.spreadsheets import XLSX_TYPE
from corpus_app.models import Document, Role
from corpus_app.polarity.files import read_lexicons
from corpus_app.polarity.lexicons import replace_lexicons, restore_starter
from corpus_app.views.downloads import polarity_reply


class KeywordSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    occurrences = serializers.IntegerField(help_text="In the pairs that were read.")
    elsewhere = serializers.IntegerField(help_text="In the other documents' pairs that were read.")
    score = serializers.FloatField(help_text="G². With no other text, occurrences times length.")


class ToneWordSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="With its negation, if it has one.")
    occurrences = serializers.IntegerField()
    weight = serializers.FloatField(help_text="Its polarity times its BM25 weight.")


class LanguageProfileSerializer(serializers.Serializer[Any]):
    language = serializers.CharField()
    keywords = KeywordSerializer(many=True)
    tone = serializers.FloatField(
        allow_null=True, help_text="From -1 to 1. Null if no word of the lexicon occurs."
    )
    positive = ToneWordSerializer(many=True)
    negative = ToneWordSerializer(many=True)


class SummaryPairSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    source = serializers.ListField(child=serializers.CharField())  # type: ignore[assignment]
    target = serializers.ListField(child=serializers.CharField())


class DocumentProfileSerializer(serializers.Serializer[Any]):
    pairs = serializers.IntegerField(help_text="The document's, without the excluded ones.")
    pairs_read = serializers.IntegerField(help_text="Of a long document, an even sample is read.")
    other_pairs_read = serializers.IntegerField()
    languages = LanguageProfileSerializer(many=True)
    summary = SummaryPairSerializer(many=True)


@extend_schema(tags=["documents"])
class Profile(Endpoint):
    @operation("get_document_profile", DocumentProfileSerializer)
    def get(self, request: Request, document_id: int) -> Response:
        """Its keywords and tone in each language, and the pairs that sum it up."""
        document = row_for(request, Document.objects.shown(), document_id)
        profile = document_profile(document, document.corpus.audience)
        return Response(DocumentProfileSerializer(profile).data)


class LexiconFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A table: word, polarity and, if wanted, language.")


@extend_schema(tags=["documents"])
class Polarity(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("download_polarity_lexicon", OpenApiTypes.BINARY, types=[XLSX_TYPE])
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        return polarity_reply(corpus_for(request, slug))

    @operation("replace_polarity_lexicon", body=LexiconFileSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """For admins. A language that the file has no words for keeps its lexicon."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        file = read_file(self.body(LexiconFileSerializer)["file"])
        replace_lexicons(corpus, read_lexicons(corpus, file))
        return Response(status=204)

    @operation("restore_starter_polarity_lexicon")
    def delete(self, request: Request, slug: str) -> Response:
        """For admins."""
        restore_starter(corpus_for(request, slug, Role.ADMIN))
        return Response(status=204)
