"""Exports and releases as replies, for the pages and the API alike."""

from collections.abc import Iterable

from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from corpus_app.exports import FORMATS
from corpus_app.models import Corpus, Release


def export_reply(
    corpus: Corpus, format_name: str, chunks: Iterable[bytes], script: str | None = None
) -> StreamingHttpResponse:
    form = FORMATS[format_name]
    name = f"{corpus.slug}-{script}" if script else corpus.slug
    disposition = content_disposition_header(True, f"{name}.{form.extension}") or ""
    return StreamingHttpResponse(
        chunks, content_type=form.content_type, headers={"Content-Disposition": disposition}
    )


def release_reply(release: Release) -> FileResponse:
    # Stated, because on Windows the type would come from the registry.
    return FileResponse(
        release.file.open("rb"),
        as_attachment=True,
        filename=release.file_name,
        content_type="application/zip",
    )
