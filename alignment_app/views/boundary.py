"""The dialog that splits a pair, joins the next one, or moves the boundary between them."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from alignment_app.editor.boundaries import recut_as_seen
from alignment_app.forms import BoundaryForm, WorkOnScreenForm, WriteForm
from alignment_app.views.replies import explains_refusals, valid
from corpus_app.access import MemberRequest, pair_for
from corpus_app.models import Role, SentencePair, State
from corpus_app.pairs.actions import Write
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.undo import undo_recut
from corpus_app.text.languages import Profile, common_profile
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.sentences import cut_sentences


@explains_refusals
def boundary(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    """Gives the dialog, for the stored work or for one that is posted. Its answer makes the cut."""
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    if request.method != "POST":
        return _dialog(request, pair, SeenPair(pair, request.user).work)
    if "work" in request.POST:
        return _dialog(request, pair, valid(WorkOnScreenForm(request.POST)).cleaned_data["work"])
    form = valid(BoundaryForm(request.POST))
    chosen = form.cleaned_data
    pairs, writes = [pair], [form.write(request.user, pair.pk)]
    if chosen["next_id"]:
        pairs.append(pair_for(request, slug, chosen["next_id"], Role.ANNOTATOR))
        writes.append(Write(request.user, pairs[1].pk, chosen["next_version"] or 0))
    recut_as_seen(pairs, writes, (chosen["source_cut"], chosen["target_cut"]))
    return JsonResponse({})


@require_POST
@explains_refusals
def undo_boundary(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    undo_recut(valid(WriteForm(request.POST)).write(request.user, pair.pk))
    return JsonResponse({})


def _dialog(request: MemberRequest, pair: SentencePair, seen: Pair) -> HttpResponse:
    with_next = "with-next" in request.GET
    following = SentencePair.objects.after(pair) if with_next else None
    if following and following.state != State.UNTRANSLATED:
        # So that it is not respaced between now and the cut.
        SentencePair.objects.filter(pk=following.pk).update(was_opened=True)
        following.refresh_from_db()
    else:
        following = None
    corpus = pair.corpus
    rest = SeenPair(following, request.user).work if following else None
    both = common_profile(corpus.profiles)
    sides = [
        {
            "name": name,
            "language": language,
            "label": getattr(corpus, f"{name}_name"),
            "phrases": [*getattr(seen, name), *getattr(rest, name, [])],
            "cut": len(getattr(seen, name))
            if with_next
            else _likely_cut(getattr(seen, name), both),
        }
        for name, language in zip(("source", "target"), corpus.languages, strict=True)
    ]
    context = {"corpus": corpus, "with_next": with_next, "following": following, "sides": sides}
    return render(request, "alignment/boundary.html", context)


def _likely_cut(phrases: Phrases, profile: Profile) -> int:
    sentences = cut_sentences(phrases, profile)
    return len(sentences[0]) if len(sentences) > 1 else len(phrases) // 2
