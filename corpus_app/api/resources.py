from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.models import Role
from corpus_app.resources.catalogue import resources_for
from corpus_app.resources.tasks import start_load, statuses


class ResourceSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="resource.key")
    title = serializers.CharField(source="resource.title")
    credit = serializers.CharField(source="resource.credit")
    licence = serializers.CharField(source="resource.licence.name")
    is_loaded = serializers.BooleanField()
    is_loading = serializers.BooleanField()
    report = serializers.ListField(child=serializers.CharField(), help_text="Of the last load.")
    problem = serializers.CharField(help_text="Why the last load failed.")


class LoadSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=40)

    def validate_key(self, key: str) -> str:
        if key not in resources_for(self.context["corpus"]):
            raise serializers.ValidationError("This corpus is offered no such resource.")
        return key


@extend_schema(tags=["imports"])
class Resources(Endpoint):
    @operation("list_resources", ResourceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For admins. The public corpora and word lists that can be loaded."""
        found = statuses(corpus_for(request, slug, Role.ADMIN))
        return self.paged(list(found.values()), ResourceSerializer)

    @operation("load_resource", ResourceSerializer, status=202, body=LoadSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. Downloads and loads one. Follow the list until `is_loading` is false."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        key = self.body(LoadSerializer, corpus=corpus)["key"]
        start_load(corpus, resources_for(corpus)[key], None)
        return Response(ResourceSerializer(statuses(corpus)[key]).data, status=202)
