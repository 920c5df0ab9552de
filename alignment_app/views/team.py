"""Following the work: the inbox, the dashboard and progress."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from alignment_app.queue import inbox_of
from alignment_app.queue.shared_progress import shared_progress
from alignment_app.team import activity
from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.pairs import comparisons, progress

# Few, so that one long list does not push the other tasks off the screen.
_SHOWN_A_TASK = 4


def inbox(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ANNOTATOR)
    tasks = [
        (task, count, pairs.with_comment().select_related("annotator")[:_SHOWN_A_TASK])
        for task, pairs in inbox_of(corpus, request.user).items()
        if (count := pairs.count())
    ]
    return render(request, "alignment/inbox.html", {"corpus": corpus, "tasks": tasks})


def dashboard(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    people, days = activity.by_person(corpus), activity.by_day(corpus)
    page, documents = progress.page_of(corpus.documents.shown(), request.GET.get("page"))
    context = {
        "corpus": corpus,
        "page": page,
        "documents": documents,
        "people": people,
        "most_by_a_person": max((person.confirmed for person in people), default=0),
        "days": days,
        "most_in_a_day": max(day.confirmed for day in days),
        "twosomes": comparisons.by_twosome(corpus),
    }
    return render(request, "alignment/dashboard.html", context)


@never_cache
def progress_figures(request: MemberRequest, slug: str) -> HttpResponse:
    """The editor asks once the next pair is on screen, so nobody waits for it."""
    corpus = corpus_for(request, slug)
    context = {
        "corpus": corpus,
        "progress": shared_progress(corpus),
        "counts_inbox": "inbox" in request.GET,
    }
    return render(request, "alignment/progress.html", context)
