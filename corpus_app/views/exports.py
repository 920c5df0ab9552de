from codecs import BOM_UTF8
from itertools import chain

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.exports import FORMATS, export
from corpus_app.models import Corpus, State
from corpus_app.pairs import progress
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.readings.writing import Target
from corpus_app.views.downloads import document_reply, export_reply
from corpus_app.views.threads import writes_export


def export_page(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    done = progress.of_corpus(corpus)
    counts = {"reviewed": done.counts[State.REVIEWED], "usable": done.usable}
    context = {
        "corpus": corpus,
        "formats": FORMATS,
        "scripts": _scripts(corpus),
        "script": _script(request, corpus),
    }
    return render(request, "corpus/export.html", context | counts)


@writes_export()
def export_file(request: MemberRequest, slug: str, format_name: str) -> StreamingHttpResponse:
    corpus = corpus_for(request, slug)
    if format_name not in FORMATS:
        raise Http404
    script, with_proposals = _script(request, corpus), "with-proposals" in request.GET
    chunks = export(corpus, format_name, with_proposals=with_proposals, script=script)
    if format_name == "tsv":
        # Excel needs the byte order mark, and would otherwise read the file as Big5.
        chunks = chain([BOM_UTF8], chunks)
    return export_reply(corpus, format_name, chunks, script)


@writes_export()
def export_document(request: MemberRequest, slug: str, document_id: int) -> StreamingHttpResponse:
    document = get_object_or_404(corpus_for(request, slug).documents.shown(), pk=document_id)
    return document_reply(document, request.GET.get("type", "docx"))


def _scripts(corpus: Corpus) -> dict[Target, str]:
    names: dict[Target, str] = {"tailo": _("Tâi-lô"), "poj": _("POJ"), "han": _("Han characters")}
    return names if corpus.profiles[0] is TAIWANESE else {}


def _script(request: MemberRequest, corpus: Corpus) -> Target | None:
    asked = request.GET.get("script")
    script = next((script for script in _scripts(corpus) if script == asked), None)
    if asked and not script:
        raise Http404
    return script
