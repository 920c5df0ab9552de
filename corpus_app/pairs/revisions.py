"""What every change to a pair goes through: a version check, a revision and phrase links."""

import contextlib
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus_app.db.compiled import compiled
from corpus_app.formats.records import Spacing
from corpus_app.models import Action, Corpus, Document, PhraseLink, Revision, SentencePair, State
from corpus_app.models.links import insert_links, link_rows
from corpus_app.models.pairs import DOUBTED
from corpus_app.models.revisions import OPINIONS, PAIRING_CHANGES
from corpus_app.pairs.blindness import SeenPair
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair, check_reading
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.proposals import StoredPair
from corpus_app.text.readings.editing import carry_reading
from corpus_app.text.search import search_key
from corpus_app.text.syntax.given import carry_tags
from corpus_app.text.units import units
from corpus_app.training.edits import learn_from

# After these the person is still at work on the pair, and keeps their claim.
_UNFINISHED = Action.SAVE, Action.RESTORE, Action.DRAFT_OPINION, *PAIRING_CHANGES


@dataclass(frozen=True)
class Write:
    """Who writes to which pair, and what they had before them."""

    author: User
    pair_id: int
    version: int
    # Chosen by the client. It makes an identical repeat harmless, and does nothing else.
    request_id: str = ""
    # The links that were proposed for that version, if the person started from a proposal.
    proposal: Sequence[Link] | None = None
    # The source's reading, where it is sent with the work. Else the stored one follows the text.
    reading: str | None = None
    # The same for the tags that people have given.
    tags: str | None = None
    digest: str | None = None

    def asking(self, *content: object) -> "Write":
        """The same write with a digest of what it asks for, by which `lock` knows a repeat."""
        asked = json.dumps([self.version, self.reading, self.tags, *content]).encode()
        return replace(self, digest=hashlib.sha256(asked).hexdigest()[:32])


class StaleVersion(Exception):
    """The pair has changed since the version that a write names. Nothing was written."""

    def __init__(self, pair: SentencePair, version: int) -> None:
        self.pair = pair
        self.version = version


def lock(write: Write) -> SentencePair:
    """The pair at the write's version, or at a later one if this very write has been applied."""
    pair = next(iter(_locked_pair(pk=write.pair_id)), None)
    # Asked once the lock is held, since a withdrawal may have been waiting for it too.
    if pair is None or not (corpora := _corpus_showing(document=pair.document_id)):
        raise InputError("This pair's document has been taken out of the corpus.")
    (pair.corpus,) = corpora
    is_stale = pair.version != write.version and not _is_repeat(pair, write)
    if is_stale or pair.state == State.MERGED:
        raise StaleVersion(pair, write.version)
    return pair


@compiled
def _locked_pair(*, pk: int) -> QuerySet[SentencePair]:
    return SentencePair.objects.select_for_update().filter(pk=pk)


@compiled
def _corpus_showing(*, document: int) -> QuerySet[Corpus]:
    shown = Document.objects.with_reference().filter(pk=document)
    return Corpus.with_discarded.filter(pk__in=shown.values("corpus"))


def take_turn(pair_id: int) -> None:
    """A corpus's changes of pairing go one at a time, since each locks several pairs."""
    corpus = SentencePair.objects.filter(pk=pair_id).values("corpus")
    # If it is gone, `lock` says so.
    with contextlib.suppress(Corpus.DoesNotExist):
        Corpus.objects.lock(pk__in=corpus)


def revise(
    pair: SentencePair,
    write: Write,
    action: Action,
    state: State,
    work: Pair | None = None,
    *,
    has_links: bool = True,
    comment: str = "",
    marks_before: dict[str, Any] | None = None,
) -> SentencePair:
    """Apply a change to a locked pair. This is the one place where its layers change.

    Without `work` its text, links, reading and tags stay. An opinion goes into the revision
    alone, where nobody else sees it, unless it settles the pair.
    """
    before = _snapshot(pair, action=Action.IMPORT)
    revision = _snapshot(
        pair,
        action=action,
        author=write.author,
        request_id=write.request_id,
        request_digest=write.digest,
        comment=comment,
        marks_before=marks_before,
    )
    revision.state, revision.version = state, pair.version + 1
    if work is not None:
        check_pair(work)
        revision.source, revision.target = list(work.source), list(work.target)
        revision.links = tuple(sorted(set(work.links))) if has_links else None
        seen = SeenPair(pair, write.author)
        revision.reading = seen.reading_for(work.source, write.reading)
        revision.tags = seen.tags_for(work, write.tags) or None
        if write.reading and write.reading != pair.reading:
            check_reading(write.reading)
    if action == Action.SAVE and _content(revision) == _content(before):
        return pair
    if write.proposal is not None and work is not None and write.version == pair.version:
        proposed = before.work._replace(links=tuple(sorted(set(write.proposal))))
        check_pair(proposed)
        revision.proposal, revision.kept_proposal = proposed.links, revision.work == proposed
    return _apply(pair, before, revision)


