from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.documents.profile import document_profile
from corpus_app.models import Role
from corpus_app.polarity.forms import LexiconForm
from corpus_app.polarity.lexicons import polarity_words, replace_lexicons, restore_starter
from corpus_app.text.written import as_written
from corpus_app.views.downloads import polarity_reply


def profile(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    corpus = corpus_for(request, slug)
    document = get_object_or_404(corpus.documents.shown(), pk=document_id)
    found = document_profile(document, corpus.audience)
    names = corpus.source_name, corpus.target_name
    context = {
        "corpus": corpus,
        "document": document,
        "profile": found,
        "summary": [
            (p.pk, as_written(p.source, p.source_written), as_written(p.target, p.target_written))
            for p in found.summary
        ],
        "languages": list(zip(names, found.languages, strict=True)),
    }
    return render(request, "corpus/profile.html", context)


def polarity(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    if "restore" in request.POST:
        restore_starter(corpus)
        messages.success(request, gettext("The starter lexicon is in use again."))
        return redirect("polarity", slug)
    form = LexiconForm(corpus, *([request.POST, request.FILES] if request.POST else []))
    if form.is_valid():
        replace_lexicons(corpus, form.by_side)
        messages.success(request, gettext("Saved."))
        return redirect("polarity", slug)
    own = set(corpus.polarity_lexicons.values_list("side", flat=True))
    names = corpus.source_name, corpus.target_name
    rows = [(names[n], len(words), n in own) for n, words in enumerate(polarity_words(corpus))]
    context = {"corpus": corpus, "form": form, "rows": rows, "has_own": bool(own)}
    return render(request, "corpus/polarity.html", context)


def download_polarity(request: MemberRequest, slug: str) -> StreamingHttpResponse:
    return polarity_reply(corpus_for(request, slug))
