"""The dictionaries as visitors may see them too, and reviewers' notes on their entries."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.errors import ErrorSerializer, NotYet
from corpus_app.api.fields import LanguageField, TextField
from corpus_app.formats.records import tidy_lines
from corpus_app.models import Audience, Role
from corpus_app.models.links import MAX_KEY_LENGTH
from translate_app.api.translation import open_corpus
from translate_app.demo.throttle import VisitorThrottle
from translate_app.dictionary.counting import catch_up
from translate_app.dictionary.notes import MAX_NOTE_LENGTH, note_entry
from translate_app.dictionary.uses import StillCounting, Uses
from translate_app.models import EntryKind, EntryStatus


class WhichDictionarySerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(EntryKind.values, default=EntryKind.WORDS.value)
    source = LanguageField(source="side", required=False)  # type: ignore[assignment]


class ArticleSearchSerializer(WhichDictionarySerializer):
    query = TextField(default="", max_length=100, allow_blank=True)


class NoteSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(EntryStatus.values, allow_blank=True)
    text = serializers.CharField(allow_blank=True, max_length=MAX_NOTE_LENGTH)
    version = serializers.IntegerField(min_value=0, help_text="0 where there is no note yet.")


class NewNoteSerializer(WhichDictionarySerializer, NoteSerializer):
    key = serializers.CharField(max_length=MAX_KEY_LENGTH, trim_whitespace=False)


class SenseSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(source="spelling")
    count = serializers.IntegerField(source="times")


class CountedReadingSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    is_proposed = serializers.BooleanField()


class PartOfSpeechSerializer(serializers.Serializer[Any]):
    tag = serializers.CharField()
    is_proposed = serializers.BooleanField()


class ArticleSerializer(SenseSerializer):
    key = serializers.CharField()
    other_spellings = serializers.ListField(child=serializers.CharField())
    readings = CountedReadingSerializer(many=True)
    tags = PartOfSpeechSerializer(many=True)
    translations = SenseSerializer(many=True, source="senses")
    note = NoteSerializer(allow_null=True)


@extend_schema(tags=["language tools"])
class Articles(Endpoint):
    permission_classes = [permissions.AllowAny]

    @operation(
        "list_articles",
        ArticleSerializer(many=True),
        query=ArticleSearchSerializer,
        also={409: OpenApiResponse(ErrorSerializer, "A visitor's search must wait for a count.")},
    )
    def get(self, request: Request, slug: str) -> Response:
        """Words or phrases. Without a role, only what a public corpus may publish."""
        corpus = open_corpus(request, slug)
        if not corpus.role and not (throttle := VisitorThrottle()).allow_request(request, self):
            raise exceptions.Throttled(throttle.wait())
        asked = self.query(ArticleSearchSerializer, corpus=corpus)
        uses = Uses(corpus, EntryKind(asked["kind"]), asked.get("side", 0), corpus.audience)
        if corpus.role and asked["query"] and uses.kind == EntryKind.PHRASES:
            catch_up(corpus)
        try:
            rows = uses.headwords(asked["query"])
        except StillCounting as error:
            raise NotYet(_("The entries are being counted")) from error
        return self.paged(rows, ArticleSerializer, lambda page: uses.articles([k for k, _ in page]))


@extend_schema(tags=["language tools"])
class Notes(Endpoint):
    @operation("note_entry", NoteSerializer, body=NewNoteSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """For reviewers: approve, hide or annotate an entry."""
        corpus = corpus_for(request, slug, Role.REVIEWER)
        sent = self.body(NewNoteSerializer, corpus=corpus)
        uses = Uses(corpus, EntryKind(sent["kind"]), sent.get("side", 0), Audience.MEMBERS)
        text = tidy_lines(sent["text"])
        note = note_entry(uses, sent["key"], self.user, sent["version"], sent["status"], text)
        return Response(NoteSerializer(note).data)
