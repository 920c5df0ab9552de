"""The word dictionary, the visitors' phrase dictionary, and reviewers' notes on entries."""

from itertools import zip_longest

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, PageRequest, corpus_for
from corpus_app.models import Audience, Corpus, Role
from corpus_app.text.errors import InputError
from translate_app.demo.throttle import VisitorThrottle
from translate_app.dictionary import notes
from translate_app.dictionary.examples import examples_of
from translate_app.dictionary.uses import StillCounting, Uses
from translate_app.directions import direction_from, directions
from translate_app.forms import EntryNoteForm
from translate_app.models import EntryKind
from translate_app.views.demo import open_if_public
from translate_app.views.fragments import text_from

_ENTRIES_A_PAGE = 40
_SENSES_WITH_EXAMPLES = 8
_EXAMPLES_A_SENSE = 2


@open_if_public
def browse(request: PageRequest, corpus: Corpus) -> HttpResponse:
    """The list or, with a `key`, one entry. The key is its headword, so the address lasts."""
    if not corpus.role and not VisitorThrottle().allow_request(request, None):  # type: ignore[arg-type]
        return HttpResponse(status=429)
    direction = direction_from(corpus, request.GET.get("source"))
    kind = EntryKind.PHRASES if request.GET.get("kind") == "phrases" else EntryKind.WORDS
    uses = Uses(corpus, kind, direction.side, corpus.audience)
    context = {"corpus": corpus, "kind": kind, "direction": direction}
    if key := text_from(request.GET, "key"):
        return _entry(request, uses, key, context)
    query = text_from(request.GET, "query").strip()[:100]
    try:
        rows = uses.headwords(query)
    except StillCounting:
        rows, context["is_behind"] = [], True
    page = Paginator(rows, _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context |= {"query": query, "page": page, "directions": directions(corpus)}
    context["articles"] = uses.articles([key for key, _ in page])
    return render(request, "translate/browse.html", context)


@require_POST
def note_entry(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.REVIEWER)
    form = EntryNoteForm(request.POST)
    try:
        if not form.is_valid():
            raise InputError("Nothing was saved.")
        sent = form.cleaned_data
        uses = Uses(corpus, EntryKind(sent.pop("kind")), sent.pop("side"), Audience.MEMBERS)
        notes.note_entry(uses, author=request.user, **sent)
        messages.success(request, gettext("Saved."))
    except InputError as error:
        # With what was typed, so that it is not lost.
        messages.error(request, f"{error.worded(gettext)} {request.POST.get('text', '')[:2000]}")
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else redirect("browse", slug)


def _entry(request: PageRequest, uses: Uses, key: str, context: dict[str, object]) -> HttpResponse:
    article = next(iter(uses.articles([key])), None)
    if article:
        commonest = article.senses[:_SENSES_WITH_EXAMPLES]
        examples = [examples_of(uses, key, sense.key, _EXAMPLES_A_SENSE) for sense in commonest]
        context["senses"] = list(zip_longest(article.senses, examples))
    context |= {"article": article, "key": key}
    return render(request, "translate/article.html", context, status=200 if article else 404)
