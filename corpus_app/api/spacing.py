from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import LanguageField, TextsField
from corpus_app.text.phrases import spaced
from corpus_app.training.spacer import spacer_for


class UnspacedSerializer(serializers.Serializer[Any]):
    language = LanguageField()
    texts = TextsField()


class SpacedTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    phrases = serializers.ListField(child=serializers.CharField())


class SpacedSerializer(serializers.Serializer[Any]):
    results = SpacedTextSerializer(many=True)


@extend_schema(tags=["language tools"])
class Spacing(Endpoint):
    @operation("space_text", SpacedSerializer, body=UnspacedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Cuts any text into phrases as this corpus would. Nothing is stored."""
        corpus = corpus_for(request, slug)
        sent = self.body(UnspacedSerializer, corpus=corpus)
        found = spacer_for(corpus).space(sent["texts"], sent["language"])
        return Response({"results": [{"text": spaced(cut), "phrases": cut} for cut in found]})
