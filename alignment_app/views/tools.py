"""What the editor asks for while a pair is on screen."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from alignment_app.context import uses_elsewhere
from alignment_app.forms import BoundaryForm, EditForm, PhraseForm
from alignment_app.history import history, visible_revisions
from alignment_app.payloads import pair_payloads, work_payload
from alignment_app.views.replies import explains_refusals, valid
from corpus_app import changes
from corpus_app.access import MemberRequest, pair_for
from corpus_app.models import Role, SentencePair, State


@require_POST
@explains_refusals
def edit_text(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    return JsonResponse(work_payload(pair.corpus, valid(EditForm(request.POST)).edited_work()))


@require_POST
@explains_refusals
def uses(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    found = uses_elsewhere(pair, **valid(PhraseForm(request.POST)).cleaned_data)
    return render(request, "alignment/uses.html", {"corpus": pair.corpus, "uses": found})


def pair_history(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    context = {"corpus": pair.corpus, "changes": history(pair, request.user)}
    return render(request, "alignment/history.html", context)


def old_version(request: MemberRequest, slug: str, pair_id: int, version: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    revision = get_object_or_404(visible_revisions(pair, request.user), version=version)
    pair.source, pair.target, pair.links = revision.source, revision.target, revision.links
    return JsonResponse(pair_payloads(pair.corpus, [pair])[0]["work"])


@explains_refusals
def boundary(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    """Split the pair or, with `?with-next`, move its end or merge it with the next pair."""
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    if request.method == "POST":
        form = valid(BoundaryForm(request.POST))
        chosen = form.cleaned_data
        writes = [form.write(request.user, pair.pk)]
        if chosen["next_id"]:
            following = pair_for(request, slug, chosen["next_id"], Role.ANNOTATOR)
            writes.append(changes.Write(request.user, following.pk, chosen["next_version"] or 0))
        changes.recut(writes, (chosen["source_cut"], chosen["target_cut"]))
        return JsonResponse({})
    return render(request, "alignment/boundary.html", _boundary_choices(request, pair))


def _boundary_choices(request: MemberRequest, pair: SentencePair) -> dict[str, object]:
    with_next = "with-next" in request.GET
    following = SentencePair.objects.after(pair) if with_next else None
    if following and following.state == State.UNTRANSLATED:
        following = None
    sides = [
        {
            "name": name,
            "language": language,
            "phrases": [*getattr(pair, name), *getattr(following, name, [])],
            "cut": len(getattr(pair, name)),
        }
        for name, language in zip(("source", "target"), pair.corpus.languages, strict=True)
    ]
    return {
        "corpus": pair.corpus,
        "pair": pair,
        "with_next": with_next,
        "following": following,
        "sides": sides,
    }
