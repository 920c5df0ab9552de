from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.api.base import Endpoint, operation, row_for
from corpus_app.api.errors import ErrorSerializer
from corpus_app.api.fields import NumberField
from corpus_app.models import Document, Role
from corpus_app.pairing.operations import MOST_NEIGHBOURS, Operation, carry_out
from corpus_app.pairs.revisions import StaleVersion


class PairAtVersionSerializer(serializers.Serializer[Any]):
    id = NumberField()
    version = NumberField()


class PairingOperationSerializer(serializers.Serializer[Any]):
    operation = serializers.ChoiceField([each.value for each in Operation])
    pairs = serializers.ListField(
        child=PairAtVersionSerializer(),
        max_length=MOST_NEIGHBOURS,
        default=list,
        help_text="Neighbours in order: two to merge or shift, one or more to pin, or else one.",
    )
    side = serializers.IntegerField(
        min_value=0, max_value=1, default=0, help_text="To shift: 0 the source, 1 the target."
    )
    step = serializers.SlugField(max_length=32, default="", help_text="The step to undo.")


class PairingStepSerializer(serializers.Serializer[Any]):
    step = serializers.CharField(help_text="To undo it by. Empty if nothing changed.")
    pair_id = serializers.IntegerField(help_text="The pair to go on from.")
    changed = serializers.IntegerField(help_text="How many pairs were rewritten.")
    left = serializers.IntegerField(help_text="How many had to stay as they were.")


@extend_schema(tags=["documents"])
class DocumentPairing(Endpoint):
    @operation(
        "mend_pairing",
        PairingStepSerializer,
        body=PairingOperationSerializer,
        also={409: OpenApiResponse(ErrorSerializer, "A pair has changed. Nothing was written.")},
    )
    def post(self, request: Request, document_id: int) -> Response:
        """One operation of the pairing view. Pairs that hold anyone's work are never changed."""
        document = row_for(request, Document.objects.shown(), document_id, Role.ANNOTATOR)
        sent = self.body(PairingOperationSerializer)
        pairs = [(pair["id"], pair["version"]) for pair in sent["pairs"]]
        asked = Operation(sent["operation"]), pairs, sent["side"], sent["step"]
        try:
            return Response(PairingStepSerializer(carry_out(document, self.user, *asked)).data)
        except StaleVersion:
            detail = gettext("These pairs were changed elsewhere, so nothing was done. Look again.")
            return Response({"detail": detail}, status=409)
