from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.concordance import corrections
from corpus_app.concordance.forms import CorrectionForm, SearchForm
from corpus_app.concordance.hits import SUMMARIZED, hits_in, summarize
from corpus_app.models import BulkCorrection, Outcome, Role

_ROWS_A_PAGE = 30
_RENDERINGS_SHOWN = 15


def concordance(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    form = SearchForm(corpus, request.GET)
    search = form.search()
    page = Paginator(search.matches(), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"corpus": corpus, "form": form, "search": search, "page": page}
    return render(request, "concordance/search.html", context | {"hits": hits_in(search, page)})


def summary(request: MemberRequest, slug: str) -> HttpResponse:
    """Fetched after the page, since it needs a proposal for every unreviewed hit."""
    corpus = corpus_for(request, slug)
    renderings, is_partial = summarize(SearchForm(corpus, request.GET).search())
    context = {
        "corpus": corpus,
        "renderings": renderings[:_RENDERINGS_SHOWN],
        "others": len(renderings[_RENDERINGS_SHOWN:]),
        "limit": is_partial and SUMMARIZED,
    }
    return render(request, "concordance/summary.html", context)


def correct(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.REVIEWER)
    search = SearchForm(corpus, request.GET).search()
    if search.is_blank:
        return redirect("concordance", slug)
    form = CorrectionForm(search, request.GET)
    preview = form.is_valid() and corrections.preview(corpus, form.correction(), form.pairs())
    context = {"corpus": corpus, "search": search, "form": form, "preview": preview}
    return render(
        request, "concordance/correct.html", context | {"ticked": request.GET.getlist("pair")}
    )


@require_POST
def apply_correction(request: MemberRequest, slug: str) -> HttpResponse:
    """The address names the correction, as it did for the preview, and the body names the pairs."""
    corpus = corpus_for(request, slug, Role.REVIEWER)
    data = request.GET.copy()
    data.setlist("seen", request.POST.getlist("seen"))
    form = CorrectionForm(SearchForm(corpus, data).search(), data)
    if form.search.is_blank or not (form.is_valid() and form.previewed()):
        messages.error(request, gettext("Nothing was changed. Tick at least one pair."))
        return redirect(reverse("correct", args=[slug], query=request.GET))
    seen, confirm = form.previewed(), "confirm" in request.POST
    return redirect(
        corrections.apply(corpus, request.user, form.correction(), seen, confirm=confirm)
    )


def correction_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.REVIEWER)
    records = (
        corpus.corrections.select_related("author")
        .order_by("-pk")
        .annotate(
            standing=Count("pairs", filter=Q(pairs__outcome__in=corrections.STANDING)),
            undone=Count("pairs", filter=Q(pairs__outcome=Outcome.UNDONE)),
        )
    )
    page = Paginator(records, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "concordance/corrections.html", {"corpus": corpus, "page": page})


def correction(request: MemberRequest, slug: str, correction_id: int) -> HttpResponse:
    record = _correction_for(request, slug, correction_id)
    rows = list(record.pairs.select_related("pair").order_by("pk"))
    # What went otherwise than asked comes first.
    order = sorted(Outcome, key=lambda outcome: outcome in (Outcome.CORRECTED, Outcome.UNDONE))
    groups = [(outcome, [row.pair for row in rows if row.outcome == outcome]) for outcome in order]
    context = {"corpus": record.corpus, "record": record, "groups": groups}
    context["can_undo"] = corrections.undoable(record).exists()
    return render(request, "concordance/correction.html", context)


@require_POST
def undo_correction(request: MemberRequest, slug: str, correction_id: int) -> HttpResponse:
    record = _correction_for(request, slug, correction_id)
    corrections.undo(record, request.user)
    return redirect(record)


def _correction_for(request: MemberRequest, slug: str, correction_id: int) -> BulkCorrection:
    return get_object_or_404(corpus_for(request, slug, Role.REVIEWER).corrections, pk=correction_id)
