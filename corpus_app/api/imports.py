"""Sending files, and following the job that imports them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, row_for
from corpus_app.api.fields import LanguageField
from corpus_app.formats.raw import ENCODING_NAMES, read_file
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.formats.tables.columns import ROLES
from corpus_app.imports import tasks
from corpus_app.imports.read import ImportOptions
from corpus_app.models import ImportJob, ImportState, Role


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(child=serializers.FileField(), allow_empty=False)
    preview = serializers.BooleanField(default=False, help_text="Stop once the files are checked.")
    as_reviewed = serializers.BooleanField(default=False, help_text="Its links are reviewed.")
    spaces = serializers.ChoiceField([Spaces.PHRASES.value, Spaces.WORDS.value], required=False)
    has_header = serializers.BooleanField(allow_null=True, default=None)
    rows_are_paragraphs = serializers.BooleanField(default=False)
    line_parallel = serializers.BooleanField(default=False, help_text="One file a language.")
    prose = serializers.BooleanField(
        default=False, help_text="Two running texts, whose paragraphs need not match."
    )
    alternating = serializers.BooleanField(
        default=False, help_text="The lines are in the two languages by turns."
    )
    encoding = serializers.ChoiceField(list(ENCODING_NAMES), required=False)
    split_examples = serializers.BooleanField(default=False, help_text="Rows such as a/b.")
    only_language = LanguageField(
        source="only_side", required=False, help_text="The tag of text that is to be translated."
    )
    exclude_definitions = serializers.BooleanField(default=False)
    is_reference = serializers.BooleanField(default=False, help_text="It only teaches the models.")
    updates = serializers.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        required=False,
        help_text="The id of the document that the file corrects, or 0 to import it as new.",
    )
    overwrite = serializers.BooleanField(
        default=False, help_text="An update wins over people's work."
    )
    title = serializers.CharField(max_length=300, required=False)
    credit = serializers.CharField(required=False)
    licence = serializers.CharField(max_length=200, required=False)
    is_publishable = serializers.BooleanField(default=True)

    def get_fields(self) -> dict[str, Any]:
        hint = "A column's name, or its number from 1."
        return super().get_fields() | {
            f"{role}_column": serializers.CharField(
                source=f"columns.{role}", max_length=200, required=False, help_text=hint
            )
            for role in ROLES
        }


class JobSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(ImportState.values)
    stored = serializers.IntegerField(help_text="How many of the `total` pairs are stored.")
    total = serializers.IntegerField()
    problems = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(child=serializers.CharField())
    report = serializers.CharField()
    documents = serializers.ListField(child=serializers.IntegerField())

    def to_representation(self, job: ImportJob) -> dict[str, Any]:
        return super().to_representation(tasks.job_status(job))


class JobFilterSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(ImportState.values, required=False)


@extend_schema(tags=["imports"])
class Imports(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation("import_files", JobSerializer, status=202, body=UploadSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. Follow the job until it is `done` or `failed`. A small one ends at once."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        sent = self.body(UploadSerializer, corpus=corpus)
        files = [read_file(file) for file in sent.pop("file")]
        preview, options = sent.pop("preview"), ImportOptions(**sent)
        job = tasks.start_import(corpus, self.user, files, options, preview=preview)
        return Response(JobSerializer(job).data, status=202)


@extend_schema(tags=["imports"])
class Jobs(Endpoint):
    @operation("list_jobs", JobSerializer(many=True), query=JobFilterSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """For admins. Newest first."""
        jobs = corpus_for(request, slug, Role.ADMIN).import_jobs.order_by("-pk")
        return self.paged(jobs.filter(**self.query(JobFilterSerializer)), JobSerializer)


@extend_schema(tags=["imports"])
class OneJob(Endpoint):
    @operation("get_job", JobSerializer)
    def get(self, request: Request, job_id: int) -> Response:
        return Response(JobSerializer(_job_for(request, job_id)).data)

    @operation("undo_import")
    def delete(self, request: Request, job_id: int) -> Response:
        """Cancels the job or, if nobody has worked on them, withdraws its documents."""
        tasks.undo_import(_job_for(request, job_id))
        return Response(status=204)


@extend_schema(tags=["imports"])
class StoreJob(Endpoint):
    @operation("store_previewed_import", JobSerializer, status=202)
    def post(self, request: Request, job_id: int) -> Response:
        job = _job_for(request, job_id)
        job = tasks.continue_import(job, ImportOptions(**job.options), store=True)
        return Response(JobSerializer(job).data, status=202)


def _job_for(request: Request, job_id: int) -> ImportJob:
    job: ImportJob = row_for(request, ImportJob.objects.all(), job_id, Role.ADMIN)
    return job
