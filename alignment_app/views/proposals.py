from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from alignment_app.forms import WriteForm
from alignment_app.proposals.differences import differences, dismiss_difference
from alignment_app.proposals.links import aligners
from alignment_app.proposals.reports import acceptance, possible_mistakes
from corpus_app.access import MemberRequest, corpus_for, pair_for
from corpus_app.models import Role
from corpus_app.text.meaning.differences import Kind

_REASONS = {
    "links": _("Links"),
    Kind.NEGATION: _("Negation"),
    Kind.NUMBER: _("Numbers"),
    Kind.POLARITY: _("Polarity"),
}


def proposals(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    stretches = acceptance(corpus)
    rows: dict[str, Any] = {"links": possible_mistakes(corpus)}
    rows |= {kind.value: differences(corpus).filter(kind=kind) for kind in Kind}
    lists = {name: pages for name in rows if (pages := Paginator(rows[name], 20)).count}
    reason = request.GET.get("reason", "")
    reason = reason if reason in lists else next(iter(lists), "")
    context = {
        "corpus": corpus,
        "aligner": aligners.newest(corpus),
        "stretches": stretches,
        "pairs": sum(stretch.pairs for stretch in stretches),
        "kept": sum(stretch.kept for stretch in stretches),
        "reasons": [(name, _REASONS[name], pages.count) for name, pages in lists.items()],
        "reason": reason,
        "page": lists[reason].get_page(request.GET.get("page")) if lists else None,
    }
    return render(request, "alignment/proposals.html", context)


@require_POST
def dismiss(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    if (form := WriteForm(request.POST)).is_valid():
        dismiss_difference(pair, form.cleaned_data["version"])
    return redirect(reverse("proposals", args=[slug], query=request.GET, fragment="mistakes"))
