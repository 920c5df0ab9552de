"""Translating a one-language document, sentence by sentence, from the translator's drafts.

A draft is made when its sentence is shown and is never stored, so nothing can learn from it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_app.formats.phrasing import phrases_of_typed
from corpus_app.formats.records import Spacing
from corpus_app.models import Audience, SentencePair
from corpus_app.pairs import actions
from corpus_app.pairs.suggestions import is_unedited
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import is_romanized, running_text, tidy
from corpus_app.training.spacer import spacer_for
from translate_app.translator.store import translator_for


def given_side(pair: SentencePair) -> int:
    return 0 if pair.source else 1


def given_text(pair: SentencePair) -> str:
    """Automatic spacing is left out, since the translator would take it for the author's."""
    side = given_side(pair)
    phrases = (pair.source, pair.target)[side]
    is_automatic = (pair.source_spacing, pair.target_spacing)[side] == Spacing.AUTOMATIC
    return running_text(phrases) if is_automatic else pair.corpus.profiles[side].join(phrases)


class Draft(NamedTuple):
    text: str = ""
    # What the translator did not know and copied, which could pass for a translation.
    copied: Sequence[str] = ()


def draft_of(pair: SentencePair) -> Draft:
    translator = translator_for(pair.corpus, given_side(pair), Audience.MEMBERS)
    if not translator or not translator.has_learned:
        return Draft()
    [translation] = translator.translate([given_text(pair)])
    text = translation.text
    # People write romanized text with spaces between its words, not dots.
    text = text.replace("·", " ") if is_romanized(text) else text
    return Draft(text, [segment.source for segment in translation.segments if segment.is_unknown])


def finish(write: actions.Write, pair: SentencePair, text: str, draft: str) -> SentencePair:
    """Store the translation, which then goes on to spacing and alignment."""
    text, side = tidy(text), 1 - given_side(pair)
    if not text:
        raise InputError("Write the translation first.")
    phrases, spacing = phrases_of_typed(text, side, given_text(pair), spacer_for(pair.corpus).space)
    # What spaces there are came mostly from the draft, so they must not train the spacer.
    spacing = Spacing.AUTOMATIC if draft else spacing
    return actions.translate(
        write, side, phrases, spacing, is_unedited_draft=is_unedited(text, draft)
    )
