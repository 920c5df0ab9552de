"""Every change that a person makes to a pair. Pages, the API and commands all come here.

Each runs in one transaction, names the version that it started from, appends a revision and
rewrites the pair's phrase links.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, PhraseLink, Revision, SentencePair, State
from corpus_app.models.links import insert_links
from corpus_app.models.pairs import POSITION_STEP
from corpus_app.retraining import retrain_soon
from corpus_app.text.edits import keeps_links_true, recut_pairs, with_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.search import search_key

_CHANGING_FIELDS = [
    *("source", "target", "links", "source_spacing", "target_spacing", "pairing_is_doubtful"),
    *("is_unedited_draft", "reading", "state", "version", "claimed_by", "claimed_until"),
    *("source_search", "target_search"),
]


@dataclass(frozen=True)
class Write:
    """Who writes to which pair, and the version that they had before them."""

    author: User
    pair_id: int
    version: int
    # A client keeps its id until it hears back, so that a repeat is known for one.
    request_id: str = ""


class StaleVersion(Exception):
    """The pair has changed since the version that a write names. Nothing was written."""

    def __init__(self, pair: SentencePair, version: int) -> None:
        self.pair = pair
        self.version = version


@transaction.atomic
def confirm(write: Write, work: Pair, kept_proposal: bool | None = None) -> SentencePair:
    pair = _lock(write)
    if pair.state == State.UNTRANSLATED:
        raise InputError("This sentence has no translation yet.")
    if pair.source_spacing == Spacing.AUTOMATIC:
        pair.source_spacing = Spacing.CONFIRMED
    if pair.target_spacing == Spacing.AUTOMATIC:
        pair.target_spacing = Spacing.CONFIRMED
    pair.pairing_is_doubtful = pair.is_unedited_draft = False
    return _revise(pair, write, Action.CONFIRM, State.REVIEWED, work, kept_proposal=kept_proposal)


@transaction.atomic
def save(write: Write, work: Pair, action: Action = Action.SAVE) -> SentencePair:
    """Keep work without confirming it. A reviewed pair stays so only through a typo's repair."""
    pair = _lock(write)
    state = State(pair.state)
    if state == State.REVIEWED and not keeps_links_true(pair.work, work):
        state = State.UNREVIEWED
    return _revise(pair, write, action, state, work)


@transaction.atomic
def set_aside(write: Write, state: State, comment: str, work: Pair | None = None) -> SentencePair:
    """Flag or exclude a pair, keeping any edits made to it as a draft."""
    action = Action.FLAG if state == State.FLAGGED else Action.EXCLUDE
    return _revise(_lock(write), write, action, state, work, comment=comment)


@transaction.atomic
def translate(
    write: Write, side: int, phrases: Phrases, spacing: Spacing, *, is_unedited_draft: bool
) -> SentencePair:
    """Give an untranslated sentence its other side, and send it on to be aligned."""
    pair = _lock(write)
    work = with_phrases(pair.work, side, phrases)
    setattr(pair, ("source_spacing", "target_spacing")[side], spacing)
    pair.is_unedited_draft = is_unedited_draft
    return _revise(pair, write, Action.TRANSLATE, State.UNREVIEWED, work, has_links=False)


@transaction.atomic
def fill(write: Write, work: Pair) -> SentencePair:
    """Put a suggested pair into the empty row that was made for it."""
    return _revise(_lock(write), write, Action.SUGGEST, State.UNREVIEWED, work, has_links=False)


@transaction.atomic
def recut(writes: Sequence[Write], cut: tuple[int, int]) -> SentencePair:
    """Put a sentence boundary after `cut` phrases of each side of one pair, or of two neighbours.

    That splits one pair, moves the boundary between two, or, at the very end, merges them.
    """
    pairs = [_lock(write) for write in writes]
    first = pairs[0]
    if any(pair.state == State.UNTRANSLATED for pair in pairs):
        raise InputError("This sentence has no translation yet.")
    if pairs[1:] and pairs[1] != SentencePair.objects.after(first):
        raise StaleVersion(first, first.version)
    parts, lost_links = recut_pairs([pair.work for pair in pairs], cut)
    if [part[:2] for part in parts] == [pair.work[:2] for pair in pairs]:
        return first

    stays_reviewed = not lost_links and all(pair.state == State.REVIEWED for pair in pairs)
    state = State.REVIEWED if stays_reviewed else State.UNREVIEWED
    if len(parts) > len(pairs):
        pairs.append(_new_pair_after(first))
    elif len(parts) < len(pairs):
        _revise(pairs[1], writes[0], Action.RECUT, State.MERGED, None)
        first.reading = f"{first.reading} {pairs[1].reading}".strip()
    first.is_unedited_draft = pairs[-1].is_unedited_draft = any(p.is_unedited_draft for p in pairs)
    for name in "source_spacing", "target_spacing":
        if any(getattr(pair, name) == Spacing.AUTOMATIC for pair in pairs):
            for pair in pairs:
                setattr(pair, name, Spacing.AUTOMATIC)
    for pair, part in zip(pairs, parts, strict=False):
        pair.pairing_is_doubtful = False
        # A part that is left without links gets a proposal, as if newly imported.
        has_links = stays_reviewed or bool(part.links)
        _revise(pair, writes[0], Action.RECUT, state, part, has_links=has_links)
    return first


