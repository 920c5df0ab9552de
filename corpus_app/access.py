"""Fetching and authorizing in one step. To an outsider, a private corpus does not exist."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django_htmx.middleware import HtmxDetails

from corpus_app.db.compiled import compiled
from corpus_app.models import Corpus, Role, SentencePair


class PageRequest(HttpRequest):
    """A request that has passed the htmx middleware."""

    htmx: HtmxDetails


class MemberRequest(PageRequest):
    """A request that has passed the login middleware."""

    user: User


def corpus_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Corpus:
    user = request.user
    if not (found := _visible_corpus(user.is_superuser, user_id=user.pk or 0, slug=slug)):
        raise Http404("No Corpus matches the given query.")
    (corpus,) = found
    if (corpus.role or 0) < role:
        raise PermissionDenied
    return corpus


def pair_for(
    request: HttpRequest, slug: str, pair_id: int, role: Role = Role.VIEWER
) -> SentencePair:
    corpus = corpus_for(request, slug, role)
    if not (found := _shown_pair(corpus=corpus.pk, pk=pair_id)):
        raise Http404("No SentencePair matches the given query.")
    (pair,) = found
    pair.corpus = corpus
    return pair


@compiled
def _visible_corpus(is_superuser: bool, *, user_id: int, slug: str) -> QuerySet[Corpus]:
    user = User(pk=user_id, is_superuser=is_superuser)
    return Corpus.objects.visible_for(user).filter(slug=slug)


@compiled
def _shown_pair(*, corpus: int, pk: int) -> QuerySet[SentencePair]:
    return SentencePair.objects.of(corpus).filter(pk=pk)
