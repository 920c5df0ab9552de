"""Exports and releases as replies, for the pages and the API alike."""

from collections.abc import Iterable, Sequence

from django.http import FileResponse, Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from corpus_app.documents.export import DOCUMENT_FORMATS, export_document
from corpus_app.exports import FORMATS
from corpus_app.formats.spreadsheets import XLSX_TYPE, Cell, write_tsv, write_xlsx
from corpus_app.models import Corpus, Document, Release
from corpus_app.polarity.files import write_lexicons


def export_reply(
    corpus: Corpus, format_name: str, chunks: Iterable[bytes], script: str | None = None
) -> StreamingHttpResponse:
    form = FORMATS[format_name]
    name = f"{corpus.slug}-{script}" if script else corpus.slug
    return _attachment(chunks, f"{name}.{form.extension}", form.content_type)


def document_reply(document: Document, extension: str) -> StreamingHttpResponse:
    if extension not in DOCUMENT_FORMATS:
        raise Http404
    name, content_type = f"{document.title}.{extension}", DOCUMENT_FORMATS[extension].content_type
    return _attachment(export_document(document, extension), name, content_type)


def polarity_reply(corpus: Corpus) -> StreamingHttpResponse:
    return _attachment(write_lexicons(corpus), f"{corpus.slug}-polarity.xlsx", XLSX_TYPE)


def treebank_reply(corpus: Corpus, side: int, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    name = f"{corpus.slug}.{corpus.languages[side]}.conllu"
    return _attachment(chunks, name, "text/plain; charset=utf-8")


def table_reply(rows: Iterable[Sequence[Cell]], name: str, extension: str) -> StreamingHttpResponse:
    if extension == "xlsx":
        return _attachment(write_xlsx(rows), f"{name}.xlsx", XLSX_TYPE)
    chunks = write_tsv(rows, for_excel=True, separator=",")
    return _attachment(chunks, f"{name}.csv", "text/csv; charset=utf-8")


def release_reply(release: Release) -> FileResponse:
    # Stated, because on Windows the type would come from the registry.
    return FileResponse(
        release.file.open("rb"),
        as_attachment=True,
        filename=release.file_name,
        content_type="application/zip",
    )


def _attachment(chunks: Iterable[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(chunks, content_type=content_type, headers=headers)
