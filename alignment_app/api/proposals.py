"""Proposals for text that is not in the corpus, and possible mistakes in the pairs that are."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.serializers import pair_by_id
from alignment_app.proposals.confidence import assess
from alignment_app.proposals.differences import differences, dismiss_difference
from alignment_app.proposals.reports import possible_mistakes
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation
from corpus_app.api.fields import (
    MAX_BATCH,
    LinkListField,
    NumberField,
    PhraseListField,
    TextField,
    WorkSerializer,
    check_batch,
)
from corpus_app.models import Corpus, Role
from corpus_app.text.limits import check_pair
from corpus_app.text.meaning.differences import Kind
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.spacing.examples import Example
from corpus_app.training.spacer import spacer_for

_TEXT = {"type": "string", "minLength": 1}


@extend_schema_field({"oneOf": [_TEXT, {"type": "array", "items": _TEXT, "minItems": 1}]})
class SideField(serializers.Field[Any, Any, Any, Any]):
    def __init__(self) -> None:
        super().__init__(help_text="A list of phrases, or running text that is to be spaced.")

    def to_internal_value(self, data: Any) -> Any:
        field = PhraseListField(allow_empty=False) if isinstance(data, list) else TextField()
        return field.run_validation(data)


class TextPairSerializer(serializers.Serializer[Any]):
    source = SideField()  # type: ignore[assignment]
    target = SideField()


class UnalignedSerializer(serializers.Serializer[Any]):
    pairs = serializers.ListField(child=TextPairSerializer(), max_length=MAX_BATCH)

    def validate_pairs(self, pairs: list[dict[str, Phrases]]) -> list[dict[str, Phrases]]:
        check_batch(sum(len("".join(side)) for pair in pairs for side in pair.values()))
        return pairs


class ProposalSerializer(WorkSerializer):
    confidence = serializers.FloatField(help_text="The chance that the pair needs no correction.")
    link_confidence = serializers.ListField(
        child=serializers.FloatField(), help_text="The chance that each link is right."
    )


class ProposalsSerializer(serializers.Serializer[Any]):
    results = ProposalSerializer(many=True)


@extend_schema(tags=["language tools"])
class Proposals(Endpoint):
    @operation("propose_links", ProposalsSerializer, body=UnalignedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Aligns any sentence pairs as this corpus would. Nothing is stored."""
        corpus, sent = corpus_for(request, slug), self.body(UnalignedSerializer)["pairs"]
        sources = _phrases(corpus, [pair["source"] for pair in sent], 0)
        pairs = list(map(Pair, sources, _phrases(corpus, [pair["target"] for pair in sent], 1)))
        for pair in pairs:
            check_pair(pair)
        examples = [
            Example(*pair[:2], isinstance(own["source"], list), isinstance(own["target"], list))
            for pair, own in zip(pairs, sent, strict=True)
        ]
        results = [
            pair._asdict() | proposal._asdict()
            for pair, (proposal, _) in zip(pairs, assess(corpus, examples), strict=True)
        ]
        return Response(ProposalsSerializer({"results": results}).data)


class DifferenceSerializer(serializers.Serializer[Any]):
    pair_id = serializers.IntegerField()
    version = serializers.IntegerField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    words = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The words behind it, in the source and then in the target.",
    )


@extend_schema(tags=["pairs"])
class Differences(Endpoint):
    @operation("list_differences", DifferenceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Possible mistakes: pairs whose sides differ in negation, numbers or polarity."""
        return self.paged(differences(corpus_for(request, slug)), DifferenceSerializer)


class DismissalSerializer(serializers.Serializer[Any]):
    version = NumberField(help_text="As listed. A pair that has changed since stays listed.")


@extend_schema(tags=["pairs"])
class Dismissal(Endpoint):
    @operation("dismiss_difference", body=DismissalSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Says that the pair's difference is no mistake."""
        pair = pair_by_id(request, pair_id, Role.ANNOTATOR)
        dismiss_difference(pair, **self.body(DismissalSerializer))
        return Response(status=204)


class MistakeSerializer(serializers.Serializer[Any]):
    pair_id = serializers.IntegerField()
    version = serializers.IntegerField()
    score = serializers.FloatField(help_text="From 0 to 1: how strongly the aligner disagrees.")
    links = LinkListField(help_text="Those that the aligner would give the pair.")


@extend_schema(tags=["pairs"])
class Mistakes(Endpoint):
    @operation("list_link_mistakes", MistakeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Reviewed pairs whose links disagree with the rest of the corpus, worst first."""
        return self.paged(possible_mistakes(corpus_for(request, slug)), MistakeSerializer)


def _phrases(corpus: Corpus, texts: list[str | Phrases], side: int) -> list[Phrases]:
    running = [text for text in texts if isinstance(text, str)]
    spaced = iter(spacer_for(corpus).space(running, side) if running else [])
    return [next(spaced) if isinstance(text, str) else text for text in texts]
