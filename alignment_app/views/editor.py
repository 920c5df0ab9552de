"""The editor page, and saving from it."""

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from alignment_app.editor.context import neighbours
from alignment_app.editor.history import submission
from alignment_app.editor.payloads import dispute_payload, pair_payloads, standing_payload
from alignment_app.forms import OutcomeForm
from alignment_app.queue import Order, Queue, Task, open_pair, skip
from alignment_app.queue.shared_progress import shared_progress
from alignment_app.views.queue_bar import bar_context, queue_for
from alignment_app.views.replies import explains_refusals, valid, with_layers
from corpus_app.access import MemberRequest, corpus_for, pair_for
from corpus_app.models import Action, Role, SentencePair, State
from corpus_app.pairs import actions, progress
from corpus_app.pairs.states import SET_ASIDE
from corpus_app.pairs.transitions import Situation
from corpus_app.pairs.undo import undoable
from corpus_app.text.errors import InputError


@never_cache
@explains_refusals
def next_pair(request: MemberRequest, slug: str) -> HttpResponse:
    queue = queue_for(request, corpus_for(request, slug, Role.ANNOTATOR), "editor", Order.DOCUMENT)
    return _editor(request, queue, queue.next_pair())


@never_cache
@explains_refusals
def one_pair(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    if pair.state == State.UNTRANSLATED:
        if request.htmx:
            raise InputError("This sentence has no translation yet.")
        return redirect(pair)
    if pair.state == State.MERGED:
        earlier = SentencePair.objects.of(pair.corpus).standing().filter(position__lt=pair.position)
        return redirect(get_object_or_404(earlier.reverse()[:1]))
    if pair.corpus.can_annotate:
        open_pair(pair, request.user)
    queue = queue_for(request, pair.corpus, "editor", Order.DOCUMENT)
    return _editor(request, queue, pair, can_undo_cut=bool(undoable(pair, request.user)))


@require_POST
@explains_refusals
def save_pair(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    """Answers with the next pair if asked to, and otherwise with the pair's new version."""
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    form = valid(OutcomeForm(request.POST))
    if form.cleaned_data["is_inquiry"] and form.cleaned_data["version"] == pair.version:
        # The first try never arrived, and the person has asked for something else since.
        return JsonResponse(standing_payload(pair.corpus, pair, request.user))
    if "then_next" not in request.POST:
        saved = _carry_out(request, pair, form)
        return JsonResponse(standing_payload(pair.corpus, saved, request.user))
    queue = queue_for(request, pair.corpus, "editor", Order.DOCUMENT)
    # One transaction, so that the disk is waited for once.
    with transaction.atomic():
        _carry_out(request, pair, form)
        following = queue.next_pair(after=pair)
    return _editor(request, queue, following)


def _carry_out(request: MemberRequest, pair: SentencePair, form: OutcomeForm) -> SentencePair:
    write = form.write(request.user, pair.pk)
    work, is_edited = form.cleaned_data["work"], form.cleaned_data["is_edited"]
    match form.cleaned_data["outcome"]:
        case "confirm":
            return actions.confirm(write, work)
        case "return":
            return actions.send_back(
                write, form.cleaned_data["comment"], work if is_edited else None
            )
        case "restore":
            return actions.restore(write, work)
        case "untranslated":
            return actions.back_to_drafts(write)
        case "save" | "skip" as outcome:
            if is_edited:
                pair = actions.save(write, work)
            elif outcome == "save" and pair.version != write.version:
                raise actions.StaleVersion(pair, write.version)
            if outcome == "skip":
                skip(pair.pk, request.user)
            return pair
        case state:
            comment = form.cleaned_data["comment"]
            return actions.set_aside(write, State(state), comment, work if is_edited else None)


def _editor(
    request: MemberRequest, queue: Queue, pair: SentencePair | None, *, can_undo_cut: bool = False
) -> HttpResponse:
    context = {"corpus": queue.corpus, "queue": queue, "can_undo_cut": can_undo_cut}
    if pair:
        context |= _around(pair, request.user) | _to_decide(request, pair)
    if not pair:
        # Counted afresh, since what to do next is chosen by it.
        context |= bar_context(queue, progress.of_corpus(queue.corpus))
    elif not request.htmx:
        context |= bar_context(queue, shared_progress(queue.corpus))
    return render(
        request, "alignment/pair.html" if request.htmx else "alignment/editor.html", context
    )


def _around(pair: SentencePair, user: User) -> dict[str, object]:
    context: dict[str, object] = {"pair": pair, "neighbours": neighbours(pair)}
    is_claimed = pair.is_handed_out and pair.claimed_until and pair.claimed_until > timezone.now()
    if is_claimed and pair.claimed_by_id != user.pk:
        context["claimant"] = pair.claimed_by
    if pair.state in (*SET_ASIDE, State.RETURNED):
        comment = SentencePair.objects.filter(pk=pair.pk).with_comment().values("comment")  # type: ignore[misc]
        context["remark"] = pair.revisions.filter(comment__in=comment).order_by("version").last()
    return context


def _to_decide(request: MemberRequest, pair: SentencePair) -> dict[str, object]:
    """The work to show, and for a reviewer, what it is to be judged against."""
    user = request.user
    situation = Situation(pair, user)
    if opinions := situation.opinions_to_settle:
        first, second = opinions
        later = pair.revisions.filter(version__gt=max(first.version, second.version))
        has_draft = later.filter(author=user, action=Action.DRAFT_OPINION).exists()
        payload = dispute_payload(pair, user, first, second, has_draft=has_draft)
        return {
            "payload": payload | {"task": Task.SETTLE},
            "opinions": opinions,
            "readings_differ": first.reading != second.reading,
        }
    (payload,) = pair_payloads(pair.corpus, [pair], user)
    payload["work"] = with_layers(request, pair, payload["work"])
    if situation.approves:
        return {"payload": payload | {"task": Task.REVIEW}, "submission": submission(pair)}
    return {"payload": payload}
