from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import TextsField
from corpus_app.text.readings.writing import TARGETS
from corpus_app.words.conversion import check_is_taiwanese, convert_lines, convert_words


class UnconvertedSerializer(serializers.Serializer[Any]):
    to = serializers.ChoiceField(TARGETS)
    digits = serializers.BooleanField(default=False, help_text="Write tones as digits.")
    texts = TextsField()


class ConvertedWordSerializer(serializers.Serializer[Any]):
    written = serializers.CharField()
    text = serializers.CharField()
    is_proposed = serializers.BooleanField(help_text="False if it was respelled or left alone.")
    confidence = serializers.FloatField(help_text="That `text` is right, from 0 to 1.")


class ConvertedTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    words = ConvertedWordSerializer(many=True)


class ConvertedSerializer(serializers.Serializer[Any]):
    results = ConvertedTextSerializer(many=True)


@extend_schema(tags=["language tools"])
class Conversion(Endpoint):
    @operation("convert_text", ConvertedSerializer, body=UnconvertedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Writes Taiwanese in Tâi-lô, POJ or Han, from any of them. Nothing is stored."""
        corpus = corpus_for(request, slug)
        sent = self.body(UnconvertedSerializer)
        check_is_taiwanese(corpus)
        asked = corpus, sent["texts"], sent["to"], corpus.audience
        texts = convert_lines(*asked, digits=sent["digits"])
        words = convert_words(*asked, digits=sent["digits"])
        results = [{"text": text, "words": own} for text, own in zip(texts, words, strict=True)]
        return Response(ConvertedSerializer({"results": results}).data)
