from uuid import uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django_htmx.http import reswap, retarget

from alignment_app.editor.context import neighbours
from alignment_app.forms import WriteForm
from alignment_app.queue import Queue, Task, open_pair, skip, waiting_for
from corpus_app.access import MemberRequest, corpus_for, pair_for
from corpus_app.models import Corpus, Role, SentencePair, State
from corpus_app.pairs.actions import StaleVersion, set_aside
from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_CHARACTERS
from translate_app.translator import drafts


class TranslationForm(WriteForm):
    text = forms.CharField(required=False)
    draft = forms.CharField(required=False)


@never_cache
def next_sentence(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    return _page(request, corpus, Queue(corpus, request.user, task=Task.TRANSLATE).next_pair())


@never_cache
def sentence(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    if request.method != "POST":
        open_pair(pair, request.user)
        return (
            _page(request, pair.corpus, pair)
            if pair.state == State.UNTRANSLATED
            else redirect(pair)
        )
    if "skip" in request.POST:
        skip(pair.pk, request.user)
    elif problem := _finish(request, pair):
        reply = render(request, "translate/draft.html#problem", {"problem": problem}, status=422)
        return reswap(retarget(reply, "#draft-problem"), "innerHTML")
    following = Queue(pair.corpus, request.user, task=Task.TRANSLATE).next_pair(after=pair)
    return _page(request, pair.corpus, following, previous=None if "skip" in request.POST else pair)


def _finish(request: MemberRequest, pair: SentencePair) -> str:
    """Gives what went wrong, if anything. The page then keeps what was typed."""
    form = TranslationForm(request.POST)
    if not form.is_valid():
        return gettext("The pair could not be read.")
    try:
        if "exclude" in request.POST:
            set_aside(form.write(request.user, pair.pk), State.BAD_TRANSLATION, "")
            return ""
        drafts.finish(
            form.write(request.user, pair.pk),
            pair,
            form.cleaned_data["text"],
            form.cleaned_data["draft"],
        )
    except InputError as error:
        return error.worded(gettext)
    except StaleVersion as stale:
        return _why_refused(stale.pair)
    return ""


def _why_refused(pair: SentencePair) -> str:
    """What happened to a sentence while its draft was on screen."""
    if pair.state == State.UNTRANSLATED:
        return gettext(
            "This sentence was changed meanwhile, so nothing was saved. Reload the page to see it."
            " What you typed is kept."
        )
    if pair.source and pair.target and pair.state != State.MERGED:
        both = f"{' '.join(pair.source)} / {' '.join(pair.target)}"
        return gettext(
            "This sentence was translated meanwhile, so yours was not saved: %(pair)s"
        ) % {"pair": both}
    return gettext("Nothing was saved, because this sentence is now “%(state)s”.") % {
        "state": pair.get_state_display()
    }


def _page(
    request: MemberRequest,
    corpus: Corpus,
    pair: SentencePair | None,
    previous: SentencePair | None = None,
) -> HttpResponse:
    context: dict[str, object] = {"corpus": corpus, "pair": pair, "previous": previous}
    if previous and "exclude" in request.POST:
        # Where exclusions need approval, the sentence has only been flagged.
        previous.refresh_from_db(fields=["state"])
        context["set_aside_as"] = previous.get_state_display()
    if pair:
        side = drafts.given_side(pair)
        context |= {
            "given": drafts.given_text(pair),
            "draft": drafts.draft_of(pair),
            "languages": corpus.languages[:: -1 if side else 1],
            "into": corpus.source_name if side else corpus.target_name,
            "neighbours": neighbours(pair),
            "request_id": uuid4().hex,
            "left": waiting_for(corpus, request.user, Task.TRANSLATE).count(),
            "limit": MAX_CHARACTERS,
        }
    fragment = "#sentence" if request.method == "POST" else ""
    return render(request, f"translate/draft.html{fragment}", context)
