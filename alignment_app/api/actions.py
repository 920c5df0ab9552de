"""Claiming pairs, and every change to one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.api.serializers import PairSerializer, pair_by_id, shown
from alignment_app.proposals.links import proposed_links
from alignment_app.queue import Order, Queue, Task, skip
from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, Handler, Shape, operation
from corpus_app.api.fields import (
    LinkListField,
    NumberField,
    PhraseListField,
    TaggedWordSerializer,
    TextField,
)
from corpus_app.formats.records import Spacing
from corpus_app.models import Role, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.states import EXCLUDED, Command
from corpus_app.pairs.transitions import Situation
from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_READING
from corpus_app.text.pairs import Pair
from corpus_app.text.syntax.given import SIDE_FIELDS, tags_by_character, tags_from_characters


class QueueSerializer(serializers.Serializer[Any]):
    task = serializers.ChoiceField(
        [task.value for task in Task if task != Task.TRANSLATE], default=Task.ALIGN.value
    )
    order = serializers.ChoiceField(Order.values, default=Order.DOCUMENT.value)
    document = serializers.IntegerField(min_value=1, max_value=2**22, required=False)


class WriteSerializer(serializers.Serializer[Any]):
    version = NumberField(help_text="The version that you started from.")
    request_id = serializers.CharField(
        max_length=64,
        allow_blank=True,
        default="",
        help_text="Any id of your own. The same request, sent again with it, is applied once.",
    )


class AlignmentSerializer(WriteSerializer):
    links = LinkListField()
    source = PhraseListField(required=False, help_text="To change the spacing or the text.")  # type: ignore[assignment]
    target = PhraseListField(required=False)
    reading = TextField(
        MAX_READING,
        required=False,
        allow_blank=True,
        help_text="Of the whole source. Without it, the stored one follows the text.",
    )
    source_tags = TaggedWordSerializer(
        many=True, required=False, help_text="All of them. Without it, the stored ones stay."
    )
    target_tags = TaggedWordSerializer(many=True, required=False)


class RemarkSerializer(WriteSerializer):
    comment = serializers.CharField(max_length=2000, allow_blank=True, default="")


class ReturnSerializer(WriteSerializer):
    comment = serializers.CharField(max_length=2000, help_text="What to change.")


class ExclusionSerializer(RemarkSerializer):
    reason = serializers.ChoiceField([state.value for state in EXCLUDED])


class ConflictSerializer(PairSerializer):
    detail = serializers.CharField()


def write_operation(name: str, body: Shape) -> Callable[[Handler], Handler]:
    why = "The pair has changed since that version. Nothing was written, and this is how it stands."
    return operation(
        name, PairSerializer, body=body, also={409: OpenApiResponse(ConflictSerializer, why)}
    )


@extend_schema(tags=["aligning"])
class Next(Endpoint):
    @operation(
        "claim_next_pair",
        PairSerializer,
        query=QueueSerializer,
        also={204: OpenApiResponse(description="No pair is left.")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Nobody else gets the pair until your claim lapses. Each call gives another."""
        corpus, asked = corpus_for(request, slug, Role.ANNOTATOR), self.query(QueueSerializer)
        order, task = Order(asked["order"]), Task(asked["task"])
        queue = Queue(corpus, self.user, order, asked.get("document"), task, repeats_claims=False)
        pair = queue.next_pair()
        return Response(shown(pair, self.user)) if pair else Response(status=204)


@extend_schema(tags=["aligning"])
class Skip(Endpoint):
    @operation("skip_pair")
    def post(self, request: Request, pair_id: int) -> Response:
        """Gives up your claim. You get the pair again only when nothing else is left."""
        skip(pair_by_id(request, pair_id, Role.ANNOTATOR).pk, self.user)
        return Response(status=204)


