"""Every change that a person makes to a pair. Pages, the API and commands all come here.

Each runs in one transaction, names the version that it started from, and appends a revision.
Sentence boundaries are changed in the same way, by `corpus_app.pairs.boundaries`.
"""

from django.db import transaction

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, SentencePair, State
from corpus_app.pairs import review
from corpus_app.pairs.revisions import (
    StaleVersion,
    Write,
    is_carried_out,
    lock,
    lock_translated,
    revise,
    same_work,
)
from corpus_app.text.edits import keeps_links_true, with_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases

__all__ = [
    "StaleVersion",
    "Write",
    "confirm",
    "fill",
    "put_back",
    "save",
    "send_back",
    "set_aside",
    "translate",
]

_CONFIRMATIONS = Action.CONFIRM, Action.APPROVE, Action.OPINION, Action.SETTLE


@transaction.atomic
def confirm(write: Write, work: Pair) -> SentencePair:
    """Vouch for the work. In a team, that may submit, approve or settle it, or give an opinion."""
    pair = lock_translated(write)
    if is_carried_out(pair, write, _CONFIRMATIONS, work):
        return pair
    if review.may_approve(pair, write.author):
        return revise(pair, write, Action.APPROVE, State.REVIEWED, work)
    if pair.version == write.version and review.may_settle(pair, write.author):
        return revise(pair, write, Action.SETTLE, State.REVIEWED, work)
    if review.goes_to_two(pair):
        return _give_opinion(pair, write, work)

    if pair.state == State.REVIEWED and same_work(pair.work, work):
        return revise(pair, write, Action.CONFIRM, State.REVIEWED)
    if pair.state != State.SUBMITTED or not same_work(pair.work, work):
        pair.annotator = write.author
    pair.is_blind = False
    if pair.corpus.requires_approval:
        return revise(pair, write, Action.CONFIRM, State.SUBMITTED, work)
    return revise(pair, write, Action.CONFIRM, State.REVIEWED, work)


@transaction.atomic
def save(write: Write, work: Pair, action: Action = Action.SAVE) -> SentencePair:
    """Keep work without confirming it. A reviewed pair stays so only through a typo's repair."""
    return _save(lock_translated(write), write, work, action)


@transaction.atomic
def set_aside(write: Write, state: State, comment: str, work: Pair | None = None) -> SentencePair:
    """Flag or exclude a pair, keeping any edits made to it as a draft."""
    pair = lock(write)
    action = Action.FLAG if state == State.FLAGGED else Action.EXCLUDE
    if is_carried_out(pair, write, [action], None):
        return pair
    if work is not None and pair.state != State.UNTRANSLATED:
        _save(pair, write, work, Action.SAVE)
    return revise(pair, write, action, state, comment=comment)


@transaction.atomic
def send_back(write: Write, comment: str, work: Pair | None = None) -> SentencePair:
    """Return a submitted pair to its annotator, with any edits that the reviewer made."""
    pair = lock(write)
    if is_carried_out(pair, write, [Action.RETURN], None):
        return pair
    if not review.may_approve(pair, write.author):
        raise InputError(
            "Only a reviewer can return a pair, and only one that someone else submitted."
        )
    return revise(pair, write, Action.RETURN, State.RETURNED, work, comment=comment)


@transaction.atomic
def translate(
    write: Write, side: int, phrases: Phrases, spacing: Spacing, *, is_unedited_draft: bool
) -> SentencePair:
    """Give an untranslated sentence its other side, and send it on to be aligned."""
    pair = lock(write)
    if is_carried_out(pair, write, [Action.TRANSLATE], None):
        return pair
    if pair.state != State.UNTRANSLATED:
        raise StaleVersion(pair, write.version)
    work = with_phrases(pair.work, side, phrases)
    setattr(pair, ("source_spacing", "target_spacing")[side], spacing)
    pair.is_unedited_draft = is_unedited_draft
    return revise(pair, write, Action.TRANSLATE, State.UNREVIEWED, work, has_links=False)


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
    has_links = old.links is not None
    return revise(pair, write, Action.RESTORE, State(old.state), old.work, has_links=has_links)


def _give_opinion(pair: SentencePair, write: Write, work: Pair) -> SentencePair:
    others = [o for author, o in review.opinions(pair).items() if author != write.author.pk]
    if len(others) > 1:
        raise InputError("Two people disagree on this pair, so a reviewer must settle it.")
    pair.is_blind = True
    if not others:
        pair.annotator = write.author
        return revise(pair, write, Action.OPINION, State.HALF_DONE, work)
    revise(pair, write, Action.OPINION, State.DISPUTED, work)
    review.record_comparison(pair, review.opinions(pair))
    # Two people who agree have approved each other's work.
    return (
        revise(pair, write, Action.SETTLE, State.REVIEWED, work)
        if same_work(others[0].work, work)
        else pair
    )


def _save(pair: SentencePair, write: Write, work: Pair, action: Action) -> SentencePair:
    state = State(pair.state)
    if pair.is_blind or review.goes_to_two(pair):
        pair.is_blind = True
        return revise(pair, write, Action.DRAFT_OPINION, state, work)
    if state == State.REVIEWED and not same_work(pair.work, work):
        if not keeps_links_true(pair.work, work):
            state, pair.annotator = State.UNREVIEWED, write.author
        elif pair.corpus.requires_approval:
            state, pair.annotator = State.SUBMITTED, write.author
    elif state == State.UNREVIEWED:
        pair.annotator = write.author
    elif state == State.SUBMITTED and not _has_a_hand_in(pair, write):
        # It is no longer what its annotator submitted.
        state, pair.annotator = State.UNREVIEWED, write.author
    return revise(pair, write, action, state, work)


def _has_a_hand_in(pair: SentencePair, write: Write) -> bool:
    return pair.annotator_id == write.author.pk or review.may_approve(pair, write.author)
