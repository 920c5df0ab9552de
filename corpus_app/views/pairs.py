from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.forms import PairFilterForm
from corpus_app.models import SentencePair

_PAIRS_A_PAGE = 50


def pair_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    form = PairFilterForm(corpus, request.GET)
    pairs = SentencePair.objects.of(corpus).standing()
    if form.is_valid():
        pairs = pairs.filter(**{name: value for name, value in form.cleaned_data.items() if value})
    # Paged by id alone, which an index holds, so that far pages skip no whole rows.
    page = Paginator(pairs.values_list("pk", flat=True), _PAIRS_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown = SentencePair.objects.filter(pk__in=list(page)).with_comment().order_by("position")
    return render(
        request, "corpus/pairs.html", {"corpus": corpus, "form": form, "page": page, "pairs": shown}
    )
