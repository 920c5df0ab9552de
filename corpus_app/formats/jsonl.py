"""Our JSON Lines: a pair a line, with all that the corpus knows of it but who worked on it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from corpus_app.formats.records import (
    LASTING_ID,
    Contents,
    Heading,
    Origin,
    Record,
    Remark,
    Spacing,
    Unreadable,
    shared,
    tidy_lines,
)
from corpus_app.text.errors import InputError
from corpus_app.text.languages import Profile, profile_of
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.text.readings.matching import Word
from corpus_app.text.syntax.given import SIDE_FIELDS, tags_by_character, tags_from_characters
from corpus_app.text.units import unit_spans
from corpus_app.text.words import LayerWord, given_words

Value = TypeVar("Value")

# Near misses too, such as a JSON array, so that they are refused as JSON and not as a table.
_START = re.compile(r'\A\s*(?:\[\s*)?\{\s*"|\A\s*\[\s*\[\s*"|^\{"source":', re.MULTILINE)
_encode = json.JSONEncoder(ensure_ascii=False).encode


def recognises(text: str) -> bool:
    return _START.search(text[:1000]) is not None


def write(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    profile = profile_of(heading.languages[0])
    for record in records:
        others = record.other_columns or {}
        source_text, target_text = record.texts()
        fields: dict[str, object] = {
            "source": record.source,
            "target": record.target,
            "source_text": source_text,
            "target_text": target_text,
            "id": record.lasting_id,
            "links": [(s + 1, t + 1) for s, t in record.links or ()],
            "reviewed": not record.is_draft,
            "languages": heading.languages,
            "spacing": record.spacing,
            "reading": record.reading,
            "columns": {name: others[name] for name in heading.other_columns if name in others},
            "paragraph": record.paragraph,
            "document": record.origin and record.origin._asdict(),
        }
        if record.tags:
            fields |= tags_by_character(record.tags, Pair(record.source, record.target))
        if record.proposed_reading:
            fields["proposed_reading"] = record.proposed_reading
        if record.words or record.reading:
            fields |= _word_fields(record, profile)
        yield (_encode(fields) + "\n").encode()


def _word_fields(record: Record, profile: Profile) -> dict[str, list[dict[str, object]]]:
    """The words are derived from the text and its reading, so an import does not read them."""
    texts = " ".join(record.source), " ".join(record.target)
    if not record.words:
        spans, given = unit_spans(texts[0]), given_words(texts[0], record.reading, profile) or ()
        return {"source_words": [_word(texts[0], spans, word, False) for word in given]}
    fields: dict[str, list[dict[str, object]]] = {"source_words": [], "target_words": []}
    for found, text, words in zip(fields.values(), texts, record.words, strict=True):
        spans = unit_spans(text)
        for word in words:
            found.append(_word(text, spans, word, word.is_proposed))
            if word.is_proposed and word.reading:
                found[-1]["confidence"] = round(word.confidence, 3)
            if word.han != word.written:
                found[-1]["proposed_han"] = word.han
    return fields


def _word(
    text: str, spans: list[tuple[int, int]], word: Word | LayerWord, is_proposed: bool
) -> dict[str, object]:
    """Its place is in characters, since other programs do not have our units."""
    start, end = spans[word.start][0], spans[word.end - 1][1]
    return {
        "text": text[start:end],
        "start": start,
        "end": end,
        "reading": word.reading,
        "is_proposed": is_proposed,
    }


def read(text: str, languages: tuple[str, str]) -> Contents:
    contents = Contents()
    for number, item in items_of(text):
        try:
            contents.records.append(_record(_fields(item), number, languages))
        except InputError as problem:
            contents.problems.append(Remark(number, problem))
    return contents


def items_of(text: str) -> Iterator[tuple[int, object]]:
    """An array's items, or each line's value, numbered. None for a line that is not JSON."""
    if not text.lstrip().startswith("["):
        return ((n, _parsed(line)) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    try:
        return enumerate(json.loads(text), 1)
    except (ValueError, RecursionError) as error:
        problem = InputError("The JSON array is damaged here.")
        raise Unreadable(getattr(error, "lineno", 1), problem) from error


def languages_of(line: str) -> list[str]:
    """The tags that a pair gives, if any."""
    return _texts(_fields(_parsed(line)), "languages")


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _fields(fields: object) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise InputError("The line is not one whole JSON object, as JSON Lines needs.")
    return fields


def _record(fields: dict[str, Any], line: int, languages: tuple[str, str]) -> Record:
    if "source" not in fields or "target" not in fields:
        raise InputError("The line needs “source” and “target”, each a list of phrases.")
    record = Record(shared(_texts(fields, "source")), shared(_texts(fields, "target")), line=line)
    if fields.get("links") is not None:
        links = _field(fields, "links", list[Any]())
        if not all(type(link) is list and list(map(type, link)) == [int, int] for link in links):
            raise _wrong("links")
        record.links = sorted({(source - 1, target - 1) for source, target in links})
    record.is_draft = not _field(fields, "reviewed", True)
    record.reading = tidy(_field(fields, "reading", ""))
    if not fields.keys().isdisjoint(SIDE_FIELDS):
        record.tags = tags_from_characters(fields, Pair(record.source, record.target))
    record.keep_written(
        *(tidy(_field(fields, f"{side}_text", "")) for side in ("source", "target"))
    )
    # Other programs have ids of their own.
    if LASTING_ID.fullmatch(str(fields.get("id"))):
        record.lasting_id = fields["id"]
    # Negative, so that a pair with no paragraph number never joins one that has.
    record.paragraph = _field(fields, "paragraph", -line)
    others = _field(fields, "columns", dict[str, Any]())
    record.other_columns = {tidy(name): tidy(_field(others, name, "")) for name in others}
    if spacing := _texts(fields, "spacing"):
        if len(spacing) != 2 or not set(spacing) <= set(Spacing):
            raise _wrong("spacing")
        record.spacing = Spacing(spacing[0]), Spacing(spacing[1])
    if document := _field(fields, "document", dict[str, Any]()):
        record.origin = _origin(document)
    return _in_order(record, tuple(_texts(fields, "languages")) or languages, languages)


def _origin(document: dict[str, Any]) -> Origin:
    return Origin(
        tidy(_field(document, "title", "")),
        tidy_lines(_field(document, "credit", "")),
        tidy(_field(document, "licence", "")),
        _field(document, "is_publishable", True),
        _field(document, "number", 0),
    )


def _in_order(record: Record, given: tuple[str, ...], wanted: tuple[str, str]) -> Record:
    if given == wanted[::-1]:
        record.source, record.target = record.target, record.source
        record.spacing = record.spacing[1], record.spacing[0]
        record.written = record.written[1], record.written[0]
        record.tags = "\n".join(record.tags.split("\n")[::-1])
        record.links = record.links and sorted((t, s) for s, t in record.links)
    elif given != wanted:
        raise InputError(
            "The pair is in %(given)s, but the corpus is in %(wanted)s.",
            given="/".join(given)[:40],
            wanted="/".join(wanted),
        )
    return record


def _field(fields: dict[str, Any], name: str, default: Value) -> Value:
    """The value, which must be of the default's type. Null stands for the default."""
    value = fields.get(name)
    if value is None:
        return default
    if not isinstance(value, type(default)):
        raise _wrong(name)
    return value


def _texts(fields: dict[str, Any], name: str) -> list[str]:
    values = _field(fields, name, list[Any]())
    if not all(isinstance(value, str) for value in values):
        raise _wrong(name)
    return [tidy(value) for value in values]


def _wrong(name: str) -> InputError:
    return InputError(
        "“%(name)s” does not have the form that an export gives it.", name=tidy(name[:40])
    )
