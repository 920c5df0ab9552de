"""What waits for a person, for pages whose views know nothing of alignment."""

from django import template
from django.contrib.auth.models import User

from alignment_app.models import Exercise, PracticeSet
from alignment_app.queue import inbox_of
from corpus_app.models import Corpus, PairQuerySet, SentencePair

register = template.Library()


@register.simple_tag
def inbox_count(corpus: Corpus, user: User) -> int:
    return sum(pairs.count() for pairs in inbox_of(corpus, user).values())


@register.simple_tag
def doubtful_pairs(corpus: Corpus) -> PairQuerySet:
    return SentencePair.objects.of(corpus).doubtful()


@register.simple_tag
def unfinished_practice(corpus: Corpus, user: User) -> PracticeSet | None:
    to_do = Exercise.objects.filter(practice_set__corpus=corpus).exclude(attempts__user=user)
    return corpus.practice_sets.filter(pk__in=to_do.values("practice_set")).first()
