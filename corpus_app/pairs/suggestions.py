"""Pairs that members send in one at a time, which gather in a document of their own."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus_app.formats.phrasing import phrases_of_typed
from corpus_app.formats.records import Spacing
from corpus_app.models import Corpus, Document, SentencePair
from corpus_app.models.pairs import POSITION_STEP, positions_of
from corpus_app.pairs import actions
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.training.spacer import spacer_for

# Stored as the document's content hash. Hashes are unique in a corpus, so it has only one of these.
_MARK = "suggestions"


def is_unedited(text: str, draft: str) -> bool:
    """Whether a person left the translator's output as it was, spacing apart."""
    return bool(draft) and tidy(text).replace(" ", "") == tidy(draft).replace(" ", "")


def suggest_pair(
    corpus: Corpus,
    user: User,
    source_text: str,
    target_text: str,
    drafts: tuple[str, str] = ("", ""),
) -> SentencePair:
    """Add an unreviewed pair to the queue, or give the same one that was suggested before.

    `drafts` holds, by side, the translator's output that the person started from, if any.
    """
    source_text, target_text = tidy(source_text), tidy(target_text)
    if not source_text or not target_text:
        raise InputError("A pair needs text in both languages.")
    space = spacer_for(corpus).space
    source, source_spacing = phrases_of_typed(source_text, 0, target_text, space)
    target, target_spacing = phrases_of_typed(target_text, 1, source_text, space)
    # Its sentences may come from anywhere, so an admin decides whether they may be published.
    details = {"title": "Suggestions 建議", "is_publishable": False}
    with transaction.atomic():
        document, _ = Document.objects.select_for_update().get_or_create(
            corpus=corpus, content_hash=_MARK, defaults=details
        )
        if twin := document.pairs.filter(source=source, target=target).first():
            return twin
        count = document.paragraphs.count()
        pair = document.pairs.create(
            corpus=corpus,
            paragraph=document.paragraphs.create(number=count + 1),
            position=positions_of(document.pk)[0] + count * POSITION_STEP,
            source=[],
            target=[],
            # The spaces of a draft are the translator's, so they must not train the spacer.
            source_spacing=Spacing.AUTOMATIC if drafts[0] else source_spacing,
            target_spacing=Spacing.AUTOMATIC if drafts[1] else target_spacing,
            is_unedited_draft=any(map(is_unedited, (source_text, target_text), drafts)),
        )
        return actions.fill(actions.Write(user, pair.pk, 0), Pair(source, target))
