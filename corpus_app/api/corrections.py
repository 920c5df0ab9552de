"""Bulk correction: a preview, making what it showed, and undoing that."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, Shape, operation, valid_form
from corpus_app.api.concordance import PairSearchSerializer
from corpus_app.api.fields import LanguageField, TextField, WorkSerializer
from corpus_app.concordance import corrections
from corpus_app.concordance.forms import ApplyForm, CorrectionForm
from corpus_app.concordance.preview import MAX_PREVIEWED
from corpus_app.concordance.search import MAX_QUERY_LENGTH, Search
from corpus_app.models import BulkCorrection, Corpus, Role
from corpus_app.models.corrections import CorrectionOutcome, CorrectionStage
from corpus_app.text.corrections import Kind

_SEARCH = "query", "side", "opposite", "state", "document_id"
# The page has a box for each kind that needs text, where the API has `text`.
_TEXT_BOXES = "replacement", "halves", "counterpart"


class CorrectionWantedSerializer(PairSearchSerializer):
    language = LanguageField(source="side", help_text="The tag of the language to correct.")
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    text = TextField(
        MAX_QUERY_LENGTH,
        default="",
        allow_blank=True,
        help_text="The replacement, the query with a space where to split it, or what to link to.",
    )
    any_spelling = serializers.BooleanField(default=False, help_text="Other tones and case too.")


class CorrectionToMakeSerializer(CorrectionWantedSerializer):
    request_id = serializers.UUIDField(help_text="A new one. Sent again, it corrects nothing more.")
    seen = serializers.ListField(
        child=serializers.CharField(max_length=60),
        max_length=MAX_PREVIEWED,
        help_text="The `seen` of each change of the preview that is to be made.",
    )
    unseen = serializers.CharField(
        max_length=60,
        allow_null=True,
        default=None,
        help_text="The preview's, to correct the pairs beyond it too.",
    )
    confirm = serializers.BooleanField(default=False, help_text="Reviewed pairs stay reviewed.")


class CorrectionOutcomeSerializer(serializers.Serializer[Any]):
    pair = serializers.IntegerField(source="pair_id")
    outcome = serializers.ChoiceField(CorrectionOutcome.values)


class PreviewedChangeSerializer(serializers.Serializer[Any]):
    pair = serializers.IntegerField(source="pair.pk")
    before = WorkSerializer()
    after = WorkSerializer()
    seen = serializers.CharField()


class LeftOutSerializer(serializers.Serializer[Any]):
    pair = serializers.IntegerField(source="pair.pk")
    outcome = serializers.ChoiceField(CorrectionOutcome.values, source="hindrance")


class CorrectionPreviewSerializer(serializers.Serializer[Any]):
    changes = PreviewedChangeSerializer(many=True)
    left_out = LeftOutSerializer(many=True)
    unchanged = serializers.IntegerField(help_text="How many pairs need no change.")
    unseen = serializers.CharField(allow_null=True)
    unseen_count = serializers.IntegerField(help_text="How many more pairs the search finds.")


class BulkCorrectionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    author = serializers.CharField()
    created_at = serializers.DateTimeField()
    query = serializers.CharField()
    language = serializers.SerializerMethodField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    text = serializers.CharField()
    stage = serializers.ChoiceField(CorrectionStage.values)

    def get_language(self, record: BulkCorrection) -> str:
        return record.corpus.languages[record.side]


@extend_schema(tags=["corrections"])
class _Correcting(Endpoint):
    def read(self, corpus: Corpus, shape: Shape) -> tuple[CorrectionForm, Any]:
        sent = self.body(shape, corpus=corpus)
        search = Search(corpus, **{name: sent[name] for name in _SEARCH if name in sent})
        if not search.is_correctable:
            raise serializers.ValidationError({"query": gettext("There is nothing to search for.")})
        fields = {**sent, "corrected_side": sent["side"]} | dict.fromkeys(_TEXT_BOXES, sent["text"])
        form = CorrectionForm(search, fields | {"pair": []})
        if not form.is_valid():
            raise serializers.ValidationError({"text": list(*form.errors.values())})
        return form, sent


class Preview(_Correcting):
    @operation("preview_correction", CorrectionPreviewSerializer, body=CorrectionWantedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For reviewers. Nothing is changed."""
        corpus = corpus_for(request, slug, Role.REVIEWER)
        form, _ = self.read(corpus, CorrectionWantedSerializer)
        return Response(CorrectionPreviewSerializer(form.preview()).data)


class Corrections(_Correcting):
    @operation("list_corrections", BulkCorrectionSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For reviewers. Newest first."""
        return self.paged(_records(request, slug), BulkCorrectionSerializer)

    @operation("correct", BulkCorrectionSerializer, status=202, body=CorrectionToMakeSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For reviewers. A pair that has changed since the preview is left out.

        Up to 100 pairs are done at once. Otherwise follow the correction until it is `done`.
        """
        corpus = corpus_for(request, slug, Role.REVIEWER)
        form, sent = self.read(corpus, CorrectionToMakeSerializer)
        unseen = [sent["unseen"]] if sent["unseen"] else []
        ticks = valid_form(ApplyForm({**sent, "unseen": unseen}))
        if not ticks.has_ticks():
            problem = gettext("Nothing was changed. Tick at least one pair.")
            raise serializers.ValidationError({"seen": problem})
        record = corrections.apply(form.search, form.correction(), self.user, **ticks.cleaned_data)
        return _under_way(record)


@extend_schema(tags=["corrections"])
class OneCorrection(Endpoint):
    @operation("get_correction", BulkCorrectionSerializer)
    def get(self, request: Request, slug: str, correction_id: int) -> Response:
        record = get_object_or_404(_records(request, slug), pk=correction_id)
        return Response(BulkCorrectionSerializer(record).data)

    @operation("undo_correction", BulkCorrectionSerializer, status=202)
    def delete(self, request: Request, slug: str, correction_id: int) -> Response:
        """Puts back each pair that nobody has changed since."""
        record = get_object_or_404(_records(request, slug), pk=correction_id)
        corrections.undo(record, self.user)
        return _under_way(record)


@extend_schema(tags=["corrections"])
class CorrectedPairs(Endpoint):
    @operation("list_corrected_pairs", CorrectionOutcomeSerializer(many=True))
    def get(self, request: Request, slug: str, correction_id: int) -> Response:
        record = get_object_or_404(_records(request, slug), pk=correction_id)
        return self.paged(corrections.outcomes(record).order_by("pk"), CorrectionOutcomeSerializer)


def _records(request: Request, slug: str) -> QuerySet[BulkCorrection]:
    corpus = corpus_for(request, slug, Role.REVIEWER)
    return corpus.corrections.select_related("author").order_by("-pk")


def _under_way(record: BulkCorrection) -> Response:
    record.refresh_from_db()
    return Response(BulkCorrectionSerializer(record).data, status=202)
