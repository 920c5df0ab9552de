"""One person's work, with what differs from another's marked."""

from django import template
from django.utils.html import format_html, format_html_join

from alignment_app.models import Work
from alignment_app.team.opinions import differing_phrases, matches
from corpus_app.models import Revision
from corpus_app.text.brackets import marked_phrases

register = template.Library()


@register.simple_tag
def line_against(own: Revision | Work, other: Revision | Work, side: int) -> str:
    differing = differing_phrases(own.work, other.work)[side]
    phrases = [
        ("mark" if position in differing else "span", *phrase)
        for position, phrase in enumerate(marked_phrases(own.work)[side])
    ]
    return format_html_join(" ", '<{0} class="phrase">{1}<small>{2}</small></{0}>', phrases)


@register.simple_tag
def reading_against(own: Revision, other: Revision) -> str:
    words, theirs = ((revision.reading or "").split() for revision in (own, other))
    shared = matches(words, theirs)
    marked = [w if n in shared else format_html("<mark>{}</mark>", w) for n, w in enumerate(words)]
    return format_html_join(" ", "{}", zip(marked))
