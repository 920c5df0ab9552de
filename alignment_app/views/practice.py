from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from alignment_app.editor.payloads import overlay_payload, plain_work_payload
from alignment_app.forms import EditForm, PracticeSetForm, WorkForm
from alignment_app.models import Attempt, Exercise, PracticeSet
from alignment_app.team import practice
from alignment_app.views.replies import explains_refusals, valid
from corpus_app.access import MemberRequest, corpus_for
from corpus_app.formats.spreadsheets import write_tsv
from corpus_app.models import Role, SentencePair
from corpus_app.pairs.revisions import same_work
from corpus_app.text.errors import InputError


def practice_sets(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN if request.method == "POST" else Role.VIEWER)
    form = PracticeSetForm(corpus, request.POST or None)
    if form.is_valid():
        try:
            practice.make_set(corpus, **form.cleaned_data)
        except InputError as error:
            messages.error(request, error.worded(gettext))
        return redirect("practice", slug)
    sets = [
        _listed(item, request)
        for item in corpus.practice_sets.annotate(size=Count("exercises")).order_by("pk")
    ]
    context = {
        "corpus": corpus,
        "sets": sets,
        "form": form,
        "has_reviewed": SentencePair.objects.of(corpus).reviewed().exists(),
    }
    return render(request, "alignment/practice_sets.html", context)


@require_POST
def delete_set(request: MemberRequest, slug: str, set_id: int) -> HttpResponse:
    practice_set = _set_for(request, slug, set_id, Role.ADMIN)
    practice_set.delete()
    messages.success(request, gettext("“%(title)s” was deleted.") % {"title": practice_set})
    return redirect("practice", slug)


@never_cache
def do_set(request: MemberRequest, slug: str, set_id: int) -> HttpResponse:
    practice_set = _set_for(request, slug, set_id)
    return _exercise_page(request, practice_set, practice.next_exercise(practice_set, request.user))


@require_POST
@explains_refusals
def answer(request: MemberRequest, slug: str, set_id: int, exercise_id: int) -> HttpResponse:
    practice_set = _set_for(request, slug, set_id)
    exercise = get_object_or_404(practice.exercises_of(practice_set), pk=exercise_id)
    work = valid(WorkForm(request.POST)).cleaned_data["work"]
    attempt = practice.attempt(exercise, request.user, work)
    is_earlier = not same_work(work, attempt.work)
    return _exercise_page(request, practice_set, exercise, attempt, is_earlier=is_earlier)


@require_POST
@explains_refusals
def edit_exercise(request: MemberRequest, slug: str, set_id: int, exercise_id: int) -> HttpResponse:
    get_object_or_404(practice.exercises_of(_set_for(request, slug, set_id)), pk=exercise_id)
    return JsonResponse(plain_work_payload(valid(EditForm(request.POST)).edited_work()))


def mistakes(request: MemberRequest, slug: str, set_id: int) -> HttpResponse:
    practice_set = _set_for(request, slug, set_id)
    context = {
        "corpus": practice_set.corpus,
        "practice_set": practice_set,
        "mistakes": practice.mistakes_for(practice_set, request.user),
    }
    return render(request, "alignment/practice_mistakes.html", context)


def download_scores(request: MemberRequest, slug: str, set_id: int) -> HttpResponse:
    practice_set = _set_for(request, slug, set_id, Role.REVIEWER)
    return HttpResponse(
        write_tsv(practice.score_table(practice_set), for_excel=True, separator=","),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="practice-{set_id}.csv"'},
    )


def _set_for(
    request: MemberRequest, slug: str, set_id: int, role: Role = Role.VIEWER
) -> PracticeSet:
    return get_object_or_404(corpus_for(request, slug, role).practice_sets, pk=set_id)


def _listed(
    item: PracticeSet, request: MemberRequest
) -> tuple[PracticeSet, list[practice.PracticeScore], int, list[str]]:
    """With the scores that the person may see, how many pairs they have done, and who has none."""
    scores = practice.scores_for(item, request.user)
    done = sum(score.done for score in scores if score.name == request.user.username)
    return item, scores, done, practice.not_begun(item) if item.corpus.can_review else []


def _exercise_page(
    request: MemberRequest,
    practice_set: PracticeSet,
    exercise: Exercise | None,
    attempt: Attempt | None = None,
    *,
    is_earlier: bool = False,
) -> HttpResponse:
    corpus, exercises = practice_set.corpus, practice.exercises_of(practice_set)
    context: dict[str, object] = {
        "corpus": corpus,
        "practice_set": practice_set,
        "attempt": attempt,
        "is_earlier": is_earlier,
        "size": exercises.count(),
        "done": exercises.filter(attempts__user=request.user).count(),
    }
    if exercise:
        work = attempt.work if attempt else practice.starting_point(corpus, exercise.work)
        context["exercise"] = exercise
        context["payload"] = {
            "id": exercise.pk,
            "url": f"{reverse('practice_set', args=[corpus.slug, practice_set.pk])}{exercise.pk}/",
            "version": 0,
            "state": "practice",
            "stateLabel": gettext("Practice"),
            "task": "answered" if attempt else "practice",
            "work": plain_work_payload(work),
            "overlay": overlay_payload(exercise.work, work)
            if attempt and not attempt.is_right
            else None,
        }
    fragment = "#exercise" if request.htmx else ""
    return render(request, f"alignment/practice.html{fragment}", context)
