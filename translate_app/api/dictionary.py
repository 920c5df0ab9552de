from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import LanguageField, TextField
from corpus_app.models import Corpus
from corpus_app.text.pairs import entry_label
from corpus_app.views.threads import writes_export
from translate_app.dictionary.counting import catch_up
from translate_app.dictionary.lookup import UNLINKED, find_entries, with_translations
from translate_app.dictionary.new_terms import new_terms
from translate_app.dictionary.scripts import readings
from translate_app.models import Entry, EntryClass, EntryKind
from translate_app.views.downloads import TYPES, dictionary_reply

# The list of entries gives JSON.
_FILES = "tsv", "xlsx", "lift"


class DirectionSerializer(serializers.Serializer[Any]):
    source = LanguageField(source="side", required=False)  # type: ignore[assignment]


class DictionaryExportSerializer(DirectionSerializer):
    format = serializers.ChoiceField(_FILES, default="tsv")
    kind = serializers.ChoiceField(EntryKind.values, default=EntryKind.PHRASES.value)


class NewTermSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    count = serializers.IntegerField(source="occurrences")
    score = serializers.FloatField(help_text="Mutual information, in bits.")


class SearchSerializer(DirectionSerializer):
    query = TextField(required=False, help_text="Looks in both languages, whatever `source` is.")
    entry_class = serializers.ChoiceField([*EntryClass.values, UNLINKED], required=False)
    punctuation = serializers.BooleanField(default=False, help_text="List punctuation marks too.")


class CountedSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="`~` stands for a gap.")
    count = serializers.IntegerField()


class EntrySerializer(CountedSerializer):
    language = serializers.CharField()
    reading = serializers.CharField(
        allow_blank=True, help_text="As a pair or a word list gives it."
    )
    entry_class = serializers.ChoiceField(EntryClass.values, allow_null=True)
    unlinked_count = serializers.IntegerField(help_text="How often it had no counterpart.")
    translations = CountedSerializer(many=True)


@extend_schema(tags=["language tools"])
class Entries(Endpoint):
    @operation("list_entries", EntrySerializer(many=True), query=SearchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The phrase dictionary of the reviewed pairs, commonest entries first."""
        corpus = corpus_for(request, slug)
        wanted = {"side": 0, **self.query(SearchSerializer, corpus=corpus)}
        catch_up(corpus)
        entries = find_entries(corpus, **wanted)
        return self.paged(entries, EntrySerializer, lambda page: _rows(corpus, page))


@extend_schema(tags=["language tools"])
class NewTerms(Endpoint):
    @operation("list_new_terms", NewTermSerializer(many=True), query=DirectionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Recurring strings that no entry has, best first. Training finds them."""
        corpus = corpus_for(request, slug)
        side = self.query(DirectionSerializer, corpus=corpus).get("side", 0)
        return self.paged(new_terms(corpus, side) or [], NewTermSerializer)


@writes_export()
@extend_schema(tags=["language tools"])
class DictionaryExport(Endpoint):
    @operation(
        "export_dictionary",
        OpenApiTypes.BINARY,
        query=DictionaryExportSerializer,
        types=[TYPES[name].split(";")[0] for name in _FILES],
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The phrase dictionary as a file."""
        corpus = corpus_for(request, slug)
        asked = self.query(DictionaryExportSerializer, corpus=corpus)
        if asked["kind"] == EntryKind.WORDS and asked["format"] != "lift":
            raise serializers.ValidationError({"format": gettext("Words come as LIFT only.")})
        side, kind = asked.get("side", 0), EntryKind(asked["kind"])
        return dictionary_reply(corpus, side, asked["format"], kind)


def _rows(corpus: Corpus, entries: Sequence[Entry]) -> list[dict[str, object]]:
    known = readings(corpus, entries)
    return [
        {
            "text": entry_label(entry.spelling),
            "reading": known.get(entry.pk, ""),
            "count": entry.count,
            "language": corpus.languages[entry.side],
            "entry_class": entry.entry_class or None,
            "unlinked_count": entry.unlinked_count,
            "translations": [{"text": entry_label(h.spelling), "count": n} for h, n in found],
        }
        for entry, found in with_translations(entries)
    ]
