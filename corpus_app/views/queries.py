"""The query page, with its downloads and its codes."""

from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for, pair_for
from corpus_app.queries import tables
from corpus_app.queries.codes import codes_of, set_code, with_codes
from corpus_app.queries.forms import CodeForm, QueryForm
from corpus_app.queries.indexing import current_index
from corpus_app.queries.results import Results
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from corpus_app.views.downloads import table_reply
from corpus_app.views.threads import writes_export

_ROWS_A_PAGE = 50
_CODES_OFFERED = 100
_SCORES = {"frequencies": "per million", "collocates": "logDice"}


@writes_export(if_given="download")
def query_page(request: MemberRequest, slug: str) -> HttpResponseBase:
    corpus = corpus_for(request, slug)
    form, view = QueryForm(corpus, request.GET), request.GET.get("view", "")
    view = view if view in _SCORES else "hits"
    context: dict[str, object] = {"corpus": corpus, "form": form, "view": view}
    codes = codes_of(corpus, request.user).order_by("code").values_list("code", flat=True)
    context["codes"] = codes.distinct()[:_CODES_OFFERED]
    try:
        if form.is_valid() and ((chosen := form.chosen()).query or view == "frequencies"):
            if index := current_index(corpus):
                return _with_results(request, Results(corpus, index, chosen), context)
            context["is_waiting"] = True
    except InputError as error:
        context["problem"] = error.worded(gettext)
    return render(request, "queries/query.html", context)


@require_POST
def code_hit(request: MemberRequest, slug: str) -> HttpResponse:
    corpus_for(request, slug)
    if not (form := CodeForm(request.POST)).is_valid():
        raise BadRequest
    sent = form.cleaned_data
    pair = pair_for(request, slug, sent["pair"])
    set_code(request.user, pair, sent["side"], sent["text"], sent["occurrence"], tidy(sent["code"]))
    return HttpResponse()


def download_codes(request: MemberRequest, slug: str) -> HttpResponseBase:
    corpus = corpus_for(request, slug)
    return table_reply(tables.code_rows(corpus, request.user), f"{slug}-codes", "xlsx")


def _with_results(
    request: MemberRequest, results: Results, context: dict[str, object]
) -> HttpResponseBase:
    view = str(context["view"])
    rows: Any = results
    cells = tables.hit_rows(results, request.user)
    if view in _SCORES:
        rows = results.frequencies() if view == "frequencies" else results.collocates()
        cells = tables.counted_rows(rows, _SCORES[view])
    if (extension := request.GET.get("download", "")) in ("xlsx", "csv"):
        tables.check_size(len(rows))
        return table_reply(cells, f"{results.corpus.slug}-{view}", extension)
    page = Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    side, languages = results.query.side, results.corpus.languages
    context |= {"page": page, "total": results.total, "shown": len(results), "side": side}
    context |= {"language": languages[side], "other_language": languages[1 - side]}
    if rows is results:
        context["lines"] = with_codes(request.user, side, list(page))
    return render(request, "queries/query.html", context)
