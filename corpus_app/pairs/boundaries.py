"""Changing where a sentence pair ends: splitting it, joining the next, or moving the boundary."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, Corpus, Revision, SentencePair, State
from corpus_app.models.pairs import POSITION_STEP, SET_ASIDE
from corpus_app.models.revisions import OPINIONS
from corpus_app.pairs import review
from corpus_app.pairs.revisions import StaleVersion, Write, lock_translated, revise
from corpus_app.text.edits import recut_pairs
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair


@transaction.atomic
def recut(writes: Sequence[Write], cut: tuple[int, int]) -> SentencePair:
    """Put a sentence boundary after `cut` phrases of each side of one pair, or of two neighbours.

    At the very end, that joins the two.
    """
    _take_turn(writes[0])
    # Without their ids, or a repeated request would cut a second time.
    pairs = [lock_translated(replace(write, request_id="")) for write in writes]
    # The revisions share an id, by which an undo finds them all.
    first, write = pairs[0], replace(writes[0], proposal=None, request_id=uuid4().hex)
    if pairs[1:] and pairs[1] != SentencePair.objects.after(first):
        raise StaleVersion(first, first.version)
    works = _works(pairs, writes)
    parts, lost_links = recut_pairs(works, cut)
    if [part[:2] for part in parts] == [work[:2] for work in works]:
        return first

    stays_reviewed = (
        all(pair.state == State.REVIEWED for pair in pairs)
        and all(part.source and part.target for part in parts)
        and not lost_links
    )
    states = [
        State(pair.state) if stays_reviewed or pair.state in SET_ASIDE else State.UNREVIEWED
        for pair in pairs
    ]
    _share_origins(pairs)
    if len(parts) > len(pairs):
        pairs.append(_new_pair_after(first))
        states *= 2
    elif len(parts) < len(pairs):
        if states[0] != states[1]:
            raise InputError(
                "One of the two pairs is flagged or excluded. Confirm it before you join them."
            )
        first.reading = f"{first.reading} {pairs[1].reading}".strip()
        if pairs[1].is_blind:
            _end_blindness(pairs[1], write.author)
        revise(pairs[1], write, Action.RECUT, State.MERGED)
    for pair, part, state in zip(pairs, parts, states, strict=False):
        # A part that is left without links gets a proposal, as if newly imported.
        has_links = stays_reviewed or bool(part.links)
        if pair.is_blind or (has_links and not stays_reviewed):
            _end_blindness(pair, write.author)
        pair.pairing_is_doubtful = False
        revise(pair, write, Action.RECUT, state, part, has_links=has_links)
    return first


def is_undo(revision: Revision) -> bool:
    """An undo has no id, so that pressing Undo once more does not cut again."""
    return revision.action == Action.RECUT and not revision.request_id


def without_undone(revisions: Iterable[Revision]) -> list[Revision]:
    """Of one pair's revisions, oldest first. A cut and its undo together changed nothing."""
    kept: list[Revision] = []
    for revision in revisions:
        if is_undo(revision) and kept and kept[-1].action == Action.RECUT:
            kept.pop()
        else:
            kept.append(revision)
    return kept


def undoable(pair: SentencePair, user: User) -> list[Revision]:
    """The revisions of the person's last change of boundary, while they all still stand."""
    own = Revision.objects.filter(corpus_id=pair.corpus_id, author=user, action=Action.RECUT)
    last = own.filter(pair=pair, version=pair.version).first()
    if last is None or is_undo(last):
        return []
    made = list(own.filter(request_id=last.request_id).select_related("pair"))
    return made if all(revision.version == revision.pair.version for revision in made) else []


@transaction.atomic
def undo_recut(write: Write) -> None:
    """Put both pairs back as they were, with their states and the links that the cut dropped."""
    _take_turn(write)
    write = replace(write, request_id="")
    pair = lock_translated(write)
    both = SentencePair.objects.filter(pk__in=[r.pair_id for r in undoable(pair, write.author)])
    pairs = list(both.select_for_update().order_by("position"))
    # Asked again now that the other pair is locked too.
    if not undoable(pair, write.author):
        raise InputError("One of the two pairs has changed since. Move the boundary back instead.")
    if pairs[-1].state == State.MERGED:
        pairs[0].reading = pairs[0].reading.removesuffix(pairs[-1].reading).strip()
    for each in pairs:
        _put_back(each, write)


def _put_back(pair: SentencePair, write: Write) -> None:
    earlier = list(pair.revisions.filter(version__lt=pair.version).order_by("-version"))
    if not earlier:
        # The cut made this pair.
        revise(pair, write, Action.RECUT, State.MERGED)
        return
    # The cut brought any opinions into the open, so one of them becomes the pair's draft.
    unsettled = takewhile(lambda r: r.action in (*OPINIONS, Action.FLAG, Action.EXCLUDE), earlier)
    given = [revision for revision in unsettled if revision.action in OPINIONS]
    own = [revision for revision in given if revision.author_id == write.author.pk]
    seen = (own or given or earlier)[0]
    state = State(earlier[0].state)
    if state in (State.HALF_DONE, State.DISPUTED):
        state = State.UNREVIEWED
    revise(pair, write, Action.RECUT, state, seen.work, has_links=seen.links is not None)


def _take_turn(write: Write) -> None:
    """A corpus's cuts go one at a time, since each locks several pairs."""
    corpus = SentencePair.objects.filter(pk=write.pair_id).values("corpus")
    list(Corpus.objects.select_for_update(no_key=True).filter(pk__in=corpus).values("pk"))


def _works(pairs: list[SentencePair], writes: Sequence[Write]) -> list[Pair]:
    """The pairs as their writer sees them."""
    author = writes[0].author
    seen = []
    for pair in pairs:
        others = pair.revisions.filter(action__in=OPINIONS).exclude(author=author)
        if pair.is_blind and others.exists() and not review.is_reviewer(pair.corpus, author):
            raise InputError(
                "Someone else has worked on one of these pairs. Flag it for a reviewer to cut."
            )
        seen.append(review.as_seen_by(pair, author))
    if all(pair.links is None for pair in seen):
        return [pair.work for pair in seen]
    # Beside real links, a proposal left out would read as phrases with no counterpart.
    return [
        pair.work._replace(links=write.proposal or ()) if pair.links is None else pair.work
        for pair, write in zip(seen, writes, strict=True)
    ]


def _end_blindness(pair: SentencePair, author: User) -> None:
    """Its links are in the open now, so it no longer goes to two people."""
    pair.annotator_id, pair.is_blind = pair.annotator_id or author.pk, False


def _share_origins(pairs: list[SentencePair]) -> None:
    """Text may pass either way, so what no person vouched for in one, none does in the other."""
    is_unedited_draft = any(pair.is_unedited_draft for pair in pairs)
    automatic = [
        name
        for name in ("source_spacing", "target_spacing")
        if any(getattr(pair, name) == Spacing.AUTOMATIC for pair in pairs)
    ]
    for pair in pairs:
        pair.is_unedited_draft = is_unedited_draft
        for name in automatic:
            setattr(pair, name, Spacing.AUTOMATIC)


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
        is_unedited_draft=pair.is_unedited_draft,
    )
