"""What waits for a person, for pages whose views know nothing of alignment."""

from django import template
from django.contrib.auth.models import User

from alignment_app.models import Exercise, PracticeSet
from alignment_app.queue import inbox_of
from alignment_app.queue.assignments import documents_of
from corpus_app.models import Corpus, PairQuerySet, SentencePair
from corpus_app.pairs import progress

_DOCUMENTS_IN_AN_EXCERPT = 5

register = template.Library()


@register.simple_tag
def inbox_count(corpus: Corpus, user: User) -> int:
    return sum(pairs.count() for pairs in inbox_of(corpus, user).values())


@register.inclusion_tag("alignment/own_documents.html", takes_context=True)
def own_documents(
    context: template.RequestContext, corpus: Corpus, is_excerpt: bool = False
) -> dict[str, object]:
    own = documents_of(corpus, context["user"])
    if is_excerpt:
        page, documents = progress.page_of(own, None, _DOCUMENTS_IN_AN_EXCERPT)
    else:
        page, documents = progress.page_of(own, context.request.GET.get("page"))
    return {"corpus": corpus, "page": page, "documents": documents, "is_excerpt": is_excerpt}


@register.simple_tag
def doubtful_pairs(corpus: Corpus) -> PairQuerySet:
    return SentencePair.objects.of(corpus).doubtful()


@register.simple_tag
def unfinished_practice(corpus: Corpus, user: User) -> PracticeSet | None:
    to_do = Exercise.objects.filter(practice_set__corpus=corpus).exclude(attempts__user=user)
    return corpus.practice_sets.filter(pk__in=to_do.values("practice_set")).first()
