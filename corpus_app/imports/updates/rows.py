"""Which of a document's pairs each row of its corrected file stands for."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, Self

from django.db.models import F, Q
from rapidfuzz.distance import Indel

from corpus_app.formats.records import Record
from corpus_app.models import Action, Document, Revision, State
from corpus_app.models.revisions import CUTS, OPINIONS
from corpus_app.text.pairs import Link, has_letters
from corpus_app.text.phrases import Phrases, without_spacing
from corpus_app.text.units import units

# Two rows at one place are versions of each other if they share this much of their text.
_ALIKE = 0.5
_ROWS_LOOKED_AHEAD = 20


class Content(NamedTuple):
    source: Phrases
    target: Phrases
    links: Sequence[Link] | None
    reading: str | None

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        source, target, links, reading = row
        return cls(source, target, None if links is None else tuple(map(tuple, links)), reading)


@dataclass(eq=False)
class StoredRow:
    """A pair, as the row of the file that it came from."""

    pair_id: int
    lasting_id: str
    paragraph_id: int
    version: int
    state: str
    other_columns: dict[str, str] | None
    # What the file last said, and what the pair holds now.
    imported: Content
    current: Content
    has_work: bool
    # It was cut or joined, or holds hidden opinions, so no row can take its place.
    is_entangled: bool
    # A cut made it, so it is in exports but never was in the file.
    is_cut_off: bool
    # It is excluded because an earlier file lacked it.
    is_taken_out: bool

    @property
    def has_corrected_reading(self) -> bool:
        return self.has_work and self.imported.reading not in (None, self.current.reading)


def text_of(content: Content | Record) -> tuple[str, str]:
    """Both sides, the same however they are spaced."""
    return without_spacing(content.source), without_spacing(content.target)


def same_text(one: Phrases, other: Phrases) -> bool:
    """However they are spaced, except that a space between letters is spelling."""
    if (text := without_spacing(one)) != without_spacing(other):
        return False
    is_plain = list(one) == list(other) or not has_letters(text)
    return is_plain or units(" ".join(one)) == units(" ".join(other))


def stored_rows(document: Document) -> list[StoredRow]:
    revisions = Revision.objects.filter(pair__document=document)
    firsts = revisions.filter(version=0).values_list("pair", *Content._fields)
    imported = {pk: Content(*rest) for pk, *rest in firsts}
    worked = set(revisions.exclude(action=Action.IMPORT).values_list("pair", flat=True))
    recut = set(revisions.filter(action__in=CUTS).values_list("pair", flat=True))
    # Only the revision that takes a pair out has a comment from the file.
    removals = revisions.filter(action=Action.IMPORT, version=F("pair__version"))
    taken_out = set(removals.exclude(comment="").values_list("pair", flat=True))
    names = "pk", "imported_id", "paragraph", "version", "state", "other_columns", "is_blind"
    found = document.pairs.order_by("position").values_list(*names, "file_row", *Content._fields)
    rows = []
    for pk, imported_id, paragraph, version, state, others, is_blind, *rest in found.iterator():
        file_row, current = rest[0], Content(*rest[1:])
        is_cut_off = version > 0 and pk not in imported
        if not (is_cut_off and state == State.MERGED):
            rows.append(
                StoredRow(
                    *(pk, document.corpus.lasting_id(pk, imported_id), paragraph, version, state),
                    other_columns=others,
                    imported=Content.from_json(file_row) if file_row else imported.get(pk, current),
                    current=current,
                    has_work=pk in worked,
                    is_entangled=is_blind or pk in recut or state == State.MERGED,
                    is_cut_off=is_cut_off,
                    is_taken_out=pk in taken_out,
                )
            )
    return rows


def earlier_contents(row: StoredRow) -> list[Content]:
    """All that an export may once have held of the pair."""
    revisions = Revision.objects.filter(pair=row.pair_id).exclude(
        Q(action__in=OPINIONS) & ~Q(state=State.REVIEWED)
    )
    return list(map(Content._make, revisions.values_list(*Content._fields))) if row.version else []


class Matching:
    """`row_of[n]` is the stored row of record n. It is missing for a record that is new."""

    def __init__(self, rows: Sequence[StoredRow], records: Sequence[Record]) -> None:
        self._rows, self._texts = rows, [text_of(record) for record in records]
        self.row_of: dict[int, StoredRow] = {}
        self._match_by(lambda row: row.lasting_id, lambda number: records[number].lasting_id)
        # In any order, since people sort their spreadsheets.
        self._match_by(lambda row: text_of(row.imported), self._texts.__getitem__)
        self._match_by(lambda row: text_of(row.current), self._texts.__getitem__)
        self.same_count = len(self.row_of)
        # Text that is as it was, but that the importer has paired differently this time.
        self.regrouped_rows: set[StoredRow] = set()
        self.regrouped_records: set[int] = set()
        self._skip_regrouped()
        for side in 0, 1:
            self._match_alone(side)
        self._match_by_place()

    def left_rows(self) -> list[StoredRow]:
        taken = self.regrouped_rows.union(self.row_of.values())
        return [row for row in self._rows if row not in taken and not row.is_cut_off]

    def left_records(self) -> list[int]:
        numbers = range(len(self._texts))
        return [n for n in numbers if n not in self.row_of and n not in self.regrouped_records]

    def _match_by(
        self, of_row: Callable[[StoredRow], object], of_record: Callable[[int], object]
    ) -> None:
        taken = set(self.row_of.values())
        waiting: defaultdict[object, deque[StoredRow]] = defaultdict(deque)
        for row in self._rows:
            if row not in taken:
                waiting[of_row(row)].append(row)
        for number in range(len(self._texts)):
            if number not in self.row_of and (rows := waiting.get(of_record(number))):
                self.row_of[number] = rows.popleft()

    def _skip_regrouped(self) -> None:
        left = set(self.left_rows())
        old_runs = (list(run) for is_left, run in groupby(self._rows, left.__contains__) if is_left)
        by_text = {_joined(text_of(row.imported) for row in run): run for run in old_runs}
        for is_matched, run in groupby(range(len(self._texts)), self.row_of.__contains__):
            numbers = list(run)
            if not is_matched and (
                rows := by_text.pop(_joined(self._texts[n] for n in numbers), [])
            ):
                self.regrouped_rows.update(rows)
                self.regrouped_records.update(numbers)

    def _match_alone(self, side: int) -> None:
        """Where just one row and one record are left with the same text on this side."""
        found: defaultdict[str, tuple[list[StoredRow], list[int]]] = defaultdict(lambda: ([], []))
        for row in self.left_rows():
            found[text_of(row.imported)[side]][0].append(row)
        for number in self.left_records():
            found[self._texts[number][side]][1].append(number)
        for text, (rows, numbers) in found.items():
            if text and len(rows) == len(numbers) == 1:
                self.row_of[numbers[0]] = rows[0]

    def _match_by_place(self) -> None:
        """Where both sides were corrected: the most alike among the next few rows."""
        places = {row: place for place, row in enumerate(self._rows)}
        left, new = set(self.left_rows()), set(self.left_records())
        place = 0
        for number, text in enumerate(self._texts):
            if number in new:
                near = (
                    row for row in self._rows[place : place + _ROWS_LOOKED_AHEAD] if row in left
                )
                scores = {row: _likeness(text_of(row.imported), text) for row in near}
                if scores and max(scores.values()) >= _ALIKE:
                    self.row_of[number] = max(scores, key=scores.__getitem__)
                    left.remove(self.row_of[number])
            if number in self.row_of:
                place = places[self.row_of[number]] + 1


def _joined(texts: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*texts, strict=True)))


def _likeness(one: tuple[str, str], other: tuple[str, str]) -> float:
    return Indel.normalized_similarity("".join(one), "".join(other))
