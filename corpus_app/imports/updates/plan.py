"""What an update would do to a document. Nothing here writes to the database."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.records import Record, Spacing
from corpus_app.imports.updates.rows import (
    Content,
    Matching,
    StoredRow,
    earlier_contents,
    same_text,
    stored_rows,
)
from corpus_app.models import Document
from corpus_app.pairs.states import EXCLUDED


class Outcome(TextChoices):
    NEW = "new", _("New")
    CHANGED = "changed", _("Changed")
    # The text, spacing and links stay, and with them any review.
    ANNOTATED = "annotated", _("Reading or other columns changed")
    GONE = "gone", _("Gone")
    KEPT = "kept", _("Differs, but someone's work is kept")


class RowDifference(NamedTuple):
    outcome: Outcome
    row: StoredRow | None
    # Its place in the file, unless it is gone from there.
    number: int | None


@dataclass
class Update:
    document: Document
    records: Sequence[Record]
    rows: list[StoredRow]
    matching: Matching
    differences: list[RowDifference]

    def counts(self) -> dict[Outcome, int]:
        found = Counter(difference.outcome for difference in self.differences)
        return {outcome: found[outcome] for outcome in Outcome if found[outcome]}

    def summary(self) -> str:
        line = gettext("%(outcome)s: %(count)s.")
        counts = self.counts().items()
        return " ".join(line % {"outcome": own.label, "count": f"{n:,}"} for own, n in counts)


def plan_update(document: Document, records: Sequence[Record], *, overwrite: bool) -> Update:
    """With `overwrite`, the file also wins over people's work, where a row can take its place."""
    rows = stored_rows(document)
    matching = Matching(rows, records)
    differences = [RowDifference(Outcome.NEW, None, number) for number in matching.left_records()]
    is_export = bool(records[0].origin and records[0].origin.number)
    records = list(records)
    for number, row in matching.row_of.items():
        if is_export and row.current.links is None:
            # An exported table does not tell a proposal from other links.
            records[number] = replace(records[number], is_draft=True)
        outcome = _outcome(row, records[number], overwrite)
        if outcome and not (is_export and _is_outdated(row, records[number])):
            differences.append(RowDifference(outcome, row, number))
    differences.sort(key=lambda difference: difference.number or 0)
    # An export has only the reviewed pairs, so a pair that it lacks is not gone.
    if not is_export:
        for row in matching.left_rows():
            if row.state not in EXCLUDED:
                is_free = _is_free(row, overwrite)
                differences.append(
                    RowDifference(Outcome.GONE if is_free else Outcome.KEPT, row, None)
                )
    return Update(document, records, rows, matching, differences)


def given_links(record: Record) -> tuple[tuple[int, int], ...] | None:
    """An export's draft may be our own proposal, which must not come back as the file's word."""
    return None if record.links is None or record.is_draft else tuple(sorted(set(record.links)))


def has_new_reading(row: StoredRow, record: Record) -> bool:
    """A file without readings takes none away."""
    return record.reading not in ("", row.imported.reading, row.current.reading)


def is_unchanged(row: StoredRow, record: Record) -> bool:
    """The file counts only where it differs both from what it last said and from the pair."""
    return _agrees(record, row.imported) or _agrees(record, row.current)


def _is_outdated(row: StoredRow, record: Record) -> bool:
    """Whether an export's row is just the pair as it was, before later work on it."""
    return (not record.other_columns or record.other_columns == row.other_columns) and any(
        _agrees(record, old) and record.reading in ("", old.reading)
        for old in earlier_contents(row)
    )


def _outcome(row: StoredRow, record: Record, overwrite: bool) -> Outcome | None:
    if not is_unchanged(row, record):
        return Outcome.CHANGED if _is_free(row, overwrite) else Outcome.KEPT
    if row.is_taken_out:
        return Outcome.CHANGED
    if has_new_reading(row, record):
        fits = same_text(record.source, row.current.source) and not row.is_entangled
        is_free = overwrite or not row.has_corrected_reading
        return Outcome.ANNOTATED if fits and is_free else Outcome.KEPT
    if record.other_columns and record.other_columns != row.other_columns:
        return Outcome.ANNOTATED
    return None


def _agrees(record: Record, content: Content) -> bool:
    """In its text, and in whatever spacing and links the file itself gives."""
    sides = zip((record.source, record.target), content[:2], record.spacing, strict=True)
    return given_links(record) in (None, content.links) and all(
        same_text(new, old) if by == Spacing.AUTOMATIC else list(new) == list(old)
        for new, old, by in sides
    )


def _is_free(row: StoredRow, overwrite: bool) -> bool:
    return not row.is_entangled and (overwrite or not row.has_work)