def revise_from_file(
    pair: SentencePair, state: State, new: StoredPair, reading: str | None = None, comment: str = ""
) -> None:
    """Apply what a corrected file says to a locked pair. That is nobody's work."""
    before = _snapshot(pair, action=Action.IMPORT)
    revision = _snapshot(pair, action=Action.IMPORT, comment=comment)
    revision.state, revision.version = state, pair.version + 1
    revision.source, revision.target, revision.links = new
    profile = pair.corpus.profiles[0]
    revision.reading = reading or carry_reading(pair.source, pair.reading, new.source, profile)
    revision.tags = carry_tags(pair.tags, revision.work) or None
    _apply(pair, before, revision)


def _apply(pair: SentencePair, before: Revision, revision: Revision) -> SentencePair:
    action, state = revision.action, revision.state
    if action in OPINIONS and state != State.REVIEWED:
        pair.is_blind = True
    else:
        pair.source, pair.target, pair.links = revision.source, revision.target, revision.links
        pair.reading, pair.tags = revision.reading or "", revision.tags or ""
    pair.state, pair.version = state, revision.version
    pair.source_search = search_key(pair.source, pair.corpus.profiles[0], pair.reading)
    pair.target_search = search_key(pair.target, pair.corpus.profiles[1])
    if action not in _UNFINISHED:
        pair.claimed_by, pair.claimed_until = None, None
        pair.is_handed_out, pair.is_in_run = False, None
    if state in (State.SUBMITTED, State.REVIEWED):
        pair.is_blind = False
    if state == State.REVIEWED and action not in (Action.RECUT, Action.IMPORT):
        _vouch_for(pair)
    pair.save(force_update=True)

    was_imported = before.version == 0 and (before.source or before.target)
    Revision.objects.bulk_create([before, revision] if was_imported else [revision])
    if before.state == State.REVIEWED:
        links = PhraseLink.objects.filter(pair=pair)
        # A job may be adding word links to them, which the deletion must see to take them too.
        links.lock()
        links.delete()
        if state != State.REVIEWED or before.work[:2] != pair.work[:2]:
            pair.corpus.retractions.create()
    elif _undoes_text(before, pair) and pair.document.teaches_translator:
        pair.corpus.retractions.create()
    if state == State.REVIEWED:
        rows = link_rows(pair.pk, pair.work, pair.corpus.profiles)
        insert_links(pair.corpus_id, pair.document_id, rows)
    learn_from(revision)
    return pair


def _undoes_text(before: Revision, pair: SentencePair) -> bool:
    """Whether text that could teach a translator without review is now doubted or reworded."""
    old, new = ([units(" ".join(side)) for side in work[:2]] for work in (before.work, pair.work))
    return before.state not in DOUBTED and (pair.state in DOUBTED or old != new)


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
    pair.pairing_is_doubtful = pair.is_unedited_draft = False


def _is_repeat(pair: SentencePair, write: Write) -> bool:
    """Whether all that has happened since the write's version came from this very request."""
    if not (write.request_id and write.digest):
        return False
    since = pair.revisions.filter(version__gt=write.version)
    requests = set(since.values_list("author", "request_id", "request_digest"))
    return requests == {(write.author.pk, write.request_id, write.digest)}


def _content(revision: Revision) -> tuple[object, ...]:
    layers = revision.links, revision.reading, revision.tags
    return revision.source, revision.target, *layers, revision.state


def _snapshot(pair: SentencePair, **details: object) -> Revision:
    return Revision(
        corpus_id=pair.corpus_id,
        pair=pair,
        version=pair.version,
        source=pair.source,
        target=pair.target,
        links=pair.links,
        reading=pair.reading,
        tags=pair.tags or None,
        state=pair.state,
        **details,
    )
