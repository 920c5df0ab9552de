from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import LanguageField, TextField
from corpus_app.models import Role
from translate_app.models import LONGEST_BLOCK, Block
from translate_app.translator.blocks import block


class NewBlockSerializer(serializers.Serializer[Any]):
    source = LanguageField(source="side", help_text="The tag of the phrase's language.")  # type: ignore[assignment]
    phrase = TextField(LONGEST_BLOCK, source="source")
    translation = TextField(LONGEST_BLOCK, source="target", allow_blank=True)


class BlockSerializer(NewBlockSerializer):
    id = serializers.IntegerField()
    source = serializers.SerializerMethodField()  # type: ignore[assignment]
    author = serializers.CharField()

    def get_source(self, blocked: Block) -> str:
        return blocked.corpus.languages[blocked.side]


@extend_schema(tags=["translating"])
class Blocks(Endpoint):
    @operation("list_blocks", BlockSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For reviewers. Newest first."""
        return self.paged(_blocks(request, slug), BlockSerializer)

    @operation("block_translation", BlockSerializer, body=NewBlockSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For reviewers. The translator stops giving it at once."""
        corpus = corpus_for(request, slug, Role.REVIEWER)
        blocked = block(corpus, self.user, **self.body(NewBlockSerializer, corpus=corpus))
        return Response(BlockSerializer(blocked).data)


@extend_schema(tags=["translating"])
class OneBlock(Endpoint):
    @operation("unblock_translation")
    def delete(self, request: Request, slug: str, block_id: int) -> Response:
        get_object_or_404(_blocks(request, slug), pk=block_id).delete()
        return Response(status=204)


def _blocks(request: Request, slug: str) -> QuerySet[Block]:
    blocks = Block.objects.filter(corpus=corpus_for(request, slug, Role.REVIEWER))
    return blocks.select_related("author", "corpus").order_by("-pk")
