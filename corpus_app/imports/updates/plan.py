"""What an update would do to a document. Nothing here writes to the database."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.records import Record, Spacing
from corpus_app.imports.updates.rows import Content, Matching, StoredRow, stored_rows, text_of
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
        if outcome := _outcome(row, records[number], overwrite):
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


def _outcome(row: StoredRow, record: Record, overwrite: bool) -> Outcome | None:
    """The file counts only where it differs both from what it last said and from the pair."""
    is_back = row.state in EXCLUDED and row.version > 0 and not row.has_work
    if is_back or not (_agrees(record, row.imported) or _agrees(record, row.current)):
        return Outcome.CHANGED if _is_free(row, overwrite) else Outcome.KEPT
    if has_new_reading(row, record):
        is_same_text = text_of(record)[0] == text_of(row.current)[0] and not row.is_entangled
        is_corrected = row.imported.reading not in (None, row.current.reading)
        return (
            Outcome.ANNOTATED if is_same_text and (overwrite or not is_corrected) else Outcome.KEPT
        )
    if record.other_columns and record.other_columns != row.other_columns:
        return Outcome.ANNOTATED
    return None


def _agrees(record: Record, content: Content) -> bool:
    """In its text, and in whatever spacing and links the file itself gives."""
    sides = zip((record.source, record.target), content[:2], record.spacing, strict=True)
    return (
        text_of(record) == text_of(content)
        and all(by == Spacing.AUTOMATIC or list(new) == list(old) for new, old, by in sides)
        and given_links(record) in (None, content.links)
    )


def _is_free(row: StoredRow, overwrite: bool) -> bool:
    return not row.is_entangled and (overwrite or not row.has_work)
