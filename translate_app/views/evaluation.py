from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.text.errors import InputError
from translate_app.demo.results import METHOD_NAMES
from translate_app.directions import directions
from translate_app.evaluation import judging
from translate_app.evaluation.runs import evaluate_soon
from translate_app.forms import VerdictForm
from translate_app.models import Evaluation, Output, RunState
from translate_app.views.fragments import page_or_fragment


def evaluation(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    newest = corpus.evaluations.order_by("pk").last()
    if request.htmx:
        is_running = newest and newest.state == RunState.RUNNING
        return HttpResponse(status=204) if is_running else HttpResponseClientRefresh()
    finished = judging.finished_evaluation(corpus)
    context = {"corpus": corpus, "newest": newest, "evaluation": finished}
    return render(request, "translate/evaluation.html", context | _table(finished))


@require_POST
def start_evaluation(request: MemberRequest, slug: str) -> HttpResponse:
    try:
        evaluate_soon(corpus_for(request, slug, Role.ANNOTATOR))
    except InputError as error:
        messages.warning(request, error.worded(gettext))
    return redirect("evaluation", slug)


def judge(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    context: dict[str, object] = {"corpus": corpus}
    if finished := judging.finished_evaluation(corpus):
        form = VerdictForm(request.POST or {"row": request.GET.get("row")})
        form.full_clean()
        row = form.cleaned_data.get("row")
        output = _act(request, finished, **form.cleaned_data)
        left = judging.unjudged(finished, row).values("digest").distinct().count()
        side = finished.rows[output.row]["side"] if output else 0
        context |= {"output": output, "row": row, "left": left, "way": directions(corpus)[side]}
        context["differences"] = output and judging.differences(output.reference, output.output)
    return page_or_fragment(request, "translate/judge.html", "case", context)


def _act(
    request: MemberRequest,
    finished: Evaluation,
    row: int | None = None,
    digest: str = "",
    verdict: str = "",
) -> Output | None:
    """Carry out a key press, and give the output to show next."""
    if verdict in ("same", "different"):
        judging.record_verdict(finished, request.user, digest, is_alternate=verdict == "same")
    elif verdict == "undo":
        taken_back = judging.take_back(finished, request.user)
        return taken_back or finished.outputs.filter(digest=digest).first()
    return judging.next_output(judging.unjudged(finished, row), request.user, digest)


def _table(finished: Evaluation | None) -> dict[str, object]:
    if finished is None:
        return {}
    ways = directions(finished.corpus)
    rows = [
        {"number": n, "way": ways[row.side], "method": METHOD_NAMES[row.method], "figures": row}
        for n, row in enumerate(judging.judged_figures(finished))
    ]
    return {"rows": rows, "has_unjudged": judging.unjudged(finished).exists()}
