"""What the editor asks for while a pair is on screen."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from alignment_app.editor.context import uses_elsewhere
from alignment_app.editor.history import history
from alignment_app.editor.payloads import version_payload, work_payload
from alignment_app.editor.readings import likely_readings, readings_payload
from alignment_app.editor.tags import tagged_payload
from alignment_app.forms import EditForm, PhraseForm, ReadingsForm, WorkOnScreenForm
from alignment_app.views.replies import explains_refusals, valid, with_layers
from corpus_app.access import MemberRequest, pair_for
from corpus_app.models import Role, SentencePair
from corpus_app.pairs.blindness import SeenPair
from corpus_app.text.syntax.given import with_tags
from corpus_app.words.layer import Sentence


@require_POST
@explains_refusals
def edit_text(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id, Role.ANNOTATOR)
    form = valid(EditForm(request.POST))
    work = form.edited_work()
    reading = form.edited_reading(_reading(request, pair, form), work, pair.corpus.profiles[0])
    tags = with_tags(_tags(request, pair, form), work, form.cleaned_data["spans"])
    return JsonResponse(with_layers(request, pair, work_payload(pair.corpus, work, reading, tags)))


@require_POST
@explains_refusals
def tags(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    """Those of the work on screen."""
    pair = pair_for(request, slug, pair_id)
    form = valid(WorkOnScreenForm(request.POST))
    layers = _reading(request, pair, form), _tags(request, pair, form)
    return JsonResponse({"tagged": tagged_payload(pair, form.cleaned_data["work"], *layers)})


@require_POST
@explains_refusals
def readings(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    """Those of the work on screen, or the likely ones of one of its phrases."""
    pair = pair_for(request, slug, pair_id)
    form = valid(ReadingsForm(request.POST))
    chosen = form.cleaned_data
    source, script = chosen["work"].source, chosen["script"]
    if chosen["position"] is not None:
        likely = likely_readings(pair.corpus, source, chosen["position"], script)
        return JsonResponse({"likely": likely})
    sentence = Sentence(source, _reading(request, pair, form), pair.source_spacing)
    return JsonResponse(readings_payload(pair.corpus, sentence, script))


@require_POST
@explains_refusals
def uses(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    chosen = valid(PhraseForm(request.POST)).cleaned_data
    found = uses_elsewhere(pair, chosen["work"], chosen["side"], chosen["position"])
    return render(request, "alignment/uses.html", {"corpus": pair.corpus, "uses": found})


def pair_history(request: MemberRequest, slug: str, pair_id: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    context = {"corpus": pair.corpus, "pair": pair, "changes": history(pair, request.user)}
    return render(request, "alignment/history.html", context)


def old_version(request: MemberRequest, slug: str, pair_id: int, version: int) -> HttpResponse:
    pair = pair_for(request, slug, pair_id)
    for revision in SeenPair(pair, request.user).revisions:
        if revision.version == version:
            return JsonResponse(version_payload(pair, revision))
    raise Http404


def _reading(request: MemberRequest, pair: SentencePair, form: WorkOnScreenForm) -> str:
    sent = form.cleaned_data
    return SeenPair(pair, request.user).reading_for(sent["work"].source, sent["reading"])


def _tags(request: MemberRequest, pair: SentencePair, form: WorkOnScreenForm) -> str:
    sent = form.cleaned_data
    return SeenPair(pair, request.user).tags_for(sent["work"], sent["tags"])
