from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import (
    LanguageField,
    NumberField,
    StateField,
    TextField,
    WorkSerializer,
)
from corpus_app.concordance.hits import Hit, hits_in, summarize
from corpus_app.concordance.search import MAX_QUERY_LENGTH, Search
from corpus_app.text.pairs import entry_label


class PairSearchSerializer(serializers.Serializer[Any]):
    query = TextField(max_length=MAX_QUERY_LENGTH, help_text="Spacing, case and tones aside.")
    language = LanguageField(source="side", required=False, help_text="By default, both.")
    opposite = TextField(
        max_length=MAX_QUERY_LENGTH, required=False, help_text="What the other side must hold."
    )
    state = StateField(required=False)
    document = NumberField(source="document_id", required=False)


class ConcordanceSerializer(PairSearchSerializer):
    exact_tones = serializers.BooleanField(default=False, help_text="`bé` does not find `bē`.")
    whole_words = serializers.BooleanField(default=False)


class HitSerializer(WorkSerializer):
    pair = serializers.IntegerField()
    state = StateField()
    is_proposal = serializers.BooleanField()
    is_by_proposed_reading = serializers.BooleanField(
        help_text="A hit is in another script, going by what the converter proposes."
    )
    found_in_source = serializers.ListField(
        child=serializers.IntegerField(), help_text="Positions of phrases, counted from 1."
    )
    found_in_target = serializers.ListField(child=serializers.IntegerField())


class RenderingSerializer(serializers.Serializer[Any]):
    language = serializers.CharField(help_text="The tag of `phrase`.")
    phrase = serializers.CharField()
    translation = serializers.CharField(help_text="`~` stands for a gap. Empty: no counterpart.")
    reviewed = serializers.IntegerField(help_text="In how many reviewed pairs.")
    unreviewed = serializers.IntegerField(help_text="By their draft or proposed links.")


@extend_schema(tags=["language tools"])
class Concordance(Endpoint):
    @operation("search_pairs", HitSerializer(many=True), query=ConcordanceSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The pairs that hold a string, with the phrases that it is in.

        Tones, whole words and other scripts are checked in the first 2,000 pairs that might match.
        If there were more, the reply has `"is_partial": true` beside its count.
        """
        corpus = corpus_for(request, slug)
        search = Search(corpus, **self.query(ConcordanceSerializer, corpus=corpus))
        reply = self.paged(
            search.matches(), HitSerializer, lambda page: list(map(_row, hits_in(search, page)))
        )
        if search.is_partial:
            reply.data["is_partial"] = True
        return reply


@extend_schema(tags=["language tools"])
class Renderings(Endpoint):
    @operation("summarize_search", RenderingSerializer(many=True), query=ConcordanceSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How a string was translated, commonest first.

        Where only the first of its pairs were counted, the reply has `"is_partial": true`.
        """
        corpus = corpus_for(request, slug)
        summary = summarize(Search(corpus, **self.query(ConcordanceSerializer, corpus=corpus)))
        rows = [
            {
                "language": corpus.languages[row.key.side],
                "phrase": entry_label(row.phrase),
                "translation": entry_label(row.translation),
                "reviewed": len(row.reviewed),
                "unreviewed": len(row.unreviewed),
            }
            for row in summary.renderings
        ]
        reply = self.paged(rows, RenderingSerializer)
        if summary.limit:
            reply.data["is_partial"] = True
        return reply


def _row(hit: Hit) -> dict[str, object]:
    source, target = ({p + 1 for span in spans for p in span.positions} for spans in hit.spans)
    return {
        **hit.work._asdict(),
        "pair": hit.pair.pk,
        "state": hit.pair.state,
        "is_proposal": hit.is_proposal,
        "is_by_proposed_reading": hit.is_by_proposed_reading,
        "found_in_source": sorted(source),
        "found_in_target": sorted(target),
    }
