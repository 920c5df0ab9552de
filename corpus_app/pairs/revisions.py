"""What every change to a pair goes through: a version check, a revision and phrase links."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, Document, PhraseLink, Revision, SentencePair, State
from corpus_app.models.links import insert_links, link_rows
from corpus_app.models.revisions import OPINIONS
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.search import search_key
from corpus_app.training.schedule import retrain_soon

# After these the person is still at work on the pair, and keeps their claim.
_UNFINISHED = Action.SAVE, Action.RESTORE, Action.DRAFT_OPINION, Action.RECUT


@dataclass(frozen=True)
class Write:
    """Who writes to which pair, and what they had before them."""

    author: User
    pair_id: int
    version: int
    # A client keeps its id until it hears back, so that a repeat is known for one.
    request_id: str = ""
    # The links that were proposed for that version, if the person started from a proposal.
    proposal: Sequence[Link] | None = None


class StaleVersion(Exception):
    """The pair has changed since the version that a write names. Nothing was written."""

    def __init__(self, pair: SentencePair, version: int) -> None:
        self.pair = pair
        self.version = version


def lock(write: Write) -> SentencePair:
    pairs = SentencePair.objects.select_related("corpus").select_for_update(of=["self"])
    pair = pairs.filter(pk=write.pair_id).first()
    # Asked once the lock is held, since a withdrawal may have been waiting for it too.
    if pair is None or Document.objects.hidden().filter(pk=pair.document_id).exists():
        raise InputError("This pair's document has been taken out of the corpus.")
    is_stale = pair.version != write.version and not _is_own_earlier_try(pair, write)
    if is_stale or pair.state == State.MERGED:
        raise StaleVersion(pair, write.version)
    return pair


def lock_translated(write: Write) -> SentencePair:
    pair = lock(write)
    if pair.state == State.UNTRANSLATED:
        raise InputError("This sentence has no translation yet.")
    return pair


def revise(
    pair: SentencePair,
    write: Write,
    action: Action,
    state: State,
    work: Pair | None = None,
    *,
    has_links: bool = True,
    comment: str = "",
) -> SentencePair:
    """Apply a change to a locked pair. Without `work`, its text and links stay.

    An opinion's work goes into the revision alone, where nobody else sees it.
    """
    before = _snapshot(pair, action=Action.IMPORT)
    revision = _snapshot(
        pair, action=action, author=write.author, request_id=write.request_id, comment=comment
    )
    revision.state, revision.version = state, pair.version + 1
    if work is not None:
        check_pair(work)
        revision.source, revision.target = list(work.source), list(work.target)
        revision.links = tuple(sorted(set(work.links))) if has_links else None
    if action == Action.SAVE and _content(revision) == _content(before):
        return pair
    if write.proposal is not None and work is not None and write.version == pair.version:
        proposed = before.work._replace(links=tuple(sorted(set(write.proposal))))
        check_pair(proposed)
        revision.proposal, revision.kept_proposal = proposed.links, revision.work == proposed

    if action not in OPINIONS:
        pair.source, pair.target, pair.links = revision.source, revision.target, revision.links
    pair.state, pair.version = state, revision.version
    pair.source_search = search_key(pair.source, pair.corpus.profiles[0], pair.reading)
    pair.target_search = search_key(pair.target, pair.corpus.profiles[1])
    if action not in _UNFINISHED:
        pair.claimed_by, pair.claimed_until, pair.is_handed_out = None, None, False
    if state == State.REVIEWED:
        _vouch_for(pair)
    pair.save(force_update=True)

    was_imported = before.version == 0 and (before.source or before.target)
    Revision.objects.bulk_create([before, revision] if was_imported else [revision])
    if before.state == State.REVIEWED:
        PhraseLink.objects.filter(pair=pair).delete()
        if state != State.REVIEWED or before.work[:2] != pair.work[:2]:
            pair.corpus.retractions.create()
    if state == State.REVIEWED:
        insert_links(pair.corpus_id, pair.document_id, link_rows(pair.pk, pair.work))
    retrain_soon(pair.corpus_id)
    return pair


def is_carried_out(
    pair: SentencePair, write: Write, actions: Sequence[Action], work: Pair | None
) -> bool:
    """Whether the write repeats a request that took effect, though its answer was lost."""
    if pair.version == write.version:
        return False
    last = pair.revisions.get(version=pair.version)
    return last.action in actions and (work is None or same_work(last.work, work))


def same_work(one: Pair, other: Pair) -> bool:
    return (list(one.source), list(one.target), set(one.links)) == (
        list(other.source),
        list(other.target),
        set(other.links),
    )


def _vouch_for(pair: SentencePair) -> None:
    """Whatever a program guessed of a reviewed pair, a person has now accepted."""
    if pair.source_spacing == Spacing.AUTOMATIC:
        pair.source_spacing = Spacing.CONFIRMED
    if pair.target_spacing == Spacing.AUTOMATIC:
        pair.target_spacing = Spacing.CONFIRMED
    pair.is_blind = pair.pairing_is_doubtful = pair.is_unedited_draft = False


def _is_own_earlier_try(pair: SentencePair, write: Write) -> bool:
    """Whether all that has happened since the write's version came from this very request."""
    since = pair.revisions.filter(version__gt=write.version).values_list("author", "request_id")
    return bool(write.request_id) and set(since) == {(write.author.pk, write.request_id)}


def _content(revision: Revision) -> tuple[object, ...]:
    return revision.source, revision.target, revision.links, revision.state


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
