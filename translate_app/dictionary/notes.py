"""Approving, hiding and annotating entries. Notes go by key, so they outlast recounting."""

from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from corpus_app.db.remnants import compact_soon
from corpus_app.models import Corpus, Document
from corpus_app.models.pairs import SEARCH_COLUMNS
from corpus_app.text.errors import InputError
from corpus_app.text.search import fold
from translate_app.dictionary.keys import KEY_COLUMNS
from translate_app.dictionary.uses import Uses, links_of_kind
from translate_app.models import EntryKind, EntryNote

MAX_NOTE_LENGTH = 2000


@transaction.atomic
def note_entry(
    uses: Uses, key: str, author: User, version: int, status: str, text: str
) -> EntryNote:
    """`version` is that of the note which the person saw, or 0 if there was none."""
    if not uses.links.filter(**{KEY_COLUMNS[uses.side]: key}).exists():
        raise InputError("No reviewed pair has this entry now.")
    note, _ = EntryNote.objects.select_for_update().get_or_create(
        corpus=uses.corpus, kind=uses.kind, side=uses.side, key=key, defaults={"author": author}
    )
    if (note.status, note.text) != (status, text):
        if note.version != version:
            raise InputError("Someone else has changed this entry's note meanwhile.")
        note.status, note.text, note.author, note.version = status, text, author, version + 1
        note.save()
    return note


def notes_only_on(document: Document) -> list[int]:
    """The ids of the notes on entries that no other document is known to have."""
    corpus: Corpus = document.corpus

    @cache
    def text(side: int) -> str:
        return "\n".join(document.pairs.reviewed().values_list(SEARCH_COLUMNS[side], flat=True))

    def has_entry(note: EntryNote) -> bool:
        if _links(note).filter(document=document).exists():
            return True
        # Word links are made in the background, so the document may lack some of its own.
        word = fold(note.key, corpus.profiles[note.side])
        return note.kind == EntryKind.WORDS and bool(word) and word in text(note.side)

    return [
        note.pk
        for note in EntryNote.objects.filter(corpus=corpus)
        if not _links(note).exclude(document=document).exists() and has_entry(note)
    ]


def forget_notes(document: Document) -> None:
    """A word's note waits for `delete_orphans`: a document that is not yet linked may have it."""
    notes = EntryNote.objects.filter(pk__in=notes_only_on(document))
    notes.filter(kind=EntryKind.PHRASES).delete()
    notes.update(may_be_orphaned=True)


def delete_orphans(corpus: Corpus) -> None:
    """Call this when every reviewed pair has its word links."""
    if notes := EntryNote.objects.filter(corpus=corpus, may_be_orphaned=True):
        with transaction.atomic():
            if orphans := [note.pk for note in notes if not _links(note).exists()]:
                notes.filter(pk__in=orphans).delete()
                compact_soon()
            notes.update(may_be_orphaned=False)


def _links(note: EntryNote) -> QuerySet[Any]:
    """In any document, shown or not."""
    key = {KEY_COLUMNS[note.side]: note.key}
    return links_of_kind(note.kind).filter(corpus=note.corpus_id, **key)


def hidden_phrases(corpus: Corpus, side: int) -> tuple[set[str], set[str]]:
    """The keys that are hidden on this side, and those on the other."""
    own, other = (
        set(EntryNote.objects.hidden(corpus, EntryKind.PHRASES, s)) for s in (side, 1 - side)
    )
    return own, other
