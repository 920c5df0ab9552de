from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.team import AgreementSerializer
from alignment_app.forms import PracticeSetForm
from alignment_app.models import PracticeSet
from alignment_app.team import practice
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, valid_form
from corpus_app.api.fields import NumberField, TextField, WorkSerializer
from corpus_app.models import Role
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair


class NewPracticeSetSerializer(serializers.Serializer[Any]):
    name = TextField(200)
    size = NumberField(help_text="How many pairs.")
    document = NumberField(required=False, help_text="To take them all from.")


class PracticeScoreSerializer(AgreementSerializer):
    username = serializers.CharField(source="name")
    done = serializers.IntegerField()
    right = serializers.IntegerField()


class PracticeSetSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    size = serializers.IntegerField()
    scores = PracticeScoreSerializer(many=True, help_text="Everyone's for a reviewer, else yours.")


class ExerciseSerializer(WorkSerializer):
    id = serializers.IntegerField()


class MarkSerializer(serializers.Serializer[Any]):
    is_right = serializers.BooleanField()
    answer = WorkSerializer(source="exercise.work")


@extend_schema(tags=["practice"])
class PracticeSets(Endpoint):
    @operation("list_practice_sets", PracticeSetSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        sets = corpus_for(request, slug).practice_sets.all()
        return self.paged(sets, PracticeSetSerializer, lambda page: list(map(self._row, page)))

    @operation(
        "make_practice_set", PracticeSetSerializer, status=201, body=NewPracticeSetSerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        """For admins. From reviewed pairs."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        form = valid_form(PracticeSetForm(corpus, self.body(NewPracticeSetSerializer)))
        made = practice.make_set(corpus, **form.cleaned_data)
        return Response(PracticeSetSerializer(self._row(made)).data, status=201)

    def _row(self, item: PracticeSet) -> dict[str, object]:
        size, scores = practice.exercises_of(item).count(), practice.scores_for(item, self.user)
        return {"id": item.pk, "name": item.name, "size": size, "scores": scores}


@extend_schema(tags=["practice"])
class OnePracticeSet(Endpoint):
    @operation("delete_practice_set")
    def delete(self, request: Request, slug: str, set_id: int) -> Response:
        """For admins. Its scores go with it."""
        _set_for(request, slug, set_id, Role.ADMIN).delete()
        return Response(status=204)


@extend_schema(tags=["practice"])
class NextExercise(Endpoint):
    @operation(
        "get_next_exercise",
        ExerciseSerializer,
        also={204: OpenApiResponse(description="You have done them all.")},
    )
    def get(self, request: Request, slug: str, set_id: int) -> Response:
        """Its links are only a starting point."""
        practice_set = _set_for(request, slug, set_id)
        if not (exercise := practice.next_exercise(practice_set, self.user)):
            return Response(status=204)
        work = practice.starting_point(practice_set.corpus, exercise.work)
        return Response(ExerciseSerializer({"id": exercise.pk, **work._asdict()}).data)


@extend_schema(tags=["practice"])
class Answer(Endpoint):
    @operation("answer_exercise", MarkSerializer, body=WorkSerializer)
    def post(self, request: Request, slug: str, set_id: int, exercise_id: int) -> Response:
        """Only your first answer counts."""
        exercises = practice.exercises_of(_set_for(request, slug, set_id))
        exercise = get_object_or_404(exercises, pk=exercise_id)
        sent = self.body(WorkSerializer)
        check_pair(work := Pair(sent["source"], sent["target"], sorted(set(sent["links"]))))
        return Response(MarkSerializer(practice.attempt(exercise, self.user, work)).data)


def _set_for(request: Request, slug: str, set_id: int, role: Role = Role.VIEWER) -> PracticeSet:
    return get_object_or_404(corpus_for(request, slug, role).practice_sets, pk=set_id)
