"""A Word file's paragraphs and tables, as they read with all tracked changes accepted."""

import io
from typing import Any

from corpus_app.formats import raw
from corpus_app.formats.office.workbooks import Rows, Sheets, damage_reported
from corpus_app.formats.records import Remark
from corpus_app.text.errors import Message

# The library's own `text` leaves out insertions, fields and the base of ruby. Left out here are
# the ruby above it, text that was deleted or moved away, and text boxes.
_ASIDE = "ancestor::w:rt or ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
_TEXT = (
    f".//w:r[not({_ASIDE})]/*[self::w:t|self::w:tab|self::w:br|self::w:cr|self::w:noBreakHyphen]"
)
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"


def paragraphs(data: bytes) -> list[str]:
    """Each paragraph's text, also in tables. A line break within one stays a line break."""
    with damage_reported():
        return [_text(p) for p in _body(data).xpath(_PARAGRAPHS)]


def tables(data: bytes) -> Sheets:
    """Tables of one width are one sheet, since people begin a new table on each page."""
    by_width: dict[int, list[tuple[int, list[str]]]] = {}
    body = _body(data)
    done = 0
    for table in body.xpath(".//w:tbl[not(ancestor::w:tbl)]"):
        rows = list(_rows(table, done))
        done += len(rows)
        by_width.setdefault(max((len(cells) for _, cells in rows), default=0), []).extend(rows)
    for rows in by_width.values():
        yield " ".join(rows[0][1])[:20] if rows else "", iter(rows)


def notes_if_a_table(data: bytes) -> list[Remark] | None:
    """What reading only its tables leaves out, or None if most of its text is outside them."""
    with damage_reported():
        body = _body(data)
        outside = " ".join(map(_text, body.xpath(f"{_PARAGRAPHS}[not(ancestor::w:tbl)]"))).strip()
        inside = sum(len(_text(p)) for p in body.xpath(f"{_PARAGRAPHS}[ancestor::w:tbl]"))
    if len(outside) > 2 * inside or not inside:
        return None
    note = Message("The text outside the tables was left out: “%(text)s”", text=outside[:40])
    return [Remark(0, note)] if outside else []


def _body(data: bytes) -> Any:
    # Imported here, because it would slow the start of every command.
    import docx

    with raw.open_zip(data):
        return docx.Document(io.BytesIO(data)).element.body


def _rows(table: Any, before: int) -> Rows:
    for number, row in enumerate(table.tr_lst, before + 1):
        cells = [""] * row.grid_before
        for cell in row.tc_lst:
            # A merged cell's text stands in its first column, as in a workbook.
            cells += [" ".join(map(_text, cell.xpath(".//w:p"))), *[""] * (cell.grid_span - 1)]
        yield number, cells


def _text(paragraph: Any) -> str:
    return "".join(map(str, paragraph.xpath(_TEXT)))
