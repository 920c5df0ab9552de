"""A document whole and in order, whatever the states of its pairs."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext

from corpus_app.formats.bilingual import DOCX_TYPE, Bilingual, write_docx, write_text
from corpus_app.models import Document
from corpus_app.text.phrases import running_text
from corpus_app.text.written import as_written


class DocumentFormat(NamedTuple):
    write: Callable[[Bilingual], Iterator[bytes]]
    content_type: str


DOCUMENT_FORMATS = {
    "docx": DocumentFormat(write_docx, DOCX_TYPE),
    "txt": DocumentFormat(write_text, "text/plain; charset=utf-8"),
}


def export_document(document: Document, extension: str) -> Iterator[bytes]:
    names = document.corpus.source_name, document.corpus.target_name
    notes = [note for note in (document.credit, document.licence) if note]
    paragraphs = _paragraphs(document, gettext("[not translated]"))
    return DOCUMENT_FORMATS[extension].write(Bilingual(document.title, notes, names, paragraphs))


def _paragraphs(document: Document, missing: str) -> Iterator[tuple[str, str]]:
    pairs = document.pairs.standing().order_by("position")
    rows = pairs.values_list("paragraph", "source", "source_written", "target", "target_written")
    for _, own in groupby(rows.iterator(), itemgetter(0)):
        texts = [(as_written(*row[1:3]), as_written(*row[3:5])) for row in own]
        source, target = (running_text([t[side] or missing for t in texts]) for side in (0, 1))
        yield source, target
