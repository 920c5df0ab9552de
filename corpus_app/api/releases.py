"""Data on its way out: exports of the corpus as it is now, and frozen releases."""

from typing import Any

from django.http import FileResponse, Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import NumberField
from corpus_app.exports import FORMATS, export
from corpus_app.models import Release, ReleaseState, Role
from corpus_app.releases import publishing
from corpus_app.releases.build import make_release
from corpus_app.text.readings.writing import TARGETS
from corpus_app.views.downloads import export_reply, release_reply
from corpus_app.views.threads import writes_export

_EXPORT_TYPES = dict.fromkeys(form.content_type.split(";")[0] for form in FORMATS.values())


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS))
    with_proposals = serializers.BooleanField(default=False, help_text="Unreviewed pairs too.")
    script = serializers.ChoiceField(
        TARGETS, default=None, help_text="Convert the Taiwanese, phrase for phrase."
    )


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    state = serializers.ChoiceField(ReleaseState.values)
    documents = serializers.ListField(source="document_ids", child=serializers.IntegerField())
    pairs = serializers.IntegerField(source="facts.pairs", allow_null=True)
    other_columns = serializers.ListField(child=serializers.CharField())
    authors = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Release
        fields = ["name", "state", "created_at", "is_public", "documents", "pairs"]
        fields += ["other_columns", "authors", "sha256", "size"]


class NewReleaseSerializer(serializers.ModelSerializer[Release]):
    documents = serializers.ListField(
        child=NumberField(), required=False, help_text="By default, all that may be published."
    )
    authors = serializers.ListField(child=serializers.CharField(), default=list)
    credits_people = serializers.BooleanField(default=False, help_text="Name its annotators.")
    other_columns = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="The names of imported tables' other columns to put in. By default, none.",
    )

    class Meta:
        model = Release
        fields = ["name", "documents", "credits_people", "other_columns", "authors"]


class PublishingSerializer(serializers.Serializer[Any]):
    is_public = serializers.BooleanField()


@writes_export()
@extend_schema(tags=["exports and releases"])
class Export(Endpoint):
    @operation("export_corpus", OpenApiTypes.BINARY, query=ExportSerializer, types=_EXPORT_TYPES)
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The reviewed pairs, in the order of the corpus."""
        corpus, asked = corpus_for(request, slug), self.query(ExportSerializer)
        chunks = export(
            corpus, asked["format"], with_proposals=asked["with_proposals"], script=asked["script"]
        )
        return export_reply(corpus, asked["format"], chunks, asked["script"])


@extend_schema(tags=["exports and releases"])
class Releases(Endpoint):
    @operation("list_releases", ReleaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged(corpus_for(request, slug).releases.all(), ReleaseSerializer)

    @operation("make_release", ReleaseSerializer, status=202, body=NewReleaseSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. A large release is `building` at first: follow it until it is `frozen`."""
        corpus, sent = corpus_for(request, slug, Role.ADMIN), self.body(NewReleaseSerializer)
        release = make_release(
            corpus,
            sent["name"],
            sent.get("documents"),
            credits_people=sent["credits_people"],
            other_columns=sent["other_columns"],
            authors=sent["authors"],
        )
        return Response(ReleaseSerializer(release).data, status=202)


@extend_schema(tags=["exports and releases"])
class OneRelease(Endpoint):
    @operation("get_release", ReleaseSerializer)
    def get(self, request: Request, slug: str, name: str) -> Response:
        return Response(ReleaseSerializer(_release_for(request, slug, name)).data)

    @operation("withdraw_release")
    def delete(self, request: Request, slug: str, name: str) -> Response:
        """For admins. Its zip is deleted for good, and its name is never used again."""
        publishing.withdraw_release(_release_for(request, slug, name, Role.ADMIN))
        return Response(status=204)


@extend_schema(tags=["exports and releases"])
class Publishing(Endpoint):
    @operation("publish_release", ReleaseSerializer, body=PublishingSerializer)
    def put(self, request: Request, slug: str, name: str) -> Response:
        """For admins. Anyone can download a public release from its page."""
        release = _release_for(request, slug, name, Role.ADMIN)
        publishing.set_public(release, self.body(PublishingSerializer)["is_public"])
        return Response(ReleaseSerializer(release).data)


@extend_schema(tags=["exports and releases"])
class Download(Endpoint):
    @operation("download_release", OpenApiTypes.BINARY, types=["application/zip"])
    def get(self, request: Request, slug: str, name: str) -> FileResponse:
        release = _release_for(request, slug, name)
        if release.state != ReleaseState.FROZEN:
            raise Http404
        if release.zip_is_lost():
            raise exceptions.NotFound(publishing.LOST_ZIP)
        return release_reply(release)


def _release_for(request: Request, slug: str, name: str, role: Role = Role.VIEWER) -> Release:
    return get_object_or_404(corpus_for(request, slug, role).releases, name=name)
