"""Fetching and authorizing in one step. To an outsider, a private corpus does not exist."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from corpus_app.models import Corpus, Role, SentencePair


class PageRequest(HttpRequest):
    """A request that has passed the htmx middleware."""

    htmx: HtmxDetails


class MemberRequest(PageRequest):
    """A request that has passed the login middleware."""

    user: User


def corpus_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Corpus:
    corpus = get_object_or_404(Corpus.objects.visible_for(request.user), slug=slug)
    if (corpus.role or 0) < role:
        raise PermissionDenied
    return corpus


def pair_for(
    request: HttpRequest, slug: str, pair_id: int, role: Role = Role.VIEWER
) -> SentencePair:
    corpus = corpus_for(request, slug, role)
    pair = get_object_or_404(SentencePair.objects.of(corpus), pk=pair_id)
    pair.corpus = corpus
    return pair
