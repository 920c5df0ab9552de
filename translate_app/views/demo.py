from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, replace_url, trigger_client_event

from corpus_app.access import MemberRequest, PageRequest, corpus_for
from corpus_app.models import Corpus, Role
from corpus_app.pairs.suggestions import suggest_pair
from corpus_app.text.errors import InputError
from corpus_app.text.languages import MANDARIN
from translate_app.demo.results import (
    METHOD_NAMES,
    SCRIPT_NAMES,
    character_limit,
    check_length,
    served_translator,
    translate_text,
)
from translate_app.demo.throttle import VisitorThrottle
from translate_app.dictionary.examples import glossaries_behind, sentences_behind, sentences_to_try
from translate_app.directions import Direction, direction_from, directions
from translate_app.engine.results import Method
from translate_app.models import Block
from translate_app.views.fragments import page_or_fragment, text_from

_PAGE = "translate/demo.html"
# Some servers and mail programs cut a longer address.
_LONGEST_QUERY = 4000


def open_if_public(view: Callable[[PageRequest, Corpus], HttpResponse]) -> Callable[..., Any]:
    """Hands a view its corpus. To a visitor, a private one looks like one that is not there."""

    @login_not_required
    @never_cache
    @wraps(view)
    def with_corpus(request: PageRequest, slug: str) -> HttpResponse:
        if corpus := Corpus.objects.visible_for(request.user).filter(slug=slug).first():
            return view(request, corpus)
        if request.user.is_authenticated:
            raise Http404
        if request.htmx:
            return HttpResponse(status=401)
        return redirect_to_login(request.get_full_path())

    return with_corpus


@open_if_public
def translate(request: PageRequest, corpus: Corpus) -> HttpResponse:
    data = request.POST or request.GET
    direction, text = direction_from(corpus, data.get("source")), text_from(data, "text")
    text = text.replace("\r\n", "\n")
    if not corpus.role and "source" not in data and not text and MANDARIN in corpus.profiles:
        # Most visitors can type Mandarin, and have come to see it in the other language.
        direction = directions(corpus)[corpus.profiles.index(MANDARIN)]
    if "ready" in data:
        return _readiness(corpus, direction)
    if "swap" in data:
        output = text_from(data, "output").replace("\r\n", "\n")
        text = output or _translated(request, _context(corpus, direction, text, data))
    # To turn is to swap the languages but keep the text, which was typed on the wrong side.
    if is_turned := "swap" in data or "turn" in data:
        direction = direction.turned()
    context = _context(corpus, direction, text, data)
    status = _add_results(request, context)
    partial = "demo" if is_turned or "waiting" in data else "result"
    response = page_or_fragment(request, _PAGE, partial, context, status)
    return replace_url(response, f"?source={direction.source}") if is_turned else response


@open_if_public
def sentences(request: PageRequest, corpus: Corpus) -> HttpResponse:
    """The corpus sentences behind one piece of a translation."""
    direction = direction_from(corpus, request.GET.get("source"))
    source, target = (text_from(request.GET, name)[:300] for name in ("phrase", "translation"))
    context: dict[str, object] = {"corpus": corpus, "direction": direction, "phrase": source}
    context |= {"translation": target, "own_phrase": text_from(request.GET, "own_phrase")[:300]}
    if _is_too_quick(request, corpus):
        return render(request, f"{_PAGE}#problem", {"problem": _slow_down()}, status=429)
    if (source + target).strip():
        translator = served_translator(corpus, direction.side)
        converted = translator.in_own_script([source]) if translator else []
        for phrase in dict.fromkeys([source, *converted]):
            context["examples"] = sentences_behind(corpus, direction.side, phrase, target)
            context["glossaries"] = glossaries_behind(corpus, direction.side, phrase, target)
            if context["examples"] or context["glossaries"]:
                break
    return render(request, f"{_PAGE}#sentences", context)


@require_POST
def suggest(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    texts = text_from(request.POST, "text"), text_from(request.POST, "correction")
    drafts = text_from(request.POST, "text_draft"), text_from(request.POST, "correction_draft")
    side = direction_from(corpus, request.POST.get("source")).side
    try:
        pair = suggest_pair(
            corpus, request.user, texts[side], texts[1 - side], (drafts[side], drafts[1 - side])
        )
    except InputError as error:
        return render(request, f"{_PAGE}#problem", {"problem": error.worded(gettext)}, status=422)
    return render(request, f"{_PAGE}#sent", {"corpus": corpus, "pair": pair})


def _readiness(corpus: Corpus, direction: Direction) -> HttpResponse:
    """For a page that is waiting for the translator. Once there is one, it sends its text again."""
    served = served_translator(corpus, direction.side)
    if served is None:
        return HttpResponse(status=204)
    if not served.has_learned:
        return HttpResponseClientRefresh()
    return trigger_client_event(HttpResponse(status=204), "typed")


def _translated(request: PageRequest, context: dict[str, Any]) -> str:
    """The translation of the context's text, or the text itself if it cannot be translated now."""
    _add_results(request, context)
    return str(context["result"].text if "result" in context else context["text"])


def _context(corpus: Corpus, direction: Direction, text: str, data: QueryDict) -> dict[str, Any]:
    served = served_translator(corpus, direction.side)
    own = served.writing_of(1 - direction.side) if served else None
    wanted = data.get("script", own and own.script)
    blocks = Block.objects.filter(corpus=corpus, side=direction.side).select_related("author")
    return {
        "script": next((script for script in SCRIPT_NAMES if script == wanted), None),
        "scripts": SCRIPT_NAMES.items() if own else (),
        "is_han_lo": own and own.script == "hanlo",
        "blocks": blocks.order_by("-pk") if corpus.can_review else (),
        "shows_blocks": "shows_blocks" in data,
        "corpus": corpus,
        "direction": direction,
        "text": text,
        "is_swapped": "swap" in data,
        "is_turned": "turn" in data,
        "served": served,
        "has_learned": served and served.has_learned,
        "method": next((m for m in Method if m == data.get("method")), Method.DEFAULT),
        "methods": METHOD_NAMES.items(),
        "compare": "compare" in data,
        "limit": character_limit(corpus),
        # Called by the template, and so only for the whole page.
        "sentences_to_try": lambda: sentences_to_try(corpus, direction.side),
    }


def _add_results(request: PageRequest, context: dict[str, Any]) -> int:
    """Put the translation in the context, or the reason why there is none. Gives the status."""
    if not context["text"].strip() or not context["has_learned"]:
        return 200
    if _is_too_quick(request, context["corpus"]):
        context["problem"] = _slow_down()
        return 429
    try:
        check_length(context["corpus"], context["text"])
    except InputError as error:
        context["problem"] = error.worded(gettext)
        return 422
    results = {
        method: translate_text(context["served"], context["text"], method, context["script"])
        for method in (Method if context["compare"] else [context["method"]])
    }
    context |= {"result": results[context["method"]], "results": results.values()}
    query = urlencode(
        {"source": context["direction"].source}
        | {name: context[name] for name in ("script", "method", "text") if context[name]}
    )
    context["query"] = query if len(query) <= _LONGEST_QUERY else ""
    return 200


def _is_too_quick(request: Any, corpus: Corpus) -> bool:
    return not corpus.role and not VisitorThrottle().allow_request(request, None)  # type: ignore[arg-type]


def _slow_down() -> str:
    return gettext("That was a lot of requests at once. Wait a minute, then try again.")
