"""The columns that table and TMX exports end with, so that a pair comes back as it left.

They are known by their exact names, and nobody is asked to pick them.
"""

from corpus_app.formats.records import Origin, Record, Spacing
from corpus_app.formats.tables import tokens
from corpus_app.text.errors import InputError

# Filled in every exported row. A row that someone adds has it empty, and is read like any other.
SPACED_BY = "spaced by"
SPACED_PHRASES = "phrases with spaces"
DOCUMENT_NUMBER = "document in export"
IS_PUBLISHABLE = "may be published"
PAIR_ID = "pair id"
NAMES = SPACED_BY, SPACED_PHRASES, DOCUMENT_NUMBER, IS_PUBLISHABLE, PAIR_ID
# After those, with a language's tag in brackets. On import they only say where the spaces were.
_AS_WRITTEN = "as written"
# Before those, in an export with proposals. It is never imported, lest it pass for a given one.
PROPOSED_READING = "proposed reading"
# Among a pair's other columns, where an export changed its script: the text as it was written, and
# whether the change was exact or proposed.
CONVERTED_FROM, CONVERSION = "converted from", "conversion"

_YES = "", "yes", "y", "true", "1", "是"
_NO = "no", "n", "false", "0", "否"


def cells_of(record: Record) -> list[str]:
    origin = record.origin or Origin("")
    return [
        " ".join(record.spacing),
        tokens.list_spaced([*record.source, *record.target]),
        str(origin.number),
        "yes" if origin.is_publishable else "no",
        record.lasting_id or "",
    ]


def as_written(language: str) -> str:
    return f"{_AS_WRITTEN} ({language.lower()})"


def positions_in(names: list[str], languages: tuple[str, str]) -> dict[str, int]:
    """Where a header has these columns. TMX writes their names with hyphens."""
    ours = {n.replace("-", " "): n for n in (*NAMES, PROPOSED_READING, *map(as_written, languages))}
    found = ((name.casefold().replace("-", " "), index) for index, name in enumerate(names))
    return {ours[name]: index for name, index in found if name in ours}


def spacing_in(cell: str) -> tuple[Spacing, Spacing]:
    try:
        source, target = map(Spacing, cell.lower().split())
    except ValueError:
        raise _wrong(cell, SPACED_BY, "author automatic") from None
    return source, target


def number_in(cell: str) -> int:
    # Some programs write every number with a point.
    cell = cell.removesuffix(".0")
    if not (cell.isdecimal() and len(cell) < 10):
        raise _wrong(cell, DOCUMENT_NUMBER, "1")
    return int(cell)


def is_withheld(cell: str) -> bool:
    if cell.lower() not in _YES + _NO:
        raise _wrong(cell, IS_PUBLISHABLE, "yes, no")
    return cell.lower() in _NO


def _wrong(cell: str, column: str, example: str) -> InputError:
    return InputError(
        "“%(text)s” does not belong in the column “%(column)s”, which has values such as"
        " %(example)s.",
        text=cell[:40],
        column=column,
        example=example,
    )
