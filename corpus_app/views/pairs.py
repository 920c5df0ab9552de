from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.db.paging import ById
from corpus_app.models import SentencePair
from corpus_app.pairs.forms import PairFilterForm

_PAIRS_A_PAGE = 50


def pair_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    form = PairFilterForm(corpus, request.GET)
    pairs = SentencePair.objects.of(corpus).standing()
    if form.is_valid():
        pairs = form.narrow(pairs)
    rows = ById(pairs, whole_rows=SentencePair.objects.with_comment())
    page = Paginator(rows, _PAIRS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "corpus/pairs.html", {"corpus": corpus, "form": form, "page": page})
