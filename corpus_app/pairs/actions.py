"""Every change that a person makes to a pair. Pages, the API and commands all come here.

Each runs in one transaction, names the version that it started from, follows the table in
`states`, and appends a revision. Sentence boundaries are changed in the same way, by `boundaries`.
"""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, SentencePair, State
from corpus_app.pairs.comparisons import record_comparison
from corpus_app.pairs.revisions import StaleVersion, Write, lock, revise
from corpus_app.pairs.states import Command
from corpus_app.pairs.transitions import Situation
from corpus_app.text.edits import keeps_links_true, with_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases

__all__ = [
    "StaleVersion",
    "Write",
    "back_to_drafts",
    "confirm",
    "fill",
    "put_back",
    "restore",
    "save",
    "send_back",
    "set_aside",
    "translate",
]


@transaction.atomic
def confirm(write: Write, work: Pair) -> SentencePair:
    """Vouch for the work. In a team, that may submit, approve or settle it, or give an opinion."""
    pair, write = _begin(write, Command.CONFIRM, work)
    if pair.version != write.version:
        return pair
    situation = Situation(pair, write.author, work, reading=write.reading)
    action, state = situation.follow(Command.CONFIRM)
    if not (work.source and work.target):
        raise InputError(
            "A pair with an empty side cannot be confirmed. Write the missing side, join the pair"
            " to its neighbour, or exclude it."
        )
    if action == Action.OPINION and state == State.REVIEWED:
        write = replace(write, reading=situation.agreed_reading)
        write = replace(write, tags=situation.agreed_tags(write.tags, work))
    revise(pair, write, action, state, work)
    if action == Action.OPINION and state != State.HALF_DONE:
        record_comparison(pair)
    return pair


@transaction.atomic
def save(write: Write, work: Pair) -> SentencePair:
    """Keep work without confirming it. A reviewed pair stays so only through a typo's repair."""
    pair, write = _begin(write, Command.SAVE, work)
    return _save(pair, write, work) if pair.version == write.version else pair


@transaction.atomic
def restore(write: Write, work: Pair) -> SentencePair:
    """Save work that was taken from an earlier version."""
    pair, write = _begin(write, Command.SAVE, work, Action.RESTORE)
    if pair.version != write.version:
        return pair
    action, state = _saving(pair, write, work)
    action = Action.RESTORE if action == Action.SAVE else action
    return revise(pair, write, action, state, work)


@transaction.atomic
def set_aside(write: Write, state: State, comment: str, work: Pair | None = None) -> SentencePair:
    """Flag or exclude a pair, keeping any edits made to it as a draft.

    Where a reviewer must agree to an exclusion, the pair is flagged with that request.
    """
    pair, write = _begin(write, Command(state), work, comment)
    if pair.version != write.version:
        return pair
    if work is not None and pair.state != State.UNTRANSLATED:
        _save(pair, write, work)
    action, reached = Situation(pair, write.author).follow(Command(state))
    if reached != state:
        request = {
            State.BAD_TRANSLATION: gettext("Please exclude this as a bad translation."),
            State.DEFINITION: gettext("Please exclude this as a definition."),
        }
        comment = f"{request[state]} {comment}".strip()
    return revise(pair, write, action, reached, comment=comment)


@transaction.atomic
def send_back(write: Write, comment: str, work: Pair | None = None) -> SentencePair:
    """Return a pair to the person who worked on it, with any edits that the reviewer made."""
    pair, write = _begin(write, Command.RETURN, work, comment)
    if pair.version != write.version:
        return pair
    situation = Situation(pair, write.author)
    action, state = situation.follow(Command.RETURN)
    if not comment.strip():
        raise InputError("Write a comment that says what to change.")
    recipient_id = situation.recipient_id
    if work is not None and pair.is_blind:
        # The reviewer's edits would give away an opinion, so they stay hidden as one.
        _save(pair, write, work)
        work = None
    pair.annotator_id = recipient_id
    return revise(pair, write, action, state, work, comment=comment)


@transaction.atomic
def translate(
    write: Write, side: int, phrases: Phrases, spacing: Spacing, *, is_unedited_draft: bool
) -> SentencePair:
    """Give an untranslated sentence its other side, and send it on to be aligned."""
    # By its text alone, since the spacer may have been retrained before a repeat arrives.
    pair, write = _begin(write, Command.TRANSLATE, None, "".join(phrases))
    if pair.version != write.version:
        return pair
    situation = Situation(pair, write.author)
    if Command.TRANSLATE not in situation.commands():
        raise StaleVersion(pair, write.version)
    action, state = situation.follow(Command.TRANSLATE)
    setattr(pair, ("source_spacing", "target_spacing")[side], spacing)
    pair.is_unedited_draft = is_unedited_draft
    work = with_phrases(pair.work, side, phrases)
    return revise(pair, write, action, state, work, has_links=False)


@transaction.atomic
def back_to_drafts(write: Write) -> SentencePair:
    """Put a sentence that has no translation among those that wait for one."""
    pair, write = _begin(write, Command.BACK_TO_DRAFTS, None)
    if pair.version != write.version:
        return pair
    return revise(pair, write, *Situation(pair, write.author).follow(Command.BACK_TO_DRAFTS))


@transaction.atomic
def fill(write: Write, work: Pair) -> SentencePair:
    """Put a suggested pair into the empty row that was made for it."""
    return revise(lock(write), write, Action.SUGGEST, State.UNREVIEWED, work, has_links=False)


@transaction.atomic
def put_back(write: Write, version: int, annotator_id: int | None) -> SentencePair:
    """Undo a bulk correction: make the pair what it was at `version`, its state included."""
    pair = lock(write)
    old = pair.revisions.get(version=version)
    pair.annotator_id = annotator_id
    state, has_links = State(old.state), old.links is not None
    write = replace(write, reading=old.reading, tags=old.tags or "")
    return revise(pair, write, Action.RESTORE, state, old.work, has_links=has_links)


def _begin(
    write: Write, command: Command, work: Pair | None, *details: object
) -> tuple[SentencePair, Write]:
    """Lock the pair. If its version is not the write's, the write is a repeat and is done."""
    content = work and work._replace(links=sorted(set(work.links)))
    write = write.asking(command, content, *details)
    return lock(write), write


def _save(pair: SentencePair, write: Write, work: Pair) -> SentencePair:
    return revise(pair, write, *_saving(pair, write, work), work)


def _saving(pair: SentencePair, write: Write, work: Pair) -> tuple[Action, State]:
    is_harmless = keeps_links_true(pair.work, work)
    return Situation(pair, write.author, work, is_harmless=is_harmless).follow(Command.SAVE)
