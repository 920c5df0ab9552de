"""Assignments, the inbox and the dashboard's figures."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.forms import AssignmentForm, SharingForm
from alignment_app.queue import assignments, inbox_of
from alignment_app.queue.tasks import assignments_in
from alignment_app.team import activity
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, valid_form
from corpus_app.api.fields import NumberField
from corpus_app.models import Corpus, Document, Role
from corpus_app.pairs import comparisons


class PeopleSerializer(serializers.Serializer[Any]):
    people = serializers.ListField(child=NumberField(), max_length=1000, help_text="Members' ids.")


class SharingSerializer(PeopleSerializer):
    people_each = serializers.IntegerField(min_value=1, max_value=3, default=1)


class SharedSerializer(serializers.Serializer[Any]):
    documents = serializers.IntegerField(help_text="How many were dealt.")


class AssignmentSerializer(serializers.Serializer[Any]):
    document = serializers.IntegerField(source="pk")
    title = serializers.CharField()
    people = serializers.SerializerMethodField(help_text="Members' ids. Empty: it is open to all.")

    def get_people(self, document: Document) -> list[int]:
        return sorted(assignment.user_id for assignment in document.assignments.all())


class WaitingSerializer(serializers.Serializer[Any]):
    task = serializers.CharField(help_text="As `next/` takes it.")
    pairs = serializers.IntegerField()


class InboxSerializer(serializers.Serializer[Any]):
    tasks = WaitingSerializer(many=True)


class PersonActivitySerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="name")
    confirmed = serializers.IntegerField()
    reviews = serializers.IntegerField(help_text="Pairs approved or returned.")
    settled = serializers.IntegerField()
    proposals = serializers.IntegerField(help_text="How many they dealt with.")
    changed = serializers.IntegerField(help_text="How many of those they changed.")


class DaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    confirmed = serializers.IntegerField()


class AgreementSerializer(serializers.Serializer[Any]):
    spacing_f1 = serializers.FloatField(source="agreement.spacing.f1")
    spacing_kappa = serializers.FloatField(source="agreement.spacing.kappa")
    link_f1 = serializers.FloatField(source="agreement.links.f1")
    link_kappa = serializers.FloatField(source="agreement.links.kappa")


class TwosomeSerializer(AgreementSerializer):
    usernames = serializers.ListField(child=serializers.CharField(), source="names")
    pairs = serializers.IntegerField()


class ActivitySerializer(serializers.Serializer[Any]):
    people = PersonActivitySerializer(many=True)
    days = DaySerializer(many=True, help_text="The last 30, oldest first.")
    agreement = TwosomeSerializer(many=True, help_text="Between those who gave blind opinions.")


@extend_schema(tags=["team"])
class Assignments(Endpoint):
    @operation("list_assignments", AssignmentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """An admin gets every document, and others their own."""
        corpus = corpus_for(request, slug, Role.ANNOTATOR)
        own = assignments.documents_of(corpus, self.user)
        documents = corpus.documents.shown() if corpus.can_administer else own
        return self.paged(_with_people(corpus, documents), AssignmentSerializer)

    @operation("share_out", SharedSerializer, body=SharingSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. Deals the unfinished documents that are nobody's, evening out the pairs."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        form = valid_form(SharingForm(corpus, self.body(SharingSerializer)))
        return Response({"documents": assignments.share_out(corpus, **form.cleaned_data)})

    @operation("take_all_back")
    def delete(self, request: Request, slug: str) -> Response:
        """For admins. All work stays."""
        assignments.take_all_back(corpus_for(request, slug, Role.ADMIN))
        return Response(status=204)


@extend_schema(tags=["team"])
class OneAssignment(Endpoint):
    @operation("assign_document", AssignmentSerializer, body=PeopleSerializer)
    def put(self, request: Request, slug: str, document_id: int) -> Response:
        """For admins. Replaces the document's people."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        document = get_object_or_404(corpus.documents.shown(), pk=document_id)
        form = valid_form(AssignmentForm(corpus, self.body(PeopleSerializer), {}))
        assignments.assign(corpus, {document.pk: form.cleaned_data["people"]})
        return Response(AssignmentSerializer(document).data)


@extend_schema(tags=["team"])
class Inbox(Endpoint):
    @operation("get_inbox", InboxSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How many pairs wait for you, besides those to align."""
        waiting = inbox_of(corpus_for(request, slug, Role.ANNOTATOR), self.user)
        return Response({"tasks": [{"task": t, "pairs": p.count()} for t, p in waiting.items()]})


@extend_schema(tags=["team"])
class Activity(Endpoint):
    @operation("get_activity", ActivitySerializer)
    def get(self, request: Request, slug: str) -> Response:
        corpus = corpus_for(request, slug)
        figures = {"people": activity.by_person(corpus), "days": activity.by_day(corpus)}
        figures["agreement"] = comparisons.by_twosome(corpus)
        return Response(ActivitySerializer(figures).data)


def _with_people(corpus: Corpus, documents: QuerySet[Document]) -> QuerySet[Document]:
    return documents.prefetch_related(Prefetch("assignments", assignments_in(corpus)))
