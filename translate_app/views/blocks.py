"""Blocking a translation on the demo page, and undoing that."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from translate_app.directions import direction_from
from translate_app.models import Block
from translate_app.translator import blocks
from translate_app.views.fragments import text_from


@require_POST
def block(request: MemberRequest, slug: str) -> HttpResponse:
    """Blocks or, with `undo`, unblocks. Doing either twice changes nothing."""
    corpus = corpus_for(request, slug, Role.REVIEWER)
    side = direction_from(corpus, request.POST.get("source")).side
    source, target = (tidy(text_from(request.POST, name)) for name in ("phrase", "translation"))
    try:
        if "undo" in request.POST:
            Block.objects.filter(corpus=corpus, side=side, source=source, target=target).delete()
        else:
            blocks.block(corpus, request.user, side, source, target)
    except InputError as error:
        problem = error.worded(gettext)
        return render(request, "translate/demo.html#problem", {"problem": problem}, status=422)
    return trigger_client_event(HttpResponse(status=204), "blocked")
