from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, valid_form
from corpus_app.api.fields import ReportSerializer, TextField
from corpus_app.models import Role
from corpus_app.models.variants import MAX_VARIANT_LENGTH
from corpus_app.variants.forms import VariantFilesForm, VariantForm
from corpus_app.variants.imports import store_variants
from corpus_app.variants.table import add_variants, find_variants


class VariantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    word = TextField(MAX_VARIANT_LENGTH)
    variant = TextField(MAX_VARIANT_LENGTH)


class VariantSearchSerializer(serializers.Serializer[Any]):
    query = TextField(MAX_VARIANT_LENGTH, default="")


class VariantAddedSerializer(serializers.Serializer[Any]):
    is_new = serializers.BooleanField(help_text="False if the two found each other already.")


class VariantFilesSerializer(serializers.Serializer[Any]):
    variants = serializers.FileField(help_text="The Ministry's variant table, as JSON.")
    headwords = serializers.FileField(help_text="A table with the columns 主編碼 and 詞目.")


@extend_schema(tags=["word lists"])
class Variants(Endpoint):
    @operation("list_variants", VariantSerializer(many=True), query=VariantSearchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """For admins. Newest first."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        found = find_variants(corpus, **self.query(VariantSearchSerializer))
        return self.paged(found, VariantSerializer)

    @operation("add_variant", VariantAddedSerializer, body=VariantSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. A search for either then finds both."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        pair = valid_form(VariantForm(self.body(VariantSerializer))).pair
        return Response({"is_new": bool(add_variants(corpus, [pair]))})


@extend_schema(tags=["word lists"])
class OneVariant(Endpoint):
    @operation("remove_variant")
    def delete(self, request: Request, slug: str, variant_id: int) -> Response:
        get_object_or_404(corpus_for(request, slug, Role.ADMIN).variants, pk=variant_id).delete()
        return Response(status=204)


@extend_schema(tags=["word lists"])
class VariantImport(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation("import_variants", ReportSerializer, body=VariantFilesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        form = valid_form(VariantFilesForm({}, self.body(VariantFilesSerializer)))
        return Response({"report": store_variants(corpus, form.table, gettext)})
