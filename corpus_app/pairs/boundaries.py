"""Changing where sentence pairs end: splitting one, joining two, or moving their boundaries."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from uuid import uuid4

from django.db import transaction
from django.db.models import F

from corpus_app.formats.records import Spacing
from corpus_app.models import Action, SentencePair, State
from corpus_app.models.pairs import POSITION_STEP
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.revisions import StaleVersion, Write, lock, revise, take_turn
from corpus_app.pairs.states import Command
from corpus_app.pairs.transitions import Situation
from corpus_app.pairs.undo import marks_of
from corpus_app.text.edits import recut_pairs
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text
from corpus_app.text.readings.editing import recut_readings
from corpus_app.text.syntax.given import recut_tags
from corpus_app.text.written import as_written, share_out, worth_keeping


@transaction.atomic
def recut(writes: Sequence[Write], cut: tuple[int, int]) -> SentencePair:
    """Put a sentence boundary after `cut` phrases of each side of one pair, or of two neighbours.

    At the very end, that joins the two.
    """
    return cut_at(lock_neighbours(writes), writes, [cut], uuid4().hex)[0]


def lock_neighbours(writes: Sequence[Write]) -> list[SentencePair]:
    """The pairs at the writes' versions. They must still follow each other in one document."""
    take_turn(writes[0].pair_id)
    pairs = [lock(write) for write in writes]
    first = pairs[0]
    onward = SentencePair.objects.filter(corpus_id=first.corpus_id, position__gte=first.position)
    found = onward.standing().order_by("position").values_list("pk", "document")[: len(pairs)]
    if list(found) != [(pair.pk, first.document_id) for pair in pairs]:
        raise StaleVersion(first, first.version)
    return pairs


def cut_at(
    pairs: list[SentencePair],
    writes: Sequence[Write],
    cuts: Sequence[tuple[int, int]],
    change_id: str,
    action: Action = Action.RECUT,
    doubts: Sequence[bool] = (),
) -> list[SentencePair]:
    """Run locked neighbours together, cut them at these counts of phrases, and give the new pairs.

    The revisions share `change_id`, by which an undo finds them all. `doubts` says which of the
    new pairs are doubtful.
    """
    write = replace(writes[0], proposal=None, request_id=change_id)
    works = _works(pairs, writes)
    parts, lost_links = recut_pairs(works, *cuts)
    is_harmless = (
        all(pair.state == State.REVIEWED for pair in pairs)
        and all(part.source and part.target for part in parts)
        and not lost_links
    )
    marks = [marks_of(pair) for pair in pairs]
    situations = [Situation(pair, write.author, is_harmless=is_harmless) for pair in pairs]
    # Asked before anything changes, since a cut that is not allowed is refused here.
    for situation in situations:
        situation.rule(Command.RECUT)
    if [part[:2] for part in parts] == [work[:2] for work in works]:
        return pairs

    states = [situation.follow(Command.RECUT)[1] for situation in situations]
    seen = [SeenPair(pair, write.author) for pair in pairs]
    readings = _readings(seen, parts)
    tags = recut_tags([each.tags for each in seen], works, parts)
    written = _written(pairs, works, parts)
    homes = _homes(works, parts, keeps_first=action == Action.RECUT)
    _share_origins(pairs)
    for number in set(range(len(pairs))).difference(homes):
        if states[number] != states[number - 1]:
            raise InputError(
                "One of the two pairs is flagged or excluded. Confirm it before you join them."
            )
        revise(pairs[number], write, action, State.MERGED, marks_before=marks[number])
    made = []
    # From the last, since making room for a new pair moves those after it.
    for number, home in reversed(list(enumerate(homes))):
        pair, part, before = pairs[home], parts[number], marks[home]
        if number and homes[number - 1] == home:
            pair, before = _new_pair_after(pair), {}
            pair.annotator_id = pairs[home].annotator_id if is_harmless else None
        # A part that is left without links gets a proposal, as if newly imported.
        has_links = is_harmless or bool(part.links)
        if pair.is_blind or (has_links and not is_harmless):
            # Its links are in the open now, so it no longer goes to two people.
            pair.annotator_id, pair.is_blind = pair.annotator_id or write.author.pk, False
        pair.source_written, pair.target_written = written[number]
        pair.pairing_is_doubtful, pair.is_pinned = bool(doubts and doubts[number]), False
        own = replace(write, reading=readings[number], tags=tags[number])
        revise(pair, own, action, states[home], part, has_links=has_links, marks_before=before)
        made.append(pair)
    return made[::-1]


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


def _readings(pairs: list[SeenPair], parts: list[Pair]) -> list[str]:
    sentences = [(each.stored.source, each.reading) for each in pairs]
    cuts = list(accumulate(len(part.source) for part in parts[:-1]))
    return recut_readings(sentences, cuts, pairs[0].pair.corpus.profiles[0])


def _written(
    pairs: list[SentencePair], works: list[Pair], parts: list[Pair]
) -> list[tuple[str | None, str | None]]:
    """Each part's share of the text as it was written."""
    sides = []
    for side, name in enumerate(("source_written", "target_written")):
        texts = [
            as_written(w[:2][side], getattr(p, name)) for p, w in zip(pairs, works, strict=True)
        ]
        own = [part[:2][side] for part in parts]
        sides.append(list(map(worth_keeping, share_out(running_text(texts), own), own)))
    return list(zip(sides[0], sides[1], strict=True))


def _homes(works: list[Pair], parts: list[Pair], *, keeps_first: bool) -> list[int]:
    """For each part, the old pair whose row, paragraph and other columns it takes.

    That is the one in which its source ends. When a single boundary moves, both pairs stay.
    """
    if len(works) == len(parts) == 2:
        return [0, 1]
    old_ends = list(accumulate(len(work.source) for work in works))
    new_ends = list(accumulate(len(part.source) for part in parts))
    homes = [bisect_left(old_ends, end) for end in new_ends]
    return [0, *homes[1:]] if keeps_first or works[0].source else homes


def _share_origins(pairs: list[SentencePair]) -> None:
    """Text may pass between them, so a machine's spacing or draft in one marks them all."""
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
