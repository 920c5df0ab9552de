"""Carrying an update out, in transactions too short to keep a save waiting.

One that is cut short keeps what it has done, and the same file then finishes it.
"""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import F, Max
from django.utils.translation import gettext

from corpus_app.db.bulk import batches, short_transaction, update_column
from corpus_app.formats.records import Record
from corpus_app.imports.pairs import position_of, store_pairs, store_paragraphs
from corpus_app.imports.updates.plan import (
    Outcome,
    RowDifference,
    Update,
    given_links,
    has_new_reading,
    is_unchanged,
    plan_update,
)
from corpus_app.imports.updates.rows import Content, StoredRow, same_text
from corpus_app.models import Corpus, Document, HitCode, SentencePair, State
from corpus_app.models.pairs import POSITION_STEP
from corpus_app.pairs.revisions import revise_from_file
from corpus_app.text.edits import keeps_links_true, with_text
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text
from corpus_app.text.proposals import StoredPair
from corpus_app.text.search import search_key
from corpus_app.training.schedule import retrain_soon
from corpus_app.worker.locks import lock

StateOf = Callable[[Record], State]

_PAIRS_AT_A_TIME = 50


def apply_update(
    document: Document, new: Document, records: Sequence[Record], state_of: StateOf, overwrite: bool
) -> Update:
    """`new` describes the file. Gives what was done."""
    with lock(f"job-update-{document.pk}"):
        # Planned again, since the same file may just have been stored from another tab.
        update = plan_update(document, records, overwrite=overwrite)
        names = (name for record in records for name in record.other_columns or ())
        own = Document.objects.filter(pk=document.pk)
        own.update(column_names=list(dict.fromkeys([*document.column_names, *names])))
        if not new.is_publishable:
            own.update(is_publishable=False)
        for batch in batches(enumerate(update.differences), _PAIRS_AT_A_TIME):
            with short_transaction():
                ids = [difference.row.pair_id for _, difference in batch if difference.row]
                pairs = document.pairs.select_for_update().in_bulk(ids)
                for index, difference in batch:
                    update.differences[index] = _applied(update, difference, pairs, state_of)
        _add_rows(update, _make_room(update), state_of)
        is_taken = document.corpus.documents.shown().filter(content_hash=new.content_hash).exists()
        if not is_taken:
            own.update(content_hash=new.content_hash)
        own.update(update_count=F("update_count") + 1)
    retrain_soon(document.corpus_id)
    return update


def _applied(
    update: Update, difference: RowDifference, pairs: dict[int, SentencePair], state_of: StateOf
) -> RowDifference:
    outcome, row, number = difference
    if row is None or outcome == Outcome.KEPT:
        return difference
    pair = pairs.get(row.pair_id)
    if pair is None or pair.version != row.version:
        return difference._replace(outcome=Outcome.KEPT)
    pair.corpus = update.document.corpus
    if number is None:
        _take_out(pair)
        return difference
    record = update.records[number]
    pair.other_columns = record.other_columns or pair.other_columns
    if outcome == Outcome.CHANGED:
        _change(pair, row, record, state_of(record))
    else:
        _annotate(pair, row, record)
    return difference


def _is_untouched(pair: SentencePair) -> bool:
    """Nobody has seen it, and nothing has been made of it, so it needs no history."""
    return not (pair.version or pair.was_opened or pair.state == State.REVIEWED)


def _annotate(pair: SentencePair, row: StoredRow, record: Record) -> None:
    reading = record.reading if has_new_reading(row, record) else None
    if reading and not _is_untouched(pair):
        pair.file_row = row.imported._replace(reading=reading)
        revise_from_file(pair, State(pair.state), pair.stored, reading)
        return
    pair.reading = reading or pair.reading
    pair.source_search = search_key(pair.source, pair.corpus.profiles[0], pair.reading)
    pair.save(update_fields=["reading", "source_search", "other_columns"])


def _take_out(pair: SentencePair) -> None:
    if _is_untouched(pair) and not HitCode.objects.filter(pair=pair).exists():
        pair.delete()
    else:
        comment = gettext("It is no longer in its file.")
        revise_from_file(pair, State.BAD_TRANSLATION, pair.stored, comment=comment)


