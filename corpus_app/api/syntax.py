"""Tags, trees and treebanks."""

from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, row_for
from corpus_app.api.fields import LanguageField, NumberField, TextField
from corpus_app.formats.raw import read_file
from corpus_app.models import Role, SentencePair
from corpus_app.syntax.analysis import Analysis, analyse_pair
from corpus_app.syntax.export import download_treebank
from corpus_app.syntax.imports import import_files
from corpus_app.syntax.treebanks import remove_treebank
from corpus_app.syntax.words import shown
from corpus_app.views.downloads import treebank_reply
from corpus_app.views.threads import writes_export


class ParsedWordSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    tag = serializers.CharField(help_text="Empty without a tagger, unless a person gave it.")
    is_tag_proposed = serializers.BooleanField()
    head = serializers.IntegerField(allow_null=True, help_text="From 1. The root's is 0.")
    relation = serializers.CharField(allow_null=True, help_text="Null without a parser.")
    is_arc_proposed = serializers.BooleanField()


class TreesSerializer(serializers.Serializer[Any]):
    source_words = ParsedWordSerializer(many=True)
    target_words = ParsedWordSerializer(many=True)


class TreebankSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    language = serializers.CharField()
    credit = serializers.CharField()
    licence = serializers.CharField()
    tree_count = serializers.IntegerField(help_text="0 for a word list.")
    word_count = serializers.IntegerField()


class TreebankUploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(child=serializers.FileField(), min_length=1, max_length=20)
    language = LanguageField(source="side")
    credit = TextField(1000, default="", allow_blank=True)
    licence = TextField(200, default="", allow_blank=True)


class TreebankReportSerializer(serializers.Serializer[Any]):
    report = serializers.ListField(child=serializers.CharField())


class TreebankExportSerializer(serializers.Serializer[Any]):
    language = LanguageField(source="side", required=False, help_text="By default, the first.")
    document = NumberField(required=False)


@extend_schema(tags=["language tools"])
class Trees(Endpoint):
    @operation("get_trees", TreesSerializer)
    def get(self, request: Request, pair_id: int) -> Response:
        """The pair's words with their tags and trees, proposed where people have given none."""
        pair = row_for(request, SentencePair.objects.shown(), pair_id)
        source, target = map(_words, analyse_pair(pair, self.user))
        return Response(TreesSerializer({"source_words": source, "target_words": target}).data)


@extend_schema(tags=["imports"])
class Treebanks(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation("list_treebanks", TreebankSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For admins."""
        treebanks = corpus_for(request, slug, Role.ADMIN).treebanks
        return self.paged(treebanks.defer("trees", "word_tags"), TreebankSerializer)

    @operation("import_treebank", TreebankReportSerializer, body=TreebankUploadSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. CoNLL-U files, or tables of words with their parts of speech."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        sent = self.body(TreebankUploadSerializer, corpus=corpus)
        report = import_files(corpus, list(map(read_file, sent.pop("file"))), **sent)
        return Response({"report": [line.worded(gettext) for line in report]})


@extend_schema(tags=["imports"])
class OneTreebank(Endpoint):
    @operation("remove_treebank")
    def delete(self, request: Request, slug: str, treebank_id: int) -> Response:
        """For admins."""
        treebanks = corpus_for(request, slug, Role.ADMIN).treebanks
        remove_treebank(get_object_or_404(treebanks, pk=treebank_id))
        return Response(status=204)


@writes_export()
@extend_schema(tags=["language tools"])
class TreebankExport(Endpoint):
    @operation(
        "export_treebank", OpenApiTypes.BINARY, query=TreebankExportSerializer, types=["text/plain"]
    )
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """For admins. One language as CoNLL-U, with what is automatic marked."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        asked = self.query(TreebankExportSerializer, corpus=corpus)
        side = asked.get("side", 0)
        return treebank_reply(corpus, side, download_treebank(corpus, side, asked.get("document")))


def _words(analysis: Analysis) -> list[dict[str, Any]]:
    tree, given = analysis.tree, analysis.given
    return [
        {
            "text": shown(word),
            "tag": tree.tags[n],
            "is_tag_proposed": tree.tags[n] != given.tags[n],
            "head": tree.heads[n] if tree.heads else None,
            "relation": tree.relations[n] if tree.heads else None,
            "is_arc_proposed": bool(tree.heads) and not given.heads,
        }
        for n, word in enumerate(analysis.words)
    ]
