"""Blocking a translation on the demo page, and undoing that."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.text.phrases import tidy
from corpus_app.text.units import units
from translate_app.directions import direction_from
from translate_app.models import LONGEST_BLOCK, Block
from translate_app.views.fragments import text_from


@require_POST
def block(request: MemberRequest, slug: str) -> HttpResponse:
    """Blocks or, with `undo`, unblocks. Doing either twice changes nothing."""
    corpus = corpus_for(request, slug, Role.REVIEWER)
    side = direction_from(corpus, request.POST.get("source")).side
    source, target = (tidy(text_from(request.POST, name)) for name in ("phrase", "translation"))
    if not units(source) or max(len(source), len(target)) > LONGEST_BLOCK:
        problem = gettext("Choose a phrase of at most 300 characters to block.")
        return render(request, "translate/demo.html#problem", {"problem": problem}, status=422)
    fields = {"corpus": corpus, "side": side, "source": source, "target": target}
    if "undo" in request.POST:
        Block.objects.filter(**fields).delete()
    else:
        Block.objects.get_or_create(**fields, defaults={"author": request.user})
    return trigger_client_event(HttpResponse(status=204), "blocked")
