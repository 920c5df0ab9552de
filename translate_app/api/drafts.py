"""Translating a one-language document, and sending in a pair."""

from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.actions import WriteEndpoint, WriteSerializer, write_operation
from alignment_app.api.serializers import PairSerializer, shown
from alignment_app.queue import Queue, Task
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import TextField
from corpus_app.models import Role
from corpus_app.pairs.suggestions import suggest_pair
from translate_app.translator import drafts

_DRAFT = (
    "The machine translation that you started from, or empty. One that is left as it was teaches"
    " no model until it is reviewed."
)


class SentenceToTranslateSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    version = serializers.IntegerField()
    language = serializers.CharField(help_text="The tag of `text`.")
    text = serializers.CharField()
    draft = serializers.CharField(help_text="The translator's. Empty if it has learned nothing.")
    copied = serializers.ListField(child=serializers.CharField(), help_text="What it did not know.")


class FinishedTranslationSerializer(WriteSerializer):
    text = TextField()
    draft = TextField(allow_blank=True, help_text=_DRAFT)


class SuggestionSerializer(serializers.Serializer[Any]):
    source = TextField()  # type: ignore[assignment]
    target = TextField()
    source_draft = TextField(allow_blank=True, default="", help_text=_DRAFT)
    target_draft = TextField(allow_blank=True, default="", help_text=_DRAFT)


@extend_schema(tags=["translating"])
class NextSentence(Endpoint):
    @operation(
        "claim_next_sentence",
        SentenceToTranslateSerializer,
        also={204: OpenApiResponse(description="No sentence is left.")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """One that waits for its translation. Each call gives another."""
        corpus = corpus_for(request, slug, Role.ANNOTATOR)
        pair = Queue(corpus, self.user, task=Task.TRANSLATE, repeats_claims=False).next_pair()
        if pair is None:
            return Response(status=204)
        draft, copied = drafts.draft_of(pair)
        given = {
            "language": corpus.languages[drafts.given_side(pair)],
            "text": drafts.given_text(pair),
        }
        return Response(
            {"id": pair.pk, "version": pair.version, **given, "draft": draft, "copied": copied}
        )


@extend_schema(tags=["translating"])
class PairTranslation(WriteEndpoint):
    @write_operation("translate_pair", FinishedTranslationSerializer)
    def put(self, request: Request, pair_id: int) -> Response:
        """Gives an untranslated sentence its other side. It then waits to be aligned."""
        write, sent = self.read(FinishedTranslationSerializer)
        return self.reply(drafts.finish(write, self.pair, sent["text"], sent["draft"]))


@extend_schema(tags=["translating"])
class Suggestions(Endpoint):
    @operation("suggest_pair", PairSerializer, body=SuggestionSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Adds an unreviewed pair, or gives the same one that was suggested before."""
        corpus, sent = corpus_for(request, slug, Role.ANNOTATOR), self.body(SuggestionSerializer)
        started_from = sent["source_draft"], sent["target_draft"]
        pair = suggest_pair(corpus, self.user, sent["source"], sent["target"], started_from)
        pair.corpus = corpus
        return Response(shown(pair, self.user))
