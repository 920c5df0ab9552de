"""Claiming and confirming pairs over the REST API. Positions here count from 1."""

from collections.abc import Sequence
from typing import Any, cast

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from rest_framework import serializers, status
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from alignment_app.proposals import proposed_links
from alignment_app.queue import Queue
from corpus_app import changes
from corpus_app.access import corpus_for
from corpus_app.models import Corpus, Role, SentencePair
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Link


class AlignmentSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    links = serializers.ListField(
        child=serializers.ListField(
            child=serializers.IntegerField(min_value=1), min_length=2, max_length=2
        )
    )
    request_id = serializers.CharField(max_length=64, default="")


@api_view(["POST"])
def next_pair(request: Request, slug: str) -> Response:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    pair = Queue(corpus, cast(User, request.user), repeats_claims=False).next_pair()
    return Response(_shown(pair)) if pair else Response(status=status.HTTP_204_NO_CONTENT)


@api_view(["PUT"])
def alignment(request: Request, pair_id: int) -> Response:
    own_corpora = Corpus.objects.visible_for(request.user).filter(role__isnull=False)
    pair = get_object_or_404(
        SentencePair, pk=pair_id, corpus__in=own_corpora.values("pk"), document__is_hidden=False
    )
    corpus_for(request, pair.corpus.slug, Role.ANNOTATOR)
    serializer = AlignmentSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    sent = serializer.validated_data
    write = changes.Write(cast(User, request.user), pair.pk, sent["version"], sent["request_id"])
    links = [(source - 1, target - 1) for source, target in sent["links"]]
    kept_proposal = set(links) == set(_links_of(pair))
    try:
        return Response(
            _shown(changes.confirm(write, pair.work._replace(links=links), kept_proposal))
        )
    except changes.StaleVersion as stale:
        reply = {"detail": "The pair has changed since that version.", **_shown(stale.pair)}
        return Response(reply, status=status.HTTP_409_CONFLICT)
    except InputError as error:
        raise serializers.ValidationError({"links": [str(error)]}) from error


def _links_of(pair: SentencePair) -> Sequence[Link]:
    return proposed_links(pair.corpus, [pair.work])[0] if pair.links is None else pair.links


def _shown(pair: SentencePair) -> dict[str, object]:
    return {
        "id": pair.pk,
        "version": pair.version,
        "state": pair.state,
        "source": pair.source,
        "target": pair.target,
        "links": [[source + 1, target + 1] for source, target in _links_of(pair)],
    }
