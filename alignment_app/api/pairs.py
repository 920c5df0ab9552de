"""Listing pairs, and one pair with its history."""

from typing import Any

from django.contrib.auth.models import User
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.serializers import (
    PairSerializer,
    PairWithWordsSerializer,
    all_shown,
    pair_by_id,
    shown,
    words_shown,
)
from alignment_app.editor.history import Difference, history
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import LinkListField, NumberField, PhraseListField, StateField
from corpus_app.db.paging import ById
from corpus_app.models import Action, SentencePair
from corpus_app.pairs.ids import pair_with_id
from corpus_app.text.syntax.given import tagged_words


class PairFilterSerializer(serializers.Serializer[Any]):
    lasting_id = serializers.CharField(max_length=100, required=False)
    document = NumberField(required=False)
    state = StateField(required=False)
    annotator = serializers.CharField(
        source="annotator__username", max_length=150, required=False, help_text="A user name."
    )

    def validate_annotator(self, name: str) -> str:
        return User.normalize_username(name)


class PairOptionsSerializer(serializers.Serializer[Any]):
    words = serializers.BooleanField(default=False, help_text="Add the words, with their readings.")


class RevisionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(source="revision.version")
    action = serializers.ChoiceField(Action.values, source="revision.action")
    state = StateField(source="revision.state")
    author = serializers.CharField(source="revision.author", allow_null=True)
    created_at = serializers.DateTimeField(source="revision.created_at")
    comment = serializers.CharField(source="revision.comment")
    source = PhraseListField(source="revision.source")  # type: ignore[assignment]
    target = PhraseListField(source="revision.target")
    links = LinkListField(source="revision.links", allow_null=True)
    reading = serializers.CharField(
        source="revision.reading", allow_null=True, help_text="Null if it was not recorded."
    )
    tags = serializers.SerializerMethodField(help_text="The words that had been given tags.")
    links_added = serializers.ListField(child=serializers.CharField())
    links_removed = serializers.ListField(child=serializers.CharField())

    def get_tags(self, change: Difference) -> list[str]:
        return tagged_words(change.revision.tags or "")


@extend_schema(tags=["pairs"])
class Pairs(Endpoint):
    @operation("list_pairs", PairSerializer(many=True), query=PairFilterSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """In the order of the corpus."""
        corpus, wanted = corpus_for(request, slug), self.query(PairFilterSerializer)
        if "lasting_id" in wanted:
            cited = pair_with_id(corpus, wanted.pop("lasting_id"))
            wanted["pk"] = cited.pk if cited else 0
        pairs = SentencePair.objects.of(corpus).standing().filter(**wanted)
        rows = ById(pairs, whole_rows=SentencePair.objects.prefetch_related("annotator"))
        return self.paged(rows, PairSerializer, lambda page: all_shown(corpus, page, self.user))


@extend_schema(tags=["pairs"])
class OnePair(Endpoint):
    @operation("get_pair", PairWithWordsSerializer, query=PairOptionsSerializer)
    def get(self, request: Request, pair_id: int) -> Response:
        """This claims nothing. For an annotator it holds the spacing still, as the editor does."""
        pair = pair_by_id(request, pair_id)
        if pair.corpus.can_annotate and not pair.was_opened:
            SentencePair.objects.filter(pk=pair_id).update(was_opened=True)
            pair = pair_by_id(request, pair_id)
        words = words_shown(pair, self.user) if self.query(PairOptionsSerializer)["words"] else {}
        return Response({**shown(pair, self.user), **words})


@extend_schema(tags=["pairs"])
class History(Endpoint):
    @operation("list_revisions", RevisionSerializer(many=True))
    def get(self, request: Request, pair_id: int) -> Response:
        """Newest first. Others' opinions are left out until the pair is settled."""
        return self.paged(history(pair_by_id(request, pair_id), self.user), RevisionSerializer)
