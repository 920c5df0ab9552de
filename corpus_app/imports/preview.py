"""What the page shows of an upload before anything is stored, in a form that JSON can hold."""

from itertools import islice
from typing import Any

from corpus_app.formats.records import Record
from corpus_app.imports.read import Upload, definitions_in
from corpus_app.imports.updates.plan import Outcome, Update
from corpus_app.imports.updates.rows import Content
from corpus_app.text.brackets import marked_phrases
from corpus_app.text.pairs import Pair

_PAIRS_SHOWN = 10
_DEFINITIONS_SHOWN = 500
_TITLES_SHOWN = 20
_DIFFERENCES_SHOWN = 100


def preview_of(upload: Upload) -> dict[str, Any]:
    # After a problem the records are unchecked, and may not even be printable.
    records = [] if upload.problems else upload.records
    definitions = definitions_in(records)
    updates = [update for update, _ in upload.updates]
    look_alike = upload.look_alike
    return {
        "problems": upload.problems,
        "notes": upload.notes,
        "layout": upload.layout and upload.layout._asdict(),
        "has_rows": upload.has_rows,
        "offers": upload.offers,
        "count": len(records),
        "linked": sum(
            r.links is not None for own in [records, *(u.records for u in updates)] for r in own
        ),
        "look_alike": look_alike and [look_alike.pk, look_alike.title],
        "updates": [_shown_update(update) for update in updates[:_TITLES_SHOWN]],
        "keeps_work": any(Outcome.KEPT in update.counts() for update in updates),
        "document_count": len(upload.documents),
        "titles": [new.document.title for new in upload.documents[:_TITLES_SHOWN]],
        "pairs": [_shown(record) for record in records[:_PAIRS_SHOWN]],
        "definition_count": len(definitions),
        "definitions": [_shown(record) for record in definitions[:_DEFINITIONS_SHOWN]],
    }


def differences_of(update: Update) -> list[dict[str, Any]]:
    """The first of each outcome. `old` and `new` are the two sides and the reading, or None."""
    found = []
    for outcome in sorted(update.counts(), key=lambda outcome: outcome != Outcome.KEPT):
        own = (difference for difference in update.differences if difference.outcome == outcome)
        for _, row, number in islice(own, _DIFFERENCES_SHOWN):
            record = None if number is None else update.records[number]
            found.append(
                {
                    "outcome": outcome.value,
                    "label": str(outcome.label),
                    "line": record and record.line,
                    "pair": row and row.pair_id,
                    "old": row and _texts(row.current),
                    "new": record and _texts(record),
                }
            )
    return found


def _shown_update(update: Update) -> dict[str, Any]:
    differences = differences_of(update)
    return {
        "title": update.document.title,
        "summary": update.summary(),
        "differences": differences,
        "is_cut_short": len(differences) < len(update.differences),
    }


def _texts(content: Content | Record) -> list[str]:
    return [" ".join(content.source), " ".join(content.target), content.reading or ""]


def _shown(record: Record) -> dict[str, Any]:
    sides = marked_phrases(Pair(record.source, record.target, record.links or ()))
    if record.links is None:
        sides = [(p, "") for p in record.source], [(p, "") for p in record.target]
    return {
        "line": record.line,
        "source": sides[0],
        "target": sides[1],
        "reading": record.reading,
        "is_doubtful": record.pairing_is_doubtful,
    }
