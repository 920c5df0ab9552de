"""Changing where a sentence pair ends: splitting it, joining the next, or moving the boundary."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, Corpus, Revision, SentencePair, State
from corpus_app.models.pairs import POSITION_STEP
from corpus_app.models.revisions import OPINIONS
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.revisions import StaleVersion, Write, lock, revise
from corpus_app.pairs.states import Command
from corpus_app.pairs.transitions import Situation
from corpus_app.text.edits import recut_pairs
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.editing import recut_readings

# What a cut changes of a pair besides the layers that every revision holds. The reading is here
# too, since a revision from before readings were kept has none to go back to.
_MARKS = (
    *("annotator_id", "is_blind", "pairing_is_doubtful", "is_unedited_draft"),
    *("source_spacing", "target_spacing", "reading"),
)


@transaction.atomic
def recut(writes: Sequence[Write], cut: tuple[int, int]) -> SentencePair:
    """Put a sentence boundary after `cut` phrases of each side of one pair, or of two neighbours.

    At the very end, that joins the two.
    """
    _take_turn(writes[0])
    pairs = [lock(write) for write in writes]
    # The revisions share an id, by which an undo finds them all.
    first, write = pairs[0], replace(writes[0], proposal=None, request_id=uuid4().hex)
    if pairs[1:] and pairs[1] != SentencePair.objects.after(first):
        raise StaleVersion(first, first.version)
    works = _works(pairs, writes)
    parts, lost_links = recut_pairs(works, cut)
    is_harmless = (
        all(pair.state == State.REVIEWED for pair in pairs)
        and all(part.source and part.target for part in parts)
        and not lost_links
    )
    marks = [_marks(pair) for pair in pairs]
    situations = [Situation(pair, write.author, is_harmless=is_harmless) for pair in pairs]
    # Asked before anything changes, since a cut that is not allowed is refused here.
    for situation in situations:
        situation.rule(Command.RECUT)
    if [part[:2] for part in parts] == [work[:2] for work in works]:
        return first

    states = [situation.follow(Command.RECUT)[1] for situation in situations]
    readings = _readings([SeenPair(pair, write.author) for pair in pairs], cut[0], len(parts))
    _share_origins(pairs)
    if len(parts) > len(pairs):
        pairs.append(_new_pair_after(first))
        pairs[1].annotator_id = first.annotator_id if is_harmless else None
        states, marks = states * 2, [*marks, {}]
    elif len(parts) < len(pairs):
        if states[0] != states[1]:
            raise InputError(
                "One of the two pairs is flagged or excluded. Confirm it before you join them."
            )
        revise(pairs[1], write, Action.RECUT, State.MERGED, marks_before=marks[1])
    for pair, part, state, reading, before in zip(
        pairs, parts, states, readings, marks, strict=False
    ):
        # A part that is left without links gets a proposal, as if newly imported.
        has_links = is_harmless or bool(part.links)
        if pair.is_blind or (has_links and not is_harmless):
            # Its links are in the open now, so it no longer goes to two people.
            pair.annotator_id, pair.is_blind = pair.annotator_id or write.author.pk, False
        pair.pairing_is_doubtful = False
        revise(
            *(pair, replace(write, reading=reading), Action.RECUT, state, part),
            has_links=has_links,
            marks_before=before,
        )
    return first


def is_undo(revision: Revision) -> bool:
    """An undo has no id, which tells it from a cut."""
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
    """The revisions of the person's last change of this pair's boundary, if it still stands.

    It stands while nothing has happened since to either pair, but cuts that were undone.
    """
    last = _last_change(pair) if pair.version else None
    if last is None or last.marks_before is None or last.author_id != user.pk:
        return []
    cuts = Revision.objects.filter(corpus_id=pair.corpus_id, author=user, action=Action.RECUT)
    made = list(cuts.filter(request_id=last.request_id).select_related("pair"))
    stands = all(cut == last or cut == _last_change(cut.pair) for cut in made)
    return made if stands else []


@transaction.atomic
def undo_recut(write: Write) -> None:
    """Put both pairs back exactly as they were before the change that `undoable` gives."""
    _take_turn(write)
    write = replace(write, request_id="")
    pair = lock(write)
    both = SentencePair.objects.filter(pk__in=[r.pair_id for r in undoable(pair, write.author)])
    pairs = both.select_for_update().order_by("position").in_bulk()
    # Asked again now that the other pair is locked too.
    cuts = undoable(pair, write.author)
    if not cuts:
        raise InputError("One of the two pairs has changed since. Move the boundary back instead.")
    for cut in cuts:
        _put_back(pairs[cut.pair_id], cut, write)


def _last_change(pair: SentencePair) -> Revision | None:
    lasting = without_undone(pair.revisions.order_by("version"))
    return lasting[-1] if lasting else None


def _marks(pair: SentencePair) -> dict[str, Any]:
    return {name: getattr(pair, name) for name in _MARKS}


def _put_back(pair: SentencePair, cut: Revision, write: Write) -> None:
    if not cut.marks_before:
        # The cut made this pair.
        revise(pair, write, Action.RECUT, State.MERGED)
        return
    for name, value in cut.marks_before.items():
        setattr(pair, name, value)
    earlier = list(pair.revisions.filter(version__lt=cut.version).order_by("-version"))
    # An opinion never was the pair's own text and links.
    old = next(r for r in earlier if r.action not in OPINIONS or r.state == State.REVIEWED)
    state, write = State(earlier[0].state), replace(write, reading=pair.reading)
    revise(pair, write, Action.RECUT, state, old.work, has_links=old.links is not None)


def _take_turn(write: Write) -> None:
    """A corpus's cuts go one at a time, since each locks several pairs."""
    corpus = SentencePair.objects.filter(pk=write.pair_id).values("corpus")
    list(Corpus.objects.select_for_update(no_key=True).filter(pk__in=corpus).values("pk"))


def _works(pairs: list[SentencePair], writes: Sequence[Write]) -> list[Pair]:
    """The pairs as their writer sees them."""
    seen = [SeenPair(pair, writes[0].author) for pair in pairs]
    if all(each.stored.links is None for each in seen):
        return [each.work for each in seen]
    # Beside real links, a proposal left out would read as phrases with no counterpart.
    return [
        each.work._replace(links=write.proposal or ()) if each.stored.links is None else each.work
        for each, write in zip(seen, writes, strict=True)
    ]


def _readings(pairs: list[SeenPair], cut: int, parts: int) -> list[str]:
    """Of the one or two parts that the cut leaves."""
    sentences = [(each.stored.source, each.reading) for each in pairs]
    end = cut if parts > 1 else sum(len(source) for source, _ in sentences)
    return recut_readings(sentences, end, pairs[0].pair.corpus.profiles[0])


def _share_origins(pairs: list[SentencePair]) -> None:
    """Text may pass between the two, so a machine's spacing or draft in one marks them both."""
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
