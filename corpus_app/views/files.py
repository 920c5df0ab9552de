from django.contrib import messages
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.exporting import FORMATS, export
from corpus_app.file_forms import ImportForm
from corpus_app.importing import read_upload, store_upload
from corpus_app.models import Role


def import_file(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = ImportForm(corpus, request.POST or None, request.FILES or None)
    upload = None
    if form.is_valid():
        chosen = form.cleaned_data
        file = chosen["file"]
        upload = read_upload(corpus, file.name, file, chosen["spaces"], chosen["only_side"])
        if not upload.problems:
            report = store_upload(corpus, upload, as_reviewed=chosen["as_reviewed"])
            messages.success(request, report)
            for note in upload.notes:
                messages.warning(request, note)
            return redirect(corpus)
    return render(request, "corpus/import.html", {"corpus": corpus, "form": form, "upload": upload})


def export_file(request: MemberRequest, slug: str, format_name: str) -> StreamingHttpResponse:
    corpus = corpus_for(request, slug)
    if format_name not in FORMATS:
        raise Http404
    name = f"{corpus.slug}.{FORMATS[format_name].extension}"
    return StreamingHttpResponse(
        export(corpus, format_name, with_proposals="with-proposals" in request.GET),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )
