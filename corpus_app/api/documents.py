from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, changed, operation, row_for
from corpus_app.api.fields import PhraseListField, TextField
from corpus_app.documents import deletion
from corpus_app.documents.definitions import definition_ids
from corpus_app.documents.export import DOCUMENT_FORMATS
from corpus_app.formats.records import tidy_lines
from corpus_app.models import Document, Role
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from corpus_app.training.schedule import retrain_soon
from corpus_app.views.downloads import document_reply
from corpus_app.views.threads import writes_export


class DocumentSerializer(serializers.ModelSerializer[Document]):
    corpus = serializers.CharField(source="corpus.slug", read_only=True)
    title = TextField(max_length=300)
    licence = TextField(max_length=200, allow_blank=True)

    class Meta:
        model = Document
        fields = [
            *("id", "corpus", "title", "credit", "licence", "is_publishable", "is_reference"),
            *("teaches_translator", "created_at"),
        ]

    def validate_credit(self, credit: str) -> str:
        return tidy_lines(credit)


class DocumentFilterSerializer(serializers.Serializer[None]):
    title = serializers.CharField(
        source="title__icontains", max_length=300, required=False, help_text="Part of the title."
    )
    is_publishable = serializers.BooleanField(required=False)
    is_reference = serializers.BooleanField(default=False, help_text="List the reference text.")


@extend_schema(tags=["documents"])
class Documents(Endpoint):
    @operation("list_documents", DocumentSerializer(many=True), query=DocumentFilterSerializer)
    def get(self, request: Request, slug: str) -> Response:
        documents = corpus_for(request, slug).documents.with_reference()
        wanted = documents.filter(**self.query(DocumentFilterSerializer))
        return self.paged(wanted, DocumentSerializer)


@extend_schema(tags=["documents"])
class OneDocument(Endpoint):
    @operation("get_document", DocumentSerializer)
    def get(self, request: Request, document_id: int) -> Response:
        return Response(
            DocumentSerializer(
                row_for(request, Document.objects.with_reference(), document_id)
            ).data
        )

    @operation("change_document", DocumentSerializer, body=DocumentSerializer)
    def patch(self, request: Request, document_id: int) -> Response:
        """For admins."""
        document = row_for(request, Document.objects.with_reference(), document_id, Role.ADMIN)
        document.save(update_fields=changed(document, DocumentSerializer, request.data))
        retrain_soon(document.corpus_id)
        return Response(DocumentSerializer(document).data)

    @operation("withdraw_document")
    def delete(self, request: Request, document_id: int) -> Response:
        """For admins, and only until someone has worked on it."""
        deletion.withdraw(
            row_for(request, Document.objects.with_reference(), document_id, Role.ADMIN)
        )
        return Response(status=204)


class DocumentTitleSerializer(serializers.Serializer[None]):
    title = TextField(help_text="The document's title, to show that you mean it.")


@extend_schema(tags=["documents"])
class DocumentErasure(Endpoint):
    @operation("delete_document_for_good", body=DocumentTitleSerializer)
    def post(self, request: Request, document_id: int) -> Response:
        """For admins. All work on it goes too, and the releases that hold it are withdrawn."""
        document = row_for(request, Document.objects.with_reference(), document_id, Role.ADMIN)
        if self.body(DocumentTitleSerializer)["title"] != tidy(document.title):
            raise InputError("Nothing was deleted: that is not the document's title.")
        deletion.delete_for_good(document)
        return Response(status=204)


class LikelyDefinitionSerializer(serializers.Serializer[None]):
    id = serializers.IntegerField()
    version = serializers.IntegerField()
    source = PhraseListField()  # type: ignore[assignment]
    target = PhraseListField()


@extend_schema(tags=["documents"])
class Definitions(Endpoint):
    @operation("list_likely_definitions", LikelyDefinitionSerializer(many=True))
    def get(self, request: Request, document_id: int) -> Response:
        """For admins. Unreviewed pairs that seem to explain a word and not to translate it."""
        document = row_for(request, Document.objects.with_reference(), document_id, Role.ADMIN)
        ids = definition_ids(document)
        return self.paged(
            ids, LikelyDefinitionSerializer, lambda page: document.pairs.filter(pk__in=page)
        )


class DocumentExportSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(list(DOCUMENT_FORMATS), default="docx")


@writes_export()
@extend_schema(tags=["documents"])
class DocumentExport(Endpoint):
    @operation(
        "export_document",
        OpenApiTypes.BINARY,
        query=DocumentExportSerializer,
        types=[form.content_type.split(";")[0] for form in DOCUMENT_FORMATS.values()],
    )
    def get(self, request: Request, document_id: int) -> StreamingHttpResponse:
        """All its text in order, each paragraph with its translation."""
        document = row_for(request, Document.objects.shown(), document_id)
        return document_reply(document, self.query(DocumentExportSerializer)["format"])
