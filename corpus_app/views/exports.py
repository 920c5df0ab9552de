from codecs import BOM_UTF8
from itertools import chain

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.exports import FORMATS, export
from corpus_app.models import State
from corpus_app.pairs import progress
from corpus_app.views.downloads import export_reply


def export_page(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    done = progress.summed(progress.by_document(corpus))
    counts = {"reviewed": done.counts[State.REVIEWED], "usable": done.usable}
    return render(request, "corpus/export.html", {"corpus": corpus, "formats": FORMATS, **counts})


def export_file(request: MemberRequest, slug: str, format_name: str) -> StreamingHttpResponse:
    corpus = corpus_for(request, slug)
    if format_name not in FORMATS:
        raise Http404
    chunks = export(corpus, format_name, with_proposals="with-proposals" in request.GET)
    if format_name == "tsv":
        # Excel needs the byte order mark, and would otherwise read the file as Big5.
        chunks = chain([BOM_UTF8], chunks)
    return export_reply(corpus, format_name, chunks)
