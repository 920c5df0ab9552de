"""The pairing view. Every request is answered with the window around the pair to go on from."""

from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Document, Role, SentencePair
from corpus_app.pairing import window
from corpus_app.pairing.forms import OperationForm, PlaceForm
from corpus_app.pairing.operations import Operation, carry_out
from corpus_app.pairing.steps import StepResult, last_step
from corpus_app.pairs.revisions import StaleVersion
from corpus_app.text.errors import InputError


@never_cache
def pairing(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    is_change = request.method == "POST"
    corpus = corpus_for(request, slug, Role.ANNOTATOR if is_change else Role.VIEWER)
    document = get_object_or_404(corpus.documents.shown(), pk=document_id)
    form = OperationForm(request.POST) if is_change else PlaceForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest()
    context: dict[str, Any] = {"corpus": corpus, "document": document, **form.cleaned_data}
    if isinstance(form, OperationForm):
        context |= _change(request, document, form)
    if context["number"]:
        current = window.numbered(document, context["number"])
    else:
        current = window.find(document, context["at"], context["go"])
    if current is None:
        raise Http404
    context |= {"current": current, "window": window.window_around(document, current, request.user)}
    context["step"] = last_step(document, request.user) if corpus.can_annotate else ""
    if not context["window"].doubtful:
        context["elsewhere"] = SentencePair.objects.of(corpus).doubtful().first()
    template = "corpus/pairing.html#window" if request.htmx else "corpus/pairing.html"
    return render(request, template, context, status=422 if "refusal" in context else 200)


def _change(request: MemberRequest, document: Document, form: OperationForm) -> dict[str, Any]:
    operation, *details = (form.cleaned_data[n] for n in ("operation", "pairs", "side", "step"))
    try:
        result = carry_out(document, request.user, operation, *details)
    except InputError as error:
        return {"go": "", "refusal": error.worded(gettext)}
    except StaleVersion:
        refusal = gettext("These pairs were changed elsewhere, so nothing was done. Look again.")
        return {"go": "", "refusal": refusal}
    return {"at": result.pair_id, "report": _report(operation, result)}


def _report(operation: Operation, result: StepResult) -> str:
    said = []
    if operation is Operation.PAIR_AGAIN:
        said.append(gettext("Paired again. Pairs changed: %(changed)s."))
    elif operation is Operation.UNDO:
        said.append(gettext("Undone."))
    if result.left:
        said.append(gettext("Pairs that had to stay as they were: %(left)s."))
    return " ".join(said) % result._asdict()
