from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from corpus_app.text.pairs import readable_label
from translate_app.dictionary.lookup import Headword
from translate_app.models import Entry

register = template.Library()


@register.simple_tag(takes_context=True)
def entry_link(context: template.Context, side: int, headword: Entry | Headword) -> str:
    """A headword, linked to its entry."""
    corpus = context["corpus"]
    return format_html(
        '<a class="corpus-text headword" lang="{}" href="{}?{}">{}</a>',
        corpus.languages[side],
        reverse("entry", args=[corpus.slug]),
        urlencode({"source": corpus.languages[side], "key": headword.key}),
        readable_label(headword.spelling),
    )
