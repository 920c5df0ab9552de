"""The sheet: a screenful of pairs to read down and confirm together."""

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from alignment_app.editor.payloads import Payload, pair_payloads
from alignment_app.forms import SheetRowForm
from alignment_app.models import Skip
from alignment_app.queue import Order, skip
from alignment_app.views.queue_bar import bar_context, queue_for
from alignment_app.views.replies import explains_refusals, valid
from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Corpus, Role, SentencePair
from corpus_app.pairs import actions, progress

ROWS = 20
_Rows = forms.formset_factory(
    SheetRowForm, extra=0, max_num=ROWS, absolute_max=ROWS, validate_max=True
)


@never_cache
@explains_refusals
def sheet(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    confirmed, stale = _confirm_rows(request, corpus) if request.method == "POST" else (0, [])
    queue = queue_for(request, corpus, "sheet", Order.SUREST)
    context = {
        "corpus": corpus,
        "queue": queue,
        **bar_context(queue, progress.of_corpus(corpus)),
        "rows": _rows(corpus, queue.claim(ROWS), request.user),
        "confirmed": confirmed,
        "stale": stale,
    }
    fragment = "#sheet" if request.method == "POST" else ""
    return render(request, f"alignment/sheet.html{fragment}", context)


def _rows(corpus: Corpus, pairs: list[SentencePair], user: User) -> list[Payload]:
    skipped = set(Skip.objects.filter(user=user, pair__in=pairs).values_list("pair", flat=True))
    return [
        payload | {"caution": _caution(pair, was_skipped=pair.pk in skipped)}
        for pair, payload in zip(pairs, pair_payloads(corpus, pairs, user), strict=True)
    ]


def _caution(pair: SentencePair, *, was_skipped: bool) -> str:
    """Why the row must not tick itself, if there is a reason."""
    if not (pair.source and pair.target):
        return gettext("One side is empty")
    if pair.is_doubtful:
        return gettext("Doubtful pairing")
    return gettext("Skipped before") if was_skipped else ""


@transaction.atomic
def _confirm_rows(request: MemberRequest, corpus: Corpus) -> tuple[int, list[SentencePair]]:
    """Each row brings the very work that was on screen. Gives how many went in, and the stale."""
    formset = _Rows(request.POST)
    if formset.non_form_errors():
        raise forms.ValidationError(list(formset.non_form_errors()))
    rows = {valid(row).cleaned_data["pair"]: row for row in formset}
    confirmed, stale = 0, []
    for pair in SentencePair.objects.of(corpus).filter(pk__in=rows):
        row = rows[pair.pk]
        write, work = row.write(request.user, pair.pk), row.cleaned_data["work"]
        try:
            if row.cleaned_data["is_ticked"]:
                actions.confirm(write, work)
                confirmed += 1
            else:
                if row.cleaned_data["is_edited"]:
                    actions.save(write, work)
                skip(pair.pk, request.user)
        except actions.StaleVersion:
            stale.append(pair)
    return confirmed, stale
