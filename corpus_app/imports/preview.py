"""What the page shows of an upload before anything is stored, in a form that JSON can hold."""

from typing import Any

from corpus_app.formats.records import Record
from corpus_app.imports.read import Upload, definitions_in
from corpus_app.text.brackets import marked_phrases
from corpus_app.text.pairs import Pair

_PAIRS_SHOWN = 10
_DEFINITIONS_SHOWN = 500
_TITLES_SHOWN = 20


def preview_of(upload: Upload) -> dict[str, Any]:
    # After a problem the records are unchecked, and may not even be printable.
    records = [] if upload.problems else upload.records
    definitions = definitions_in(records)
    return {
        "problems": upload.problems,
        "notes": upload.notes,
        "layout": upload.layout and upload.layout._asdict(),
        "has_rows": upload.has_rows,
        "offers": upload.offers,
        "count": len(records),
        "linked": sum(record.links is not None for record in records),
        "document_count": len(upload.documents),
        "titles": [new.document.title for new in upload.documents[:_TITLES_SHOWN]],
        "pairs": [_shown(record) for record in records[:_PAIRS_SHOWN]],
        "definition_count": len(definitions),
        "definitions": [_shown(record) for record in definitions[:_DEFINITIONS_SHOWN]],
    }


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
