"""JSON that is a table: an array or lines of objects that hold text, or an array of rows."""

import json
from itertools import chain

from corpus_app.formats.jsonl import items_of
from corpus_app.formats.office.workbooks import MAX_COLUMNS
from corpus_app.formats.records import Unreadable
from corpus_app.formats.tables.delimited import IsHeader
from corpus_app.formats.tables.grid import Grid, Row, from_cells, tidy_row
from corpus_app.text.errors import InputError


def as_grid(text: str, is_header: IsHeader) -> Grid | None:
    """None for our own JSON Lines, whose sides are lists of phrases."""
    items = items_of(text)
    number, first = next(items, (0, None))
    if not isinstance(first, list | dict) or _has_phrases(first):
        return None
    rows = []
    names: dict[str, None] = {}
    for line, item in chain([(number, first)], items):
        if not isinstance(item, type(first)):
            raise Unreadable(line, InputError("The item is damaged, or is not like the first."))
        rows.append((line, cells := _flat(item)))
        names |= dict.fromkeys(cells)
        if len(names) > MAX_COLUMNS:
            break
    table = [(line, [cells.get(name, "") for name in names]) for line, cells in rows]
    if isinstance(first, list):
        return from_cells(table, is_header)
    header = tidy_row(0, list(names)) or Row(0, [])
    return Grid(header, [row for own in table if (row := tidy_row(*own))], [], fills_down=False)


def _has_phrases(item: object) -> bool:
    return isinstance(item, dict) and any(
        isinstance(item.get(k), list) for k in ("source", "target")
    )


def _flat(item: list[object] | dict[str, object]) -> dict[str, str]:
    """The fields of an inner object, such as `translation`, become columns too."""
    cells: dict[str, str] = {}
    for name, value in item.items() if isinstance(item, dict) else enumerate(item):
        inner = value if isinstance(value, dict) else {name: value}
        cells |= {str(key): _text(own) for key, own in inner.items()}
    return cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
