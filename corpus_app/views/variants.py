from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.models.variants import MAX_VARIANT_LENGTH
from corpus_app.text.phrases import tidy
from corpus_app.variants.forms import VariantFilesForm, VariantForm
from corpus_app.variants.imports import store_variants
from corpus_app.variants.table import add_variants, find_variants, variant_side

_VARIANTS_A_PAGE = 40


def variants(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    is_import = "import" in request.POST
    form = VariantForm(None if is_import else request.POST or None)
    files = VariantFilesForm(request.POST, request.FILES) if is_import else VariantFilesForm()
    if files.is_valid():
        messages.success(request, store_variants(corpus, files.table, gettext))
        return redirect("variants", slug)
    if form.is_valid():
        if add_variants(corpus, [form.pair]):
            messages.success(request, gettext("Added. A search for either now finds both."))
        else:
            messages.info(request, gettext("These two already find each other."))
        return redirect("variants", slug)
    query = tidy(request.GET.get("query", ""))[:MAX_VARIANT_LENGTH]
    paginator = Paginator(find_variants(corpus, query), _VARIANTS_A_PAGE)
    context = {
        "corpus": corpus,
        "language": corpus.languages[variant_side(corpus)],
        "form": form,
        "files": files,
        "query": query,
        "page": paginator.get_page(request.GET.get("page")),
    }
    return render(request, "glossary/variants.html", context)


@require_POST
def remove_variants(request: MemberRequest, slug: str) -> HttpResponse:
    """One, by its id, or all. One that has gone already, as from another tab, is no error."""
    corpus = corpus_for(request, slug, Role.ADMIN)
    chosen = request.POST.get("variant", "")
    if chosen == "all":
        corpus.variants.all().delete()
    elif chosen.isdecimal() and len(chosen) < 19:
        for variant in corpus.variants.filter(pk=int(chosen)):
            variant.delete()
            messages.success(request, gettext("Removed: %(variant)s") % {"variant": variant})
    return redirect(reverse("variants", args=[slug], query=request.GET))