def _change(pair: SentencePair, row: StoredRow, record: Record, state: State) -> None:
    stored = StoredPair(record.source, record.target, given_links(record))
    own_state = State(pair.state)
    if row.is_taken_out:
        own_state = State(pair.revisions.get(version=pair.version - 1).state)
    reading = record.reading or None
    if row.has_work and (stored.links is None or is_unchanged(row, record)):
        work = _corrected(pair.work, row, record)
        stored = StoredPair(work.source, work.target, None if pair.links is None else work.links)
        is_vouched_for = own_state in (State.REVIEWED, State.SUBMITTED)
        loses_review = is_vouched_for and not keeps_links_true(pair.work, work)
        state = State.UNREVIEWED if loses_review else own_state
        # Else the person's own reading follows the text.
        if not (has_new_reading(row, record) and same_text(record.source, work.source)):
            reading = None
    else:
        pair.source_spacing, pair.target_spacing = record.spacing
        pair.pairing_is_doubtful = record.pairing_is_doubtful
    pair.source_written, pair.target_written = record.written
    last_reading = record.reading or row.imported.reading
    pair.file_row = Content(record.source, record.target, given_links(record), last_reading)
    revise_from_file(pair, state, stored, reading)


def _corrected(work: Pair, row: StoredRow, record: Record) -> Pair:
    """A person's work with the file's new text. Their spacing and links stay where they can."""
    for side, phrases in enumerate((record.source, record.target)):
        if phrases and not any(same_text(phrases, old[:2][side]) for old in (row.imported, work)):
            work = with_text(work, side, running_text(phrases))
    return work


@transaction.atomic
def _make_room(update: Update) -> dict[int, int]:
    """Put the pairs in the file's order. Gives the place of each record that is new."""
    document, row_of = update.document, update.matching.row_of
    # As a cut does, so that none moves a position meanwhile.
    Corpus.objects.lock(pk=document.corpus_id)
    start = position_of(document, 0)
    positions = dict(document.pairs.values_list("pk", "position"))
    # A row's room holds its pair and the halves that were cut off it.
    room_of = {pk: (position - start) // POSITION_STEP for pk, position in positions.items()}
    numbers = {room_of[row.pair_id]: n for n, row in row_of.items() if row.pair_id in room_of}
    order: list[tuple[int, int]] = [(n, -1) for n in update.matching.left_records()]
    number = -1
    for room in sorted(set(room_of.values())):
        # A row that the file lacks stays after the one that it followed.
        number = numbers.get(room, number)
        order.append((number, room))
    order.sort(key=lambda item: (item[0], item[1] not in numbers, item[1]))
    places = {item: place for place, item in enumerate(order)}
    shifts = {room: (place - room) * POSITION_STEP for (_, room), place in places.items()}
    moved = [(positions[pk] + shifts[room], pk) for pk, room in room_of.items() if shifts[room]]
    update_column(SentencePair, "position", moved)
    return {number: place for (number, room), place in places.items() if room < 0}


def _add_rows(update: Update, places: dict[int, int], state_of: StateOf) -> None:
    document, records = update.document, update.records
    paragraphs = {
        records[n].paragraph: row.paragraph_id for n, row in update.matching.row_of.items()
    }
    apart = [records[n] for n in places if records[n].paragraph not in paragraphs]
    last = document.paragraphs.aggregate(last=Max("number"))["last"] or 0
    paragraphs |= store_paragraphs(document, apart, last)

    def first_state(record: Record) -> State:
        return State.UNREVIEWED if state_of(record) == State.REVIEWED else state_of(record)

    for batch in batches(places.items(), _PAIRS_AT_A_TIME):
        with short_transaction():
            store_pairs(
                document, [(place, records[n]) for n, place in batch], paragraphs, first_state
            )
            # The dictionary learns of a shown document's reviewed pairs by their revisions.
            reviewed = [p for n, p in batch if state_of(records[n]) == State.REVIEWED]
            own = SentencePair.objects.filter(corpus_id=document.corpus_id)
            for pair in own.filter(position__in=[position_of(document, p) for p in reviewed]):
                revise_from_file(pair, State.REVIEWED, pair.stored)
