from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, changed, operation
from corpus_app.corpora.forms import CorpusSettingsForm, NewCorpusForm, encoder_choices
from corpus_app.models import Corpus, Role
from corpus_app.pairs import progress
from corpus_app.people import members
from corpus_app.training.schedule import retrain_soon


@extend_schema_field({"type": "string", "enum": [role.name.lower() for role in Role]})
class RoleField(serializers.ReadOnlyField):
    def to_representation(self, value: int) -> str:
        return Role(value).name.lower()


class NewCorpusSerializer(serializers.ModelSerializer[Corpus]):
    class Meta:
        model = Corpus
        fields = NewCorpusForm.Meta.fields


class CorpusSettingsSerializer(serializers.ModelSerializer[Corpus]):
    class Meta:
        model = Corpus
        fields = CorpusSettingsForm.Meta.fields

    def validate_encoder(self, name: str) -> str:
        assert self.instance
        return str(
            serializers.ChoiceField(list(encoder_choices(self.instance))).run_validation(name)
        )


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    role = RoleField(help_text="Your role in it.")
    pairs = serializers.SerializerMethodField(help_text="How many pairs are in each state.")

    class Meta:
        model = Corpus
        fields = [
            *dict.fromkeys([*NewCorpusForm.Meta.fields, *CorpusSettingsForm.Meta.fields]),
            *("role", "pairs"),
        ]

    def get_pairs(self, corpus: Corpus) -> dict[str, int]:
        return progress.of_corpus(corpus).counts


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    role = RoleField()


@extend_schema(tags=["corpora"])
class Corpora(Endpoint):
    @operation("list_corpora", CorpusSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The corpora that you have a role in."""
        own = Corpus.objects.visible_for(self.user).filter(pk__in=members.corpora_of(self.user))
        return self.paged(own.order_by("slug"), CorpusSerializer)

    @operation("create_corpus", CorpusSerializer, status=201, body=NewCorpusSerializer)
    def post(self, request: Request) -> Response:
        """For site admins and the admins of any corpus. You become the new one's admin."""
        if not members.may_create_corpora(self.user):
            raise PermissionDenied
        corpus = members.found(Corpus(**self.body(NewCorpusSerializer)), self.user)
        return Response(CorpusSerializer(corpus_for(request, corpus.slug)).data, status=201)


@extend_schema(tags=["corpora"])
class OneCorpus(Endpoint):
    @operation("get_corpus", CorpusSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(CorpusSerializer(corpus_for(request, slug)).data)

    @operation("change_settings", CorpusSerializer, body=CorpusSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """For admins."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        corpus.save(update_fields=changed(corpus, CorpusSettingsSerializer, request.data))
        retrain_soon(corpus.pk)
        return Response(CorpusSerializer(corpus).data)


@extend_schema(tags=["corpora"])
class Members(Endpoint):
    @operation("list_members", MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged(members.listed(corpus_for(request, slug)), MemberSerializer)
