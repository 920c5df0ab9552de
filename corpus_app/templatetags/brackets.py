from django import template
from django.utils.html import format_html_join

from corpus_app.models import Revision, SentencePair
from corpus_app.text.brackets import marked_phrases

register = template.Library()


@register.simple_tag
def bracket_line(row: SentencePair | Revision, side: int) -> str:
    """One side of a pair, with its bracket numbers set small if it has links."""
    if row.links is None:
        marked = [(phrase, "") for phrase in (row.source, row.target)[side]]
    else:
        marked = marked_phrases(row.work)[side]
    return format_html_join(" ", '<span class="phrase">{}<small>{}</small></span>', marked)
