from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.api.base import Endpoint, operation
from corpus_app.api.errors import ErrorSerializer, NotYet
from corpus_app.api.fields import LanguageField
from corpus_app.models import Corpus
from corpus_app.text.readings.writing import TARGETS
from translate_app.demo.results import (
    MEMBER_CHARACTERS,
    VISITOR_CHARACTERS,
    check_length,
    served_translator,
    translate_text,
)
from translate_app.demo.throttle import VisitorThrottle
from translate_app.engine.results import Method
from translate_app.translator.store import CorpusTranslator


class NotTrained(exceptions.APIException):
    status_code = 409
    default_detail = _("The translator has learned nothing yet. Review some pairs, then try again.")


class SourceTextSerializer(serializers.Serializer[Any]):
    source = LanguageField()  # type: ignore[assignment]
    text = serializers.CharField(
        trim_whitespace=False,
        help_text=f"At most {MEMBER_CHARACTERS} characters, or {VISITOR_CHARACTERS} for"
        " visitors. It is translated line by line.",
    )
    method = serializers.ChoiceField([m.value for m in Method], default=Method.DEFAULT.value)
    script = serializers.ChoiceField(
        TARGETS, required=False, help_text="For a Taiwanese translation. By default, the corpus's."
    )


class ChoiceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    reading = serializers.CharField()
    probability = serializers.FloatField()


class SegmentSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(source="segment.source")  # type: ignore[assignment]
    target = serializers.CharField(source="segment.target")
    reading = serializers.CharField()
    is_unknown = serializers.BooleanField(source="segment.is_unknown", help_text="It was copied.")
    choices = ChoiceSerializer(many=True)


class LineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    reading = serializers.CharField()
    segments = SegmentSerializer(source="pieces", many=True, help_text="In output order.")


class TranslationSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    reading = serializers.CharField(help_text="Proposed Tâi-lô, for Taiwanese in Han. Else empty.")
    is_on_wrong_side = serializers.BooleanField(
        help_text="The input seems to be in the other language."
    )
    is_complete = serializers.BooleanField(help_text="Nothing in the input was unknown.")
    is_reviewed = serializers.BooleanField(help_text="All of it was taken from reviewed pairs.")
    lines = LineSerializer(many=True)


@extend_schema(tags=["language tools"])
class Translate(Endpoint):
    permission_classes = [permissions.AllowAny]

    @operation(
        "translate_text",
        TranslationSerializer,
        body=SourceTextSerializer,
        also={
            409: OpenApiResponse(
                ErrorSerializer,
                "The translator has nothing to learn from or, with Retry-After, is being trained.",
            ),
            429: OpenApiResponse(ErrorSerializer, "A visitor sent too many requests."),
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """A public corpus needs no token. Visitors get only what publishable documents taught."""
        corpus = open_corpus(request, slug)
        if not corpus.role and not (throttle := VisitorThrottle()).allow_request(request, self):
            raise exceptions.Throttled(throttle.wait())
        sent = self.body(SourceTextSerializer, corpus=corpus)
        text = sent["text"].replace("\r\n", "\n")
        check_length(corpus, text)
        translator = _translator(corpus, sent["source"])
        result = translate_text(translator, text, Method(sent["method"]), sent.get("script"))
        return Response(TranslationSerializer(result).data)


def open_corpus(request: Request, slug: str) -> Corpus:
    if corpus := Corpus.objects.visible_for(request.user).filter(slug=slug).first():
        return corpus
    raise exceptions.NotFound if request.user.is_authenticated else exceptions.NotAuthenticated


def _translator(corpus: Corpus, side: int) -> CorpusTranslator:
    served = served_translator(corpus, side)
    if served is None:
        raise NotYet(_("The translator is learning. Please try again in a moment."))
    if not served.has_learned:
        raise NotTrained
    return served
