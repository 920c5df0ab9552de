"""An admin shares documents out, and changes who has one."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from alignment_app.forms import AssignmentForm, SharingForm
from alignment_app.queue import assignments
from alignment_app.queue.tasks import assignments_in
from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Role
from corpus_app.pairs import progress
from corpus_app.text.phrases import tidy


def overview(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = SharingForm(corpus, request.POST if request.method == "POST" else None)
    if form.is_valid():
        count = assignments.share_out(corpus, **form.cleaned_data)
        messages.success(request, gettext("Documents shared out: %(count)s.") % {"count": count})
        return redirect("assignments", slug)

    shares = assignments.shares(corpus)
    chosen = next((s.person for s in shares if str(s.person.pk) == request.GET.get("person")), None)
    documents = assignments.documents_of(corpus, chosen) if chosen else corpus.documents.shown()
    if title := tidy(request.GET.get("title", "")):
        documents = documents.filter(title__icontains=title)
    page, rows = progress.page_of(documents, request.GET.get("page"))
    names = defaultdict(list)
    on_page = assignments_in(corpus).filter(document__in=[document for document, _ in rows])
    for pk, name in on_page.order_by("user__username").values_list("document", "user__username"):
        names[pk].append(name)
    context = {
        "corpus": corpus,
        "form": form,
        "open_count": assignments.open_documents(corpus).count(),
        "shares": shares if any(share.documents for share in shares) else [],
        "chosen": chosen,
        "title": title,
        "page": page,
        "documents": [(document, done, names[document.pk]) for document, done in rows],
    }
    return render(request, "alignment/assignments.html", context)


def change(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    """Its address carries the list's filters and page, to go back to."""
    corpus = corpus_for(request, slug, Role.ADMIN)
    document = get_object_or_404(corpus.documents.shown(), pk=document_id)
    people = {"people": list(document.assignments.values_list("user", flat=True))}
    form = AssignmentForm(corpus, request.POST if request.method == "POST" else None, people)
    if form.is_valid():
        assignments.assign(corpus, {document.pk: form.cleaned_data["people"]})
        messages.success(request, gettext("Saved."))
        return redirect(reverse("assignments", args=[slug], query=request.GET))
    context = {"corpus": corpus, "document": document, "form": form}
    return render(request, "alignment/assignment.html", context)


@require_POST
def take_back(request: MemberRequest, slug: str) -> HttpResponse:
    assignments.take_all_back(corpus_for(request, slug, Role.ADMIN))
    messages.success(request, gettext("Every document is open to all again."))
    return redirect("assignments", slug)
