from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, changed, operation
from corpus_app.api.fields import RoleField, TextField
from corpus_app.corpora.deletion import delete_corpus
from corpus_app.corpora.forms import CorpusSettingsForm, NewCorpusForm, encoder_choices
from corpus_app.models import Corpus, Role
from corpus_app.pairs import progress
from corpus_app.people import members
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from corpus_app.training.schedule import retrain_soon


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
    role = RoleField(read_only=True, help_text="Your role in it.")
    pairs = serializers.SerializerMethodField(help_text="How many pairs are in each state.")

    class Meta:
        model = Corpus
        fields = [
            *dict.fromkeys([*NewCorpusForm.Meta.fields, *CorpusSettingsForm.Meta.fields]),
            *("role", "pairs"),
        ]

    def get_pairs(self, corpus: Corpus) -> dict[str, int]:
        return progress.of_corpus(corpus).counts


class CorpusNameSerializer(serializers.Serializer[Any]):
    name = TextField(help_text="The corpus's name, to show that you mean it.")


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
class CorpusErasure(Endpoint):
    @operation("delete_corpus_for_good", body=CorpusNameSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. It is gone at once, with its history and releases, and cannot come back."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        if self.body(CorpusNameSerializer)["name"] != tidy(corpus.name):
            raise InputError("Nothing was deleted: that is not the corpus's name.")
        delete_corpus(corpus)
        return Response(status=204)
