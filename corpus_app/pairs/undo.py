"""Taking back a change of pairing, whose revisions share an id and hold what stood before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from corpus_app.models import Action, Revision, SentencePair, State
from corpus_app.models.revisions import OPINIONS, PAIRING_CHANGES
from corpus_app.pairs.revisions import Write, lock, revise, take_turn
from corpus_app.text.errors import InputError

# The pairing view undoes its own changes. Their ids are a step's id, this mark and a number.
STEP_MARK = "."
# What a cut changes of a pair besides the layers that every revision holds. The reading is here
# too, since a revision from before readings were kept has none to go back to.
_MARKS = (
    *("annotator_id", "is_blind", "pairing_is_doubtful", "is_pinned", "is_unedited_draft"),
    *("source_spacing", "target_spacing", "source_written", "target_written", "reading"),
)


class RevisionHead(NamedTuple):
    """A revision without its text, of which a whole book's can be read quickly."""

    pk: int
    pair_id: int
    version: int
    action: str
    author_id: int | None
    request_id: str


AnyRevision = TypeVar("AnyRevision", Revision, RevisionHead)


def marks_of(pair: SentencePair) -> dict[str, Any]:
    return {name: getattr(pair, name) for name in _MARKS}


def heads_of(revisions: QuerySet[Revision]) -> list[RevisionHead]:
    """Oldest first."""
    rows = revisions.order_by("pk").values_list(*RevisionHead._fields)
    return list(map(RevisionHead._make, rows))


def without_undone(revisions: Iterable[AnyRevision]) -> list[AnyRevision]:
    """Of one pair's revisions, oldest first. A change and its undo together changed nothing."""
    kept: list[AnyRevision] = []
    for revision in revisions:
        # An undo has no id, which tells it from a change.
        is_undo = revision.action in PAIRING_CHANGES and not revision.request_id
        if is_undo and kept and kept[-1].action in PAIRING_CHANGES:
            kept.pop()
        else:
            kept.append(revision)
    return kept


def last_changes(revisions: QuerySet[Revision]) -> dict[int, RevisionHead]:
    """By pair, the last revision that was not undone. Give all the revisions of those pairs."""
    by_pair = defaultdict(list)
    for head in heads_of(revisions):
        by_pair[head.pair_id].append(head)
    return {pk: kept[-1] for pk, heads in by_pair.items() if (kept := without_undone(heads))}


def stands(change: Sequence[RevisionHead]) -> bool:
    """Whether nothing has happened since to any of its pairs, but changes that were undone."""
    last = last_changes(Revision.objects.filter(pair__in=[head.pair_id for head in change]))
    return set(last.values()) == set(change)


def undoable(pair: SentencePair, user: User) -> list[RevisionHead]:
    """The person's last change of this pair's boundary in the editor, if it still stands."""
    last = last_changes(pair.revisions.all()).get(pair.pk) if pair.version else None
    if last is None or last.action != Action.RECUT or STEP_MARK in last.request_id:
        return []
    cuts = Revision.objects.filter(corpus_id=pair.corpus_id, author=user, action=Action.RECUT)
    made = heads_of(cuts.filter(request_id=last.request_id, marks_before__isnull=False))
    return made if last in made and stands(made) else []


@transaction.atomic
def undo_recut(write: Write) -> None:
    """Put both pairs back exactly as they were before the change that `undoable` gives."""
    take_turn(write.pair_id)
    change = undoable(lock(write), write.author)
    pairs = lock_changed(change)
    # Asked again now that the other pair is locked too.
    if not change or not stands(change):
        raise InputError("One of the two pairs has changed since. Move the boundary back instead.")
    take_back(change, pairs, write.author)


def lock_changed(change: Sequence[RevisionHead]) -> dict[int, SentencePair]:
    """By id, the pairs of a change, with any that it merged away."""
    pairs = SentencePair.objects.select_related("corpus").select_for_update(of=["self"])
    return pairs.order_by("position").in_bulk([head.pair_id for head in change])


def take_back(change: Sequence[RevisionHead], pairs: dict[int, SentencePair], user: User) -> None:
    """Undo a change that stands, and whose pairs are locked."""
    for head in change:
        pair, action = pairs[head.pair_id], Action(head.action)
        write = Write(user, pair.pk, pair.version)
        made, *earlier = pair.revisions.filter(version__lte=head.version).order_by("-version")
        if not made.marks_before:
            # The change made this pair.
            revise(pair, write, action, State.MERGED)
            continue
        for name, value in made.marks_before.items():
            setattr(pair, name, value)
        # An opinion never was the pair's own text and links.
        old = next(r for r in earlier if r.action not in OPINIONS or r.state == State.REVIEWED)
        state = State(earlier[0].state)
        write = replace(write, reading=pair.reading, tags=old.tags or "")
        revise(pair, write, action, state, old.work, has_links=old.links is not None)
