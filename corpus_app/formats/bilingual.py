"""A whole document for people to read: each paragraph with its translation."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpus_app.formats.tmx import fit_for_xml

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Bilingual(NamedTuple):
    title: str
    # Such as its credit and licence.
    notes: list[str]
    languages: tuple[str, str]
    paragraphs: Iterable[tuple[str, str]]


def write_text(text: Bilingual) -> Iterator[bytes]:
    yield "\n".join([text.title, *text.notes, ""]).encode()
    for source, target in text.paragraphs:
        yield f"\n{source}\n{target}\n".encode()


def write_docx(text: Bilingual) -> Iterator[bytes]:
    """A table, with the languages side by side."""
    # Imported here, because it would slow the start of every command.
    import docx

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading(fit_for_xml(text.title))
    for note in text.notes:
        document.add_paragraph(fit_for_xml(note))
    texts = [text.languages, *text.paragraphs]
    # All rows at once, since adding one takes longer the more there are.
    table = document.add_table(len(texts), 2, "Table Grid")
    for row, both in zip(table.rows, texts, strict=True):
        for cell, own in zip(row.cells, both, strict=True):
            cell.text = fit_for_xml(own)
    document.save(file := io.BytesIO())
    yield file.getvalue()