def _lock(write: Write) -> SentencePair:
    pair = SentencePair.objects.select_for_update().get(pk=write.pair_id)
    if pair.state == State.MERGED or (
        pair.version != write.version and not _is_repeat(pair, write)
    ):
        raise StaleVersion(pair, write.version)
    return pair


def _is_repeat(pair: SentencePair, write: Write) -> bool:
    """Whether all that has happened since the write's version is this very request."""
    since = pair.revisions.filter(version__gt=write.version).values_list("author", "request_id")
    return bool(write.request_id) and set(since) == {(write.author.pk, write.request_id)}


def _revise(
    pair: SentencePair,
    write: Write,
    action: Action,
    state: State,
    work: Pair | None,
    *,
    has_links: bool = True,
    comment: str = "",
    kept_proposal: bool | None = None,
) -> SentencePair:
    """Apply a change to a locked pair. Without `work`, its text and links stay."""
    before = _snapshot(pair, action=Action.IMPORT)
    if work is not None:
        check_pair(work)
        pair.source, pair.target = list(work.source), list(work.target)
        pair.links = tuple(sorted(set(work.links))) if has_links else None
    pair.state = state
    is_same = (pair.source, pair.target, pair.links, state) == (
        before.source,
        before.target,
        before.links,
        before.state,
    )
    if is_same and (action == Action.SAVE or pair.version != write.version):
        return pair  # Nothing to save, or a repeat of a request that has been carried out.

    if before.links is None and pair.links is not None:
        # Work saved before it is confirmed is never the proposal as it came.
        kept_proposal = kept_proposal if action == Action.CONFIRM else False
    else:
        kept_proposal = None
    pair.version += 1
    pair.source_search = search_key(pair.source, pair.reading)
    pair.target_search = search_key(pair.target)
    if state != State.UNREVIEWED:
        pair.claimed_by = pair.claimed_until = None
    pair.save(update_fields=_CHANGING_FIELDS)

    revisions = [
        _snapshot(
            pair,
            action=action,
            author=write.author,
            request_id=write.request_id,
            comment=comment,
            kept_proposal=kept_proposal,
        )
    ]
    if before.version == 0 and (before.source or before.target):
        revisions.insert(0, before)
    Revision.objects.bulk_create(revisions)

    if before.state == State.REVIEWED:
        PhraseLink.objects.filter(pair=pair).delete()
    if state == State.REVIEWED:
        insert_links(pair.corpus_id, pair.document_id, [(pair.pk, pair.work)])
    retrain_soon(pair.corpus_id)
    return pair


def _snapshot(pair: SentencePair, **details: object) -> Revision:
    return Revision(
        corpus_id=pair.corpus_id,
        pair=pair,
        version=pair.version,
        source=pair.source,
        target=pair.target,
        links=pair.links,
        state=pair.state,
        **details,
    )


def _new_pair_after(pair: SentencePair) -> SentencePair:
    """An empty pair, in the room that an import leaves after each of its own."""
    room = pair.position + 1, pair.position | (POSITION_STEP - 1)
    siblings = SentencePair.objects.filter(corpus_id=pair.corpus_id, position__range=room)
    siblings.update(position=F("position") + 1)
    return SentencePair.objects.create(
        corpus_id=pair.corpus_id,
        document_id=pair.document_id,
        paragraph_id=pair.paragraph_id,
        position=pair.position + 1,
        source=[],
        target=[],
        source_spacing=pair.source_spacing,
        target_spacing=pair.target_spacing,
        other_columns=pair.other_columns,
    )
