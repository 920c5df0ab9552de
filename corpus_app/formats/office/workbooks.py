"""The sheets of xlsx, xls and ods workbooks, with each cell as its sheet shows it.

The libraries are imported where they are used: they would slow the start of every command.
python-calamine would read all three, but gives no number formats, so `007` would become `7`.
"""

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from corpus_app.formats import raw
from corpus_app.formats.office.number_formats import shown
from corpus_app.text.errors import InputError

MAX_COLUMNS = 200

# Each row's number and cells.
Rows = Iterator[tuple[int, list[str]]]
# Each visible sheet's name and rows. The rows must be read before the next sheet is asked for.
Sheets = Iterator[tuple[str, Rows]]

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
# A cell that has a style and nothing else, in a column of three letters.
_FAR_EMPTY_CELL = re.compile(rb'<(?:\w+:)?c r="[A-Z]{3}\d+"[^<>]*(?:/>|></(?:\w+:)?c>)')
# How a workbook writes a control character, or an underscore that would look like the start of one.
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


@contextlib.contextmanager
def damage_reported() -> Iterator[None]:
    """The libraries have no error of their own, and raise whatever their parsers do."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            "The file is not a workbook or a Word file that can be read. Save it again as .xlsx or"
            " .docx."
        ) from error


def xlsx_sheets(data: bytes) -> Sheets:
    """A formula gives its stored result."""
    from openpyxl import load_workbook

    for sheet in load_workbook(_for_openpyxl(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _xlsx_rows(sheet)


def _for_openpyxl(data: bytes) -> io.BytesIO:
    """A copy of the workbook, without two things that openpyxl handles badly.

    It does not know “Strict Open XML”, and would fill each row up to its last styled cell.
    """
    with raw.open_zip(data) as archive, zipfile.ZipFile(copy := io.BytesIO(), "w") as converted:
        for name in archive.namelist():
            part = _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, archive.read(name))
            converted.writestr(name, _FAR_EMPTY_CELL.sub(b"", part))
    return copy


def _xlsx_rows(sheet: Any) -> Rows:
    # Some programs state a sheet's size wrongly, and the library would stop there.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        yield number, [_xlsx_text(cell) for cell in row]


def _xlsx_text(cell: Any) -> str:
    if isinstance(cell.value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell.value)
    return "" if cell.value is None else shown(cell.value, cell.number_format)


def xls_sheets(data: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if isinstance(value := cell.value, str):
            return value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        return shown(
            value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        )

    for sheet in book.sheets():
        if not sheet.visibility:
            yield sheet.name, enumerate(([text(c) for c in row] for row in sheet.get_rows()), 1)


def ods_sheets(data: bytes) -> Sheets:
    """The file holds each cell's text as it is shown."""
    from lxml import etree

    with raw.open_zip(data) as archive:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        root = etree.fromstring(archive.read("content.xml"), parser)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    for sheet in root.iter(f"{_TABLE}table"):
        if sheet.get(f"{_TABLE}style-name") not in hidden:
            yield sheet.get(f"{_TABLE}name", ""), _ods_rows(sheet)


def _ods_rows(sheet: Any) -> Rows:
    """Repeated rows and cells are written once, with a count that may run to a million."""
    done = 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            text = " ".join(map(_ods_text, cell.iterchildren(f"{_TEXT}p")))
            count = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            # One more than the limit, so that a filled cell beyond it is still noticed.
            cells += [text] * min(count, max(MAX_COLUMNS - len(cells), bool(text)))
        count = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if any(cells):
            raw.check_lines(done + count)
            yield from ((done + number + 1, cells) for number in range(count))
        done += count


def _ods_text(element: Any) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    if element.tag == f"{_TEXT}ruby-text":
        return ""
    return (element.text or "") + "".join(_ods_text(part) + (part.tail or "") for part in element)