class WriteEndpoint(Endpoint):
    def handle_exception(self, exc: Exception) -> Response:
        if not isinstance(exc, actions.StaleVersion):
            return super().handle_exception(exc)
        detail = gettext("The pair has changed since that version.")
        return Response({"detail": detail, **shown(exc.pair, self.user)}, status=409)

    def read(self, shape: Shape) -> tuple[actions.Write, Any]:
        self.pair = pair_by_id(self.request, self.kwargs["pair_id"], Role.ANNOTATOR)
        sent = self.body(shape)
        return actions.Write(self.user, self.pair.pk, sent["version"], sent["request_id"]), sent

    def read_work(self) -> tuple[actions.Write, Pair]:
        write, sent = self.read(AlignmentSerializer)
        seen = SeenPair(self.pair, self.user)
        if may_have_been_respaced(self.pair) and not {"source", "target"} <= set(sent):
            raise InputError(
                "This pair's spacing is automatic, and may have changed since you saw it. Send"
                " source and target too, or fetch or claim the pair first."
            )
        if seen.stored.needs_proposal:
            write = replace(write, proposal=proposed_links(self.pair.corpus, [seen.work])[0])
        work = seen.work._replace(**{k: sent[k] for k in Pair._fields if k in sent})
        if not sent.keys().isdisjoint(SIDE_FIELDS):
            given = tags_by_character(seen.tags, work) | sent
            write = replace(write, tags=tags_from_characters(given, work))
        return replace(write, reading=sent.get("reading")), work

    def reply(self, pair: SentencePair) -> Response:
        return Response(shown(pair, self.user))


@extend_schema(tags=["aligning"])
class Alignment(WriteEndpoint):
    @write_operation("confirm_alignment", AlignmentSerializer)
    def put(self, request: Request, pair_id: int) -> Response:
        """In a team, this may submit, approve or settle the pair, or give a blind opinion."""
        return self.reply(actions.confirm(*self.read_work()))


@extend_schema(tags=["aligning"])
class Draft(WriteEndpoint):
    @write_operation("save_draft", AlignmentSerializer)
    def put(self, request: Request, pair_id: int) -> Response:
        """Keeps work without confirming it."""
        return self.reply(actions.save(*self.read_work()))


@extend_schema(tags=["aligning"])
class Flag(WriteEndpoint):
    @write_operation("flag_pair", RemarkSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Sets the pair aside for a reviewer to look at."""
        write, sent = self.read(RemarkSerializer)
        return self.reply(actions.set_aside(write, State.FLAGGED, sent["comment"]))


@extend_schema(tags=["aligning"])
class Exclude(WriteEndpoint):
    @write_operation("exclude_pair", ExclusionSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Keeps the pair out of dictionaries and exports, until someone confirms it.

        Where approval is required, an annotator's exclusion flags the pair for a reviewer.
        """
        write, sent = self.read(ExclusionSerializer)
        return self.reply(actions.set_aside(write, State(sent["reason"]), sent["comment"]))


@extend_schema(tags=["aligning"])
class Return(WriteEndpoint):
    @write_operation("return_pair", ReturnSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """For reviewers: sends a submitted, approved or flagged pair back, with a comment."""
        pair = pair_by_id(request, pair_id, Role.ANNOTATOR)
        # An annotator may return the work of a reviewer who has no colleague.
        if not (pair.corpus.can_review or Command.RETURN in Situation(pair, self.user).commands()):
            raise PermissionDenied
        write, sent = self.read(ReturnSerializer)
        return self.reply(actions.send_back(write, sent["comment"]))


@extend_schema(tags=["aligning"])
class BackToDrafts(WriteEndpoint):
    @write_operation("send_back_to_drafts", WriteSerializer)
    def post(self, request: Request, pair_id: int) -> Response:
        """Puts a sentence that has no translation among those that wait for one."""
        return self.reply(actions.back_to_drafts(self.read(WriteSerializer)[0]))


def may_have_been_respaced(pair: SentencePair) -> bool:
    """Respacing makes no new version, so links alone could land on other phrases unnoticed."""
    is_untouched = not pair.was_opened and pair.version == 0 and pair.links is None
    return is_untouched and Spacing.AUTOMATIC in (pair.source_spacing, pair.target_spacing)
