from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from alignment_app.proposals.links import aligners
from alignment_app.proposals.reports import acceptance, possible_mistakes
from corpus_app.access import MemberRequest, corpus_for


def proposals(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    stretches = acceptance(corpus)
    context = {
        "corpus": corpus,
        "aligner": aligners.newest(corpus),
        "stretches": stretches,
        "pairs": sum(stretch.pairs for stretch in stretches),
        "kept": sum(stretch.kept for stretch in stretches),
        "page": Paginator(possible_mistakes(corpus), 20).get_page(request.GET.get("page")),
    }
    return render(request, "alignment/proposals.html", context)
