from itertools import groupby
from uuid import uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.concordance import corrections
from corpus_app.concordance.forms import ApplyForm, ConcordanceForm, CorrectionForm
from corpus_app.concordance.hits import hits_in, summarize
from corpus_app.concordance.search import MOST_READ
from corpus_app.models import BulkCorrection, Role
from corpus_app.models.corrections import CorrectionOutcome
from corpus_app.pairs.ids import pair_with_id

_ROWS_A_PAGE = 30
_OUTCOMES_A_PAGE = 200
_RENDERINGS_SHOWN = 15


def concordance(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    if cited := pair_with_id(corpus, request.GET.get("query", "")):
        return redirect(cited)
    form = ConcordanceForm(corpus, request.GET)
    search = form.search()
    page = Paginator(search.matches(), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    hits = hits_in(search, page)
    ticked = set(request.GET.getlist("pair"))
    context = {
        "corpus": corpus,
        "form": form,
        "search": search,
        "page": page,
        "hits": hits,
        "can_correct": corpus.can_review and search.is_correctable,
        "limit": search.is_partial and MOST_READ,
        "ticked": ticked,
        "ticked_elsewhere": sorted(ticked - {str(hit.pair.pk) for hit in hits}),
    }
    return render(request, "concordance/search.html", context)


def summary(request: MemberRequest, slug: str) -> HttpResponse:
    """Fetched after the page, since it needs a proposal for every unreviewed hit."""
    corpus = corpus_for(request, slug)
    form = ConcordanceForm(corpus, request.GET)
    renderings, limit = summarize(form.search_of_all_rows())
    context = {
        "corpus": corpus,
        "renderings": renderings[:_RENDERINGS_SHOWN],
        "chosen": form.row(),
        "others": len(renderings[_RENDERINGS_SHOWN:]),
        "limit": limit,
    }
    return render(request, "concordance/summary.html", context)


def correct(request: MemberRequest, slug: str) -> HttpResponse:
    """The preview. Its address holds the search and the correction."""
    corpus = corpus_for(request, slug, Role.REVIEWER)
    if request.method == "POST":
        return _redirect_to_preview(slug, _as_typed(request))
    search = ConcordanceForm(corpus, request.GET).search()
    if not search.is_correctable:
        return redirect("concordance", slug)
    form = CorrectionForm(search, request.GET)
    context = {
        "corpus": corpus,
        "search": search,
        "form": form,
        "preview": form.is_valid() and form.preview(),
        "ticked": request.GET.getlist("pair"),
        "request_id": uuid4(),
    }
    return render(request, "concordance/correct.html", context)


@require_POST
def apply_correction(request: MemberRequest, slug: str) -> HttpResponse:
    """The address says what was previewed, and the body what the boxes and ticks say now."""
    corpus = corpus_for(request, slug, Role.REVIEWER)
    search = ConcordanceForm(corpus, request.GET).search()
    now = _as_typed(request)
    previewed, typed = CorrectionForm(search, request.GET), CorrectionForm(search, now)
    ticks = ApplyForm(request.POST)
    if not search.is_correctable or not (
        previewed.is_valid() and typed.is_valid() and previewed.correction() == typed.correction()
    ):
        messages.warning(
            request,
            gettext("Nothing was changed, because you edited the correction. Check it once more."),
        )
        return _redirect_to_preview(slug, now)
    if not ticks.has_ticks():
        messages.error(request, gettext("Nothing was changed. Tick at least one pair."))
        return _redirect_to_preview(slug, now)
    return redirect(
        corrections.apply(search, typed.correction(), request.user, **ticks.cleaned_data)
    )


def correction_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.REVIEWER)
    records = (
        corpus.corrections.select_related("author")
        .order_by("-pk")
        .annotate(
            standing=Count("pairs", filter=Q(pairs__outcome__in=corrections.STANDING)),
            undone=Count("pairs", filter=Q(pairs__outcome=CorrectionOutcome.UNDONE)),
        )
    )
    page = Paginator(records, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "concordance/corrections.html", {"corpus": corpus, "page": page})


def correction(request: MemberRequest, slug: str, correction_id: int) -> HttpResponse:
    record = _correction_for(request, slug, correction_id)
    is_busy = record.plan is not None
    if request.htmx and not is_busy:
        # The page was asking how far the work had got.
        return HttpResponseClientRefresh()
    rows = corrections.outcomes(record)
    counts = dict(rows.values_list("outcome").annotate(count=Count("*")))
    # What went otherwise than asked comes first.
    as_asked = Q(outcome__in=[CorrectionOutcome.CORRECTED, CorrectionOutcome.UNDONE])
    rows = (
        rows.select_related("pair").alias(as_asked=as_asked).order_by("as_asked", "outcome", "pk")
    )
    page = Paginator(rows, _OUTCOMES_A_PAGE).get_page(request.GET.get("page"))
    groups = groupby([] if is_busy else page, lambda row: row.outcome)
    context = {
        "corpus": record.corpus,
        "record": record,
        "is_busy": is_busy,
        "page": page,
        "counts": {CorrectionOutcome(outcome).label: count for outcome, count in counts.items()},
        "groups": [
            (CorrectionOutcome(outcome).label, counts.get(outcome), [row.pair for row in group])
            for outcome, group in groups
        ],
        "can_undo": is_busy or corrections.undoable(record).exists(),
    }
    return render(request, "concordance/correction.html", context)


@require_POST
def undo_correction(request: MemberRequest, slug: str, correction_id: int) -> HttpResponse:
    record = _correction_for(request, slug, correction_id)
    corrections.undo(record, request.user)
    return redirect(record)


def _as_typed(request: MemberRequest) -> QueryDict:
    """The preview's address, with the correction that the posted boxes hold."""
    query = request.GET.copy()
    for name in CorrectionForm.base_fields:
        query.setlist(name, request.POST.getlist(name))
    return QueryDict(query.urlencode())


def _redirect_to_preview(slug: str, query: QueryDict) -> HttpResponse:
    return redirect(reverse("correct", args=[slug], query=query))


def _correction_for(request: MemberRequest, slug: str, correction_id: int) -> BulkCorrection:
    return get_object_or_404(corpus_for(request, slug, Role.REVIEWER).corrections, pk=correction_id)
