from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.glossary.forms import DetailsForm, GlossaryForm
from corpus_app.glossary.imports import (
    MAX_TERM_LENGTH,
    save_details,
    store_glossary,
    withdraw_glossary,
)
from corpus_app.glossary.terms import find_listed, glossaries_of
from corpus_app.models import Glossary, Role

_TERMS_A_PAGE = 40


def glossary(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    query = request.GET.get("query", "")[:MAX_TERM_LENGTH]
    page = Paginator(find_listed(corpus, query, corpus.audience), _TERMS_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "corpus": corpus,
        "glossaries": glossaries_of(corpus, corpus.audience),
        "query": query,
        "page": page,
    }
    return render(request, "glossary/list.html", context)


def import_glossary(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = GlossaryForm(corpus, request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "glossary/import.html", {"corpus": corpus, "form": form})
    report = store_glossary(corpus, form.instance, form.words.terms)
    messages.success(request, " ".join([report, *form.words.notes]))
    return redirect("glossary", slug)


def edit_glossary(request: MemberRequest, slug: str, glossary_id: int) -> HttpResponse:
    found = _glossary_for(request, slug, glossary_id)
    form = DetailsForm(request.POST or None, instance=found)
    if not form.is_valid():
        return render(request, "glossary/edit.html", {"corpus": found.corpus, "form": form})
    save_details(found, form.changed_data)
    messages.success(request, gettext("Saved."))
    return redirect("glossary", slug)


@require_POST
def withdraw(request: MemberRequest, slug: str, glossary_id: int) -> HttpResponse:
    found = _glossary_for(request, slug, glossary_id)
    withdraw_glossary(found)
    messages.success(request, gettext("“%(title)s” was withdrawn.") % {"title": found})
    return redirect("glossary", slug)


def _glossary_for(request: MemberRequest, slug: str, glossary_id: int) -> Glossary:
    corpus = corpus_for(request, slug, Role.ADMIN)
    found = get_object_or_404(glossaries_of(corpus, corpus.audience), pk=glossary_id)
    # This copy of the corpus knows the user's role, which the page needs.
    found.corpus = corpus
    return found
