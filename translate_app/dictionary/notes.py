"""Approving, hiding and annotating entries. Notes go by key, so they outlast recounting."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus_app.models import Audience, Corpus, Document
from corpus_app.text.errors import InputError
from translate_app.dictionary.keys import KEY_COLUMNS
from translate_app.dictionary.uses import Uses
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
    """The ids of the notes on entries that no other document has."""
    corpus: Corpus = document.corpus
    found = []
    for note in EntryNote.objects.filter(corpus=corpus):
        uses = Uses(corpus, EntryKind(note.kind), note.side, Audience.MEMBERS)
        links = uses.links.model.objects.filter(corpus=corpus, **{KEY_COLUMNS[note.side]: note.key})
        if (
            links.filter(document=document).exists()
            and not links.exclude(document=document).exists()
        ):
            found.append(note.pk)
    return found


def hidden_phrases(corpus: Corpus, side: int) -> tuple[set[str], set[str]]:
    """The keys that are hidden on this side, and those on the other."""
    own, other = (
        set(EntryNote.objects.hidden(corpus, EntryKind.PHRASES, s)) for s in (side, 1 - side)
    )
    return own, other
