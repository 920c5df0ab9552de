from django import template
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from corpus_app.text.syntax.trees import TAGS

register = template.Library()

# Each tag's name, and its key in the editor.
_TAGS = {
    "NOUN": (pgettext_lazy("tag", "noun"), "N"),
    "VERB": (pgettext_lazy("tag", "verb"), "V"),
    "ADJ": (pgettext_lazy("tag", "adjective"), "J"),
    "ADV": (pgettext_lazy("tag", "adverb"), "R"),
    "PRON": (pgettext_lazy("tag", "pronoun"), "P"),
    "PROPN": (pgettext_lazy("tag", "proper noun"), "O"),
    "NUM": (pgettext_lazy("tag", "numeral"), "M"),
    "DET": (pgettext_lazy("tag", "determiner"), "D"),
    "ADP": (pgettext_lazy("tag", "preposition or postposition"), "I"),
    "AUX": (pgettext_lazy("tag", "auxiliary"), "A"),
    "PART": (pgettext_lazy("tag", "particle"), "T"),
    "CCONJ": (pgettext_lazy("tag", "coordinating conjunction"), "C"),
    "SCONJ": (pgettext_lazy("tag", "subordinating conjunction"), "S"),
    "INTJ": (pgettext_lazy("tag", "interjection"), "E"),
    "PUNCT": (pgettext_lazy("tag", "punctuation"), "U"),
    "SYM": (pgettext_lazy("tag", "symbol"), "Y"),
    "X": (pgettext_lazy("tag", "other"), "X"),
}


@register.simple_tag
def tag_choices() -> list[tuple[str, StrOrPromise, str]]:
    return [(tag, *_TAGS[tag]) for tag in TAGS]


@register.filter
def tag_name(tag: str) -> StrOrPromise:
    return _TAGS[tag][0] if tag in _TAGS else ""
