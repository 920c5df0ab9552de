"""Splitting a pair, joining the next one, or moving the boundary between them."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.actions import (
    WriteEndpoint,
    WriteSerializer,
    may_have_been_respaced,
    write_operation,
)
from alignment_app.api.serializers import pair_by_id
from alignment_app.editor.boundaries import recut_as_seen
from corpus_app.access import pair_for
from corpus_app.api.fields import NumberField
from corpus_app.api.pairing import PairAtVersionSerializer
from corpus_app.models import Role
from corpus_app.pairs.actions import Write
from corpus_app.pairs.undo import undo_recut
from corpus_app.text.errors import InputError


class BoundarySerializer(WriteSerializer):
    source_cut = NumberField(help_text="How many source phrases go before the boundary.")
    target_cut = NumberField()
    next = PairAtVersionSerializer(
        required=False, help_text="The following pair, whose phrases are then counted too."
    )


@extend_schema(tags=["aligning"])
class Boundary(WriteEndpoint):
    @write_operation("move_boundary", BoundarySerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Gives the first of the new pairs. A boundary after all the phrases joins the two."""
        write, sent = self.read(BoundarySerializer)
        pairs, writes = [self.pair], [write]
        if following := sent.get("next"):
            pairs.append(pair_for(request, self.pair.corpus.slug, following["id"], Role.ANNOTATOR))
            writes.append(Write(self.user, following["id"], following["version"]))
        if any(map(may_have_been_respaced, pairs)):
            raise InputError(
                "This pair's spacing is automatic, and may have changed since you saw it. Fetch or"
                " claim the pair first."
            )
        return self.reply(recut_as_seen(pairs, writes, (sent["source_cut"], sent["target_cut"])))


@extend_schema(tags=["aligning"])
class UndoBoundary(WriteEndpoint):
    @write_operation("undo_boundary", WriteSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Takes back the last cut or join, if nobody has worked on its pairs since."""
        undo_recut(self.read(WriteSerializer)[0])
        return self.reply(pair_by_id(request, pair_id))
