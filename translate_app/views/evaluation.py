from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Corpus, Role
from corpus_app.text.errors import InputError
from translate_app.demo.results import METHOD_NAMES
from translate_app.directions import directions
from translate_app.evaluation import judging
from translate_app.evaluation.runs import evaluate_soon
from translate_app.forms import VerdictForm
from translate_app.models import Evaluation, Judgement, RunState
from translate_app.views.fragments import page_or_fragment, text_from

_OUTPUTS_A_PAGE = 30
# Whether each button's value means that the output is an alternate.
_VERDICTS = {"same": True, "different": False}
_NOT_SAVED = gettext_lazy("That verdict was not saved, because the newest run has no such output.")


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
        context |= _judging_step(request, corpus, finished, **form.cleaned_data)
    return page_or_fragment(request, "translate/judge.html", "case", context)


def verdicts(request: MemberRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        corpus = corpus_for(request, slug, Role.ANNOTATOR)
        digest, verdict = (text_from(request.POST, name) for name in ("digest", "verdict"))
        if verdict == "undo":
            judging.take_back(corpus, request.user, digest)
        elif verdict in _VERDICTS and not _record(request, corpus, digest, verdict):
            messages.warning(request, _NOT_SAVED)
        return redirect(request.get_full_path())
    corpus = corpus_for(request, slug)
    paginator = Paginator(judging.judged_digests(corpus), _OUTPUTS_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    judged = judging.verdicts_on(corpus, [row["digest"] for row in page])
    context: dict[str, object] = {"corpus": corpus, "page": page, "outputs": judged}
    context["is_erasing"] = judging.is_erasing(corpus)
    return render(request, "translate/verdicts.html", context)


def _judging_step(
    request: MemberRequest,
    corpus: Corpus,
    finished: Evaluation,
    row: int | None = None,
    digest: str = "",
    verdict: str = "",
    given: Sequence[str] = (),
) -> dict[str, object]:
    """Carry out a key press, and give what the page shows next."""
    output, problem = None, None
    if verdict in _VERDICTS:
        if _record(request, corpus, digest, verdict):
            given = [*given, digest]
        else:
            problem = _NOT_SAVED
    elif verdict == "undo":
        if given:
            *given, digest = given
            judging.take_back(corpus, request.user, digest)
        output = finished.outputs.filter(digest=digest).first()
    waiting = judging.unjudged(finished, row)
    output = output or judging.next_output(waiting, request.user, digest)
    return {
        "row": row,
        "output": output,
        "differences": output and judging.differences(output.reference, output.output),
        "way": directions(corpus)[finished.rows[output.row]["side"] if output else 0],
        "left": waiting.values("digest").distinct().count(),
        "problem": problem,
        "given": " ".join(given),
        "last": judging.verdicts_on(corpus, given[-1:]),
    }


def _record(request: MemberRequest, corpus: Corpus, digest: str, verdict: str) -> Judgement | None:
    return judging.record_verdict(corpus, request.user, digest, is_alternate=_VERDICTS[verdict])


def _table(finished: Evaluation | None) -> dict[str, object]:
    if finished is None:
        return {}
    ways = directions(finished.corpus)
    rows = [
        {"number": n, "way": ways[row.side], "method": METHOD_NAMES[row.method], "figures": row}
        for n, row in enumerate(judging.judged_figures(finished))
    ]
    return {"rows": rows, "has_unjudged": judging.unjudged(finished).exists()}
