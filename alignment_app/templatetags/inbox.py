from django import template
from django.contrib.auth.models import User

from alignment_app.queue import INBOX_TASKS, waiting_for
from corpus_app.models import Corpus

register = template.Library()


@register.simple_tag
def inbox_count(corpus: Corpus, user: User) -> int:
    return sum(waiting_for(corpus, user, task).count() for task in INBOX_TASKS)
