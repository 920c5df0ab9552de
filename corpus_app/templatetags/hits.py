"""Marked-up sentences for the concordance. Built here, as template loops would double its time."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from html import escape

from django import template
from django.utils.safestring import mark_safe

from corpus_app.concordance.hits import Hit
from corpus_app.concordance.preview import PairCorrection
from corpus_app.models import Corpus
from corpus_app.text.edits import keeps_links_true
from corpus_app.text.pairs import GAP, readable_label
from corpus_app.text.phrases import Phrases
from corpus_app.text.search import Span

register = template.Library()
register.filter("label", readable_label)


@register.filter
def unbroken(key: str) -> str:
    """As much of a dictionary key as can be searched for."""
    return key.split(GAP)[0]


@register.filter
def language_of(corpus: Corpus, side: int) -> str:
    return corpus.languages[side]


@register.filter
def opposite(side: int) -> int:
    return 1 - side


@register.simple_tag
def lit_side(hit: Hit, side: int) -> str:
    linked = hit.linked_to(1 - side, hit.spans[1 - side])
    return _lit(hit.work[:2][side], hit.spans[side], linked, hit.found[side].proposed)


@register.simple_tag
def lit_reading(hit: Hit) -> str:
    return _lit([hit.pair.reading], hit.found[0].in_reading)


@register.simple_tag
def changed_phrases(old: Phrases, new: Phrases) -> str:
    """A sentence with its old phrases struck out and its new ones marked."""
    parts = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            parts.append(escape(" ".join(old[a:b])))
        else:
            stretches = ("del", old[a:b]), ("ins", new[c:d])
            parts += [f"<{tag}>{escape(' '.join(text))}</{tag}>" for tag, text in stretches if text]
    return mark_safe(" ".join(parts))


@register.simple_tag
def changed_links(change: PairCorrection) -> dict[str, list[str]]:
    if keeps_links_true(change.before, change.after):
        return {}
    before, after = (work.named(work.links) for work in (change.before, change.after))
    return {
        "removed": [link for link in before if link not in after],
        "added": [link for link in after if link not in before],
    }


def _lit(
    phrases: Phrases,
    spans: Sequence[Span],
    linked: Collection[int] = (),
    proposed: Collection[Span] = (),
) -> str:
    shown = []
    for position, phrase in enumerate(phrases):
        html, done = "", 0
        for start, end in spans:
            if start.phrase <= position <= end.phrase:
                left = start.offset if position == start.phrase else 0
                right = end.offset if position == end.phrase else len(phrase)
                mark = '<mark class="proposed">' if (start, end) in proposed else "<mark>"
                html += f"{escape(phrase[done:left])}{mark}{escape(phrase[left:right])}</mark>"
                done = right
        html += escape(phrase[done:])
        shown.append(f'<span class="linked">{html}</span>' if position in linked else html)
    return mark_safe(" ".join(shown))
