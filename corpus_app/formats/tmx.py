"""TMX 1.4, the exchange format of translation memories."""

import io
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from corpus_app.formats import pharaoh
from corpus_app.formats.office.workbooks import MAX_COLUMNS
from corpus_app.formats.records import Heading, Record, Unreadable
from corpus_app.formats.tables import export_columns
from corpus_app.formats.tables.grid import Grid, Row, tidy_row
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy, without_spacing

if TYPE_CHECKING:
    from lxml.etree import _Element

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the original document's formatting codes, not its text.
_CODES = [f"{{*}}{name}" for name in ("bpt", "ept", "it", "ph", "ut")]
# Codes that stand between words: line, paragraph and column breaks, and tabs.
_BREAK_TYPES = re.compile(r"(?:x-)?(?:lb|pb|cb|br|tab|line-?break)", re.IGNORECASE)
_BREAK_CODES = re.compile(r"<br\b.*>|\\(?:n|t|line|par|tab)\b|\s+$", re.IGNORECASE)
_EXPORT_PROPERTIES = [name.replace(" ", "-") for name in export_columns.NAMES]
_PHRASES = "phrases"
_OF_PHRASES = "links", "spaced-by", "phrases-with-spaces"
# Characters that XML has no way to write.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Variant(NamedTuple):
    language: str
    text: str
    # Only in our own exports: the text with a space between its phrases.
    tokens: str
    properties: list[tuple[str, str]]


def as_grid(data: bytes) -> Grid:
    """A row for each unit, with a column for each language and each kind of property."""
    # Imported here, because it would slow the start of every command.
    from lxml import etree

    names: dict[str, None] = {}
    rows = []
    units = etree.iterparse(
        io.BytesIO(data), tag="{*}tu", resolve_entities=False, load_dtd=False, no_network=True
    )
    try:
        for _, unit in units:
            line = unit.sourceline or 0
            if next(unit.iter(etree.Entity), None) is not None:
                raise Unreadable(line, InputError("Only XML's own entities can be read."))
            _space_out_breaks(unit)
            etree.strip_elements(unit, *_CODES, with_tail=False)
            cells = _cells(unit)
            names |= dict.fromkeys(cells)
            if len(names) > MAX_COLUMNS:
                raise Unreadable(line, InputError("There are too many languages and properties."))
            if row := tidy_row(line, [cells.get(name, "") for name in names]):
                rows.append(row)
            unit.clear()
    except etree.XMLSyntaxError as error:
        problem = InputError("The XML cannot be read (%(reason)s).", reason=error.msg)
        raise Unreadable(error.lineno or 0, problem) from error
    if not rows:
        raise InputError("The file holds no sentence pairs.")
    return Grid(Row(0, list(names)), rows, [], fills_down=False)


def write(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    first, second = map(escape, heading.languages)
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        '<header creationtool="LangGeh Studio" creationtoolversion="1" segtype="sentence"'
        f' o-tmf="LangGeh" adminlang="en" srclang="{first}" datatype="plaintext"/>\n<body>\n'
    ).encode()
    for record in records:
        source, target, links = pharaoh.token_cells(record)
        properties = {
            "links": links,
            "reading": record.reading,
            "proposed-reading": record.proposed_reading,
            "converted-from": (record.other_columns or {}).get(export_columns.CONVERTED_FROM, ""),
            "conversion": (record.other_columns or {}).get(export_columns.CONVERSION, ""),
            "document": record.origin.title if record.origin else "",
            "paragraph": str(record.paragraph),
            **dict(zip(_EXPORT_PROPERTIES, export_columns.cells_of(record), strict=True)),
        }
        unit = "".join(
            f'<prop type="x-{name}">{escape(value)}</prop>'
            for name, value in properties.items()
            if value
        )
        for tag, tokens, text in zip(
            (first, second), (source, target), record.texts(), strict=True
        ):
            unit += f'<tuv xml:lang="{tag}"><prop type="x-{_PHRASES}">{escape(tokens)}</prop>'
            unit += f"<seg>{escape(text)}</seg></tuv>"
        name = f' tuid="{record.lasting_id}"' if record.lasting_id else ""
        yield fit_for_xml(f"<tu{name}>{unit}</tu>\n").encode()
    yield b"</body>\n</tmx>\n"


def fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _space_out_breaks(unit: "_Element") -> None:
    for code in unit.iter(*_CODES):
        if _BREAK_TYPES.fullmatch(code.get("type", "")) or _BREAK_CODES.match(code.text or ""):
            code.tail = " " + (code.tail or "")


def _properties(element: "_Element") -> Iterator[tuple[str, str]]:
    """The kind and the text of its properties and notes."""
    for part in element.iterchildren("{*}prop", "{*}note"):
        yield part.get("type", "note").removeprefix("x-"), part.text or ""


def _variant(element: "_Element") -> _Variant:
    properties = list(_properties(element))
    return _Variant(
        element.get(_XML_LANG) or element.get("lang") or "",
        "".join(text for segment in element.iterfind("{*}seg") for text in segment.itertext()),
        dict(properties).get(_PHRASES, ""),
        [own for own in properties if own[0] != _PHRASES],
    )


def _cells(unit: "_Element") -> dict[str, str]:
    variants = [_variant(variant) for variant in unit.iterfind("{*}tuv")]
    # A segment that was edited in another program no longer has its phrases, nor their links.
    is_edited = any(
        v.tokens and without_spacing([tidy(v.tokens)]) != without_spacing([tidy(v.text)])
        for v in variants
    )
    found = []
    for language, text, tokens, properties in variants:
        if tokens and not is_edited:
            found += [(language.lower(), tokens), (export_columns.as_written(language), text)]
        else:
            found.append((language.lower(), text))
        found += [(f"{kind} ({language})", value) for kind, value in properties]
    found += [own for own in _properties(unit) if not (is_edited and own[0] in _OF_PHRASES)]
    if (identifier := unit.get("tuid")) and ("pair-id", identifier) not in found:
        found.append(("tuid", identifier))
    cells: dict[str, str] = {}
    for name, text in found:
        # A second variant in one language gets a column of its own, so that someone must choose.
        key = f"{name}*" if name in cells else name
        cells[key] = f"{cells.get(key, '')} {text}"
    return cells
