"""The paper's experiment, and people's verdicts on its outputs."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.models import Corpus, Role
from translate_app.engine.results import Method
from translate_app.evaluation import judging
from translate_app.evaluation.figures import Figures
from translate_app.evaluation.runs import evaluate_soon
from translate_app.models import RunState


class FiguresSerializer(serializers.Serializer[Any]):
    source = serializers.SerializerMethodField(help_text="The tag that is translated from.")  # type: ignore[assignment]
    method = serializers.ChoiceField([method.value for method in Method])
    is_inside = serializers.BooleanField(help_text="It was tested on sentences that it learned.")
    sentences = serializers.IntegerField()
    valid = serializers.IntegerField()
    exact = serializers.IntegerField()
    alternate = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f = serializers.FloatField()
    chrf = serializers.FloatField()
    bleu = serializers.FloatField()

    def get_source(self, row: Figures) -> str:
        return str(self.context["corpus"].languages[row.side])


class EvaluationSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(RunState.values, allow_null=True, help_text="Of the last run.")
    rows = FiguresSerializer(many=True, help_text="Of the last finished run, with its verdicts.")


class OutputSerializer(serializers.Serializer[Any]):
    digest = serializers.CharField(help_text="Names the output in a verdict.")
    source = serializers.CharField()  # type: ignore[assignment]
    reference = serializers.CharField()
    output = serializers.CharField()


class VerdictSerializer(OutputSerializer):
    judge = serializers.CharField()
    is_alternate = serializers.BooleanField()


class NewVerdictSerializer(serializers.Serializer[Any]):
    digest = serializers.CharField(max_length=32)
    is_alternate = serializers.BooleanField(
        allow_null=True, help_text="It means the same as the reference. Null takes yours back."
    )


@extend_schema(tags=["evaluation"])
class Evaluations(Endpoint):
    @operation("get_evaluation", EvaluationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(_as_it_stands(corpus_for(request, slug)))

    @operation("start_evaluation", EvaluationSerializer, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Follow it until its `state` is no longer `running`."""
        evaluate_soon(corpus := corpus_for(request, slug, Role.ANNOTATOR))
        return Response(_as_it_stands(corpus), status=202)


@extend_schema(tags=["evaluation"])
class Unjudged(Endpoint):
    @operation("list_unjudged_outputs", OutputSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Nothing tells which method wrote them."""
        finished = judging.finished_evaluation(corpus_for(request, slug, Role.ANNOTATOR))
        fields = OutputSerializer().fields
        outputs = judging.unjudged(finished).values(*fields).distinct() if finished else []
        return self.paged(outputs, OutputSerializer)


@extend_schema(tags=["evaluation"])
class Verdicts(Endpoint):
    @operation("list_verdicts", VerdictSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first."""
        verdicts = judging.verdicts_in(corpus_for(request, slug)).select_related("judge")
        return self.paged(verdicts.order_by("-pk"), VerdictSerializer)

    @operation("judge_output", body=NewVerdictSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Gives, changes or takes back your own verdict."""
        corpus, sent = corpus_for(request, slug, Role.ANNOTATOR), self.body(NewVerdictSerializer)
        if sent["is_alternate"] is None:
            judging.take_back(corpus, self.user, sent["digest"])
        elif not judging.record_verdict(corpus, self.user, **sent):
            raise Http404
        return Response(status=204)


def _as_it_stands(corpus: Corpus) -> dict[str, Any]:
    newest, finished = corpus.evaluations.order_by("pk").last(), judging.finished_evaluation(corpus)
    rows = judging.judged_figures(finished) if finished else []
    shown = {"state": newest and newest.state, "rows": rows}
    return EvaluationSerializer(shown, context={"corpus": corpus}).data
