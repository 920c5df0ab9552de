"""Research queries: hits, frequency lists, collocates and a person's codes."""

from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for, pair_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.errors import ErrorSerializer
from corpus_app.api.fields import LanguageField, NumberField, TextField
from corpus_app.models.codes import MAX_CODE_LENGTH, MAX_HIT_LENGTH
from corpus_app.queries.codes import codes_of, set_code, with_codes
from corpus_app.queries.indexing import current_index
from corpus_app.queries.results import MAX_WINDOW, HitOrder, LinkFilter, Query, Results
from corpus_app.text.limits import MAX_CHARACTERS
from corpus_app.text.queries.language import MAX_LENGTH

_WAITING = {409: OpenApiResponse(ErrorSerializer, "The corpus is being indexed. Ask again soon.")}


class NotIndexed(exceptions.APIException):
    status_code = 409


class QuerySerializer(serializers.Serializer[Any]):
    query = TextField(MAX_LENGTH, required=False, help_text="As on the page. By default, any word.")
    language = LanguageField(source="side", required=False, help_text="By default, the first.")
    linked_to = TextField(MAX_LENGTH, required=False, help_text="A query in the other language.")
    links = serializers.ChoiceField(LinkFilter.values, required=False)
    reviewed = serializers.BooleanField(default=False, help_text="Only in reviewed pairs.")
    document = NumberField(required=False)
    column = TextField(required=False, help_text="One of the documents' other columns.")
    value = TextField(required=False, help_text="What that column must hold.")
    sample = NumberField(required=False, help_text="Draw so many of the hits at random.")
    seed = NumberField(required=False)


class LinesQuerySerializer(QuerySerializer):
    order = serializers.ChoiceField(HitOrder.values, required=False)


class CollocatesQuerySerializer(QuerySerializer):
    before = serializers.IntegerField(min_value=0, max_value=MAX_WINDOW, default=Query.before)
    after = serializers.IntegerField(min_value=0, max_value=MAX_WINDOW, default=Query.after)


class CodedHitSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_HIT_LENGTH, help_text="The hit, closed up.")
    occurrence = serializers.IntegerField(
        min_value=0, max_value=MAX_CHARACTERS, help_text="How often `text` stands before it."
    )
    code = TextField(MAX_CODE_LENGTH, allow_blank=True, help_text="Your own. Empty for none.")


class NewCodeSerializer(CodedHitSerializer):
    pair = NumberField()
    language = LanguageField(source="side")


class CodeSerializer(CodedHitSerializer):
    pair = serializers.IntegerField(source="pair_id")
    language = serializers.CharField()


def _words(name: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), source=f"line.{name}")


class HitLineSerializer(CodedHitSerializer):
    pair = serializers.IntegerField(source="line.pair")
    document = serializers.IntegerField(source="line.document")
    is_reviewed = serializers.BooleanField(source="line.is_reviewed")
    left, words, right = _words("left"), _words("words"), _words("right")
    readings, tags = _words("readings"), _words("tags")
    translation, linked = _words("translated_words"), _words("linked_words")


class CountedItemSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    reading = serializers.CharField()
    tag = serializers.CharField(help_text="Its commonest.")
    count = serializers.IntegerField(source="times")
    score = serializers.FloatField(help_text="Per million words. For a collocate, logDice.")


class QueryEndpoint(Endpoint):
    def results(self, shape: type[QuerySerializer]) -> Results:
        corpus = corpus_for(self.request, self.kwargs["slug"])
        query = Query(**self.query(shape, corpus=corpus))
        if not (index := current_index(corpus)):
            raise NotIndexed(gettext("The corpus is being indexed. Ask again soon."))
        return Results(corpus, index, query)


@extend_schema(tags=["language tools"])
class Hits(QueryEndpoint):
    @operation(
        "query_hits", HitLineSerializer(many=True), query=LinesQuerySerializer, also=_WAITING
    )
    def get(self, request: Request, slug: str) -> Response:
        """Each hit in its context. Words, readings and tags are proposed where none are given."""
        results = self.results(LinesQuerySerializer)
        side = results.query.side
        return self.paged(
            results, HitLineSerializer, lambda page: with_codes(self.user, side, page)
        )


@extend_schema(tags=["language tools"])
class Frequencies(QueryEndpoint):
    @operation("count_hits", CountedItemSerializer(many=True), query=QuerySerializer, also=_WAITING)
    def get(self, request: Request, slug: str) -> Response:
        """How often each wording of the hits occurs. Without a query, the list of all words."""
        return self.paged(self.results(QuerySerializer).frequencies(), CountedItemSerializer)


@extend_schema(tags=["language tools"])
class Collocates(QueryEndpoint):
    @operation(
        "list_collocates",
        CountedItemSerializer(many=True),
        query=CollocatesQuerySerializer,
        also=_WAITING,
    )
    def get(self, request: Request, slug: str) -> Response:
        """The words that stand near the hits at least twice, by logDice."""
        found = self.results(CollocatesQuerySerializer).collocates()
        return self.paged(found, CountedItemSerializer)


@extend_schema(tags=["language tools"])
class Codes(Endpoint):
    @operation("list_codes", CodeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your own codes on hits."""
        codes = codes_of(corpus_for(request, slug), self.user).select_related("pair__corpus")
        return self.paged(codes.order_by("pk"), CodeSerializer)

    @operation("code_hit", body=NewCodeSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Gives a hit your code. `text` and `occurrence` are as the list of hits has them."""
        sent = self.body(NewCodeSerializer, corpus=corpus_for(request, slug))
        set_code(self.user, pair_for(request, slug, sent.pop("pair")), **sent)
        return Response(status=204)
