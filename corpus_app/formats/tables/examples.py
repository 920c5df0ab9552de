"""Rows that hold several examples, as dictionaries write them: `食飯/食麵` and `吃飯/吃麵`."""

import re
from dataclasses import replace

from corpus_app.formats.options import HasExamples
from corpus_app.formats.records import Contents, Record, Remark, counted

# A slash between examples, but not one in a fraction or a date.
_SLASH = re.compile(r"\s*(?:(?<!\d)[/／]|[/／](?!\d))\s*")


def split_examples(contents: Contents, *, is_wanted: bool) -> None:
    """Give each example a record of its own or, unless that is wanted, only note the rows."""
    if not contents.layout:
        return
    if is_wanted:
        contents.records = [part for row in contents.records for part in _examples_in(row) or [row]]
    elif lines := [row.line for row in contents.records if _examples_in(row)]:
        note = HasExamples(
            "Rows with several examples between slashes, which you can have split: %(count)s"
            " (line %(lines)s).",
            **counted(lines),
        )
        contents.notes.append(Remark(0, note))


def _examples_in(record: Record) -> list[Record]:
    """A record for each example, if both sides and any reading have equally many."""
    if not record.is_raw or not ("/" in record.source[0] or "／" in record.source[0]):
        return []
    sources, targets = _SLASH.split(record.source[0]), _SLASH.split(record.target[0])
    readings = _SLASH.split(record.reading) if record.reading else [""] * len(sources)
    if not (1 < len(sources) == len(targets) == len(readings) and all(sources + targets)):
        return []
    return [
        replace(record, source=[source], target=[target], reading=reading)
        for source, target, reading in zip(sources, targets, readings, strict=True)
    ]
