"""A pair's trees, and the page where treebanks come in and go out."""

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for, pair_for
from corpus_app.formats.raw import read_file
from corpus_app.models import Role, State
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.proposals import linked
from corpus_app.syntax.analysis import analyse_pair
from corpus_app.syntax.drawing import draw
from corpus_app.syntax.export import download_treebank
from corpus_app.syntax.forms import TreebankExportForm, TreebankForm
from corpus_app.syntax.imports import import_files
from corpus_app.syntax.training import can_parse
from corpus_app.syntax.treebanks import remove_treebank
from corpus_app.text.errors import InputError
from corpus_app.views.downloads import treebank_reply
from corpus_app.views.threads import writes_export


def trees(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    context: dict[str, object] = {"corpus": pair.corpus, "pair": pair}
    try:
        analyses = analyse_pair(pair, request.user)
    except InputError as error:
        context["problem"] = error.worded(gettext)
    else:
        drawing = draw(linked(pair.corpus, [SeenPair(pair, request.user).stored])[0], analyses)
        context |= {
            "drawing": drawing,
            "rows": zip(drawing.rows, pair.corpus.languages, strict=True),
            "is_reviewed": pair.state == State.REVIEWED,
            "lacks_trees": any(own.words and not own.tree.heads for own in analyses),
            "can_parse": can_parse(pair.corpus),
        }
    return render(request, "syntax/trees.html", context)


@writes_export()
def treebanks(request: MemberRequest, slug: str) -> HttpResponseBase:
    corpus = corpus_for(request, slug, Role.ADMIN)
    upload = TreebankForm(corpus, request.POST or None, initial={"side": 1}, prefix="upload")
    export = TreebankExportForm(corpus, request.GET or None)
    context = {"corpus": corpus, "upload": upload, "export": export}
    try:
        if upload.is_valid():
            files = list(map(read_file, request.FILES.getlist("file")))
            report = import_files(corpus, files, **upload.cleaned_data)
            messages.success(request, " ".join(line.worded(gettext) for line in report))
            return redirect("treebanks", slug)
        if export.is_valid():
            side, document = export.cleaned_data["side"], export.cleaned_data["document"]
            return treebank_reply(corpus, side, download_treebank(corpus, side, document))
    except InputError as error:
        messages.error(request, error.worded(gettext))
    context["treebanks"] = corpus.treebanks.defer("trees", "word_tags")
    return render(request, "syntax/treebanks.html", context)


@require_POST
def remove(request: MemberRequest, slug: str, treebank_id: int) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    remove_treebank(get_object_or_404(corpus.treebanks, pk=treebank_id))
    return redirect("treebanks", slug)
