import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.documents import definitions, deletion
from corpus_app.documents.forms import DocumentForm
from corpus_app.models import Document, Role
from corpus_app.releases.publishing import releases_with
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from corpus_app.training.schedule import retrain_soon

# Each is excluded in a transaction of its own, so this many take about a second.
_DEFINITIONS_A_PAGE = 100
_ID_AND_VERSION = re.compile(r"([0-9]{1,18}):([0-9]{1,9})")


def edit_document(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    form = DocumentForm(request.POST or None, instance=document)
    if form.is_valid():
        # Only these, so that a save never brings back a document that was deleted meanwhile.
        document.save(update_fields=form.changed_data)
        retrain_soon(document.corpus_id)
        messages.success(request, gettext("Saved."))
        return redirect(document.corpus)
    context = {"corpus": document.corpus, "form": form, "releases": releases_with(document)}
    context["work"] = list(deletion.work_on(document).items())
    return render(request, "corpus/document.html", context)


@require_POST
def withdraw_document(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    try:
        deletion.withdraw(document)
        messages.success(request, gettext("“%(title)s” was withdrawn.") % {"title": document})
    except InputError as error:
        messages.error(request, error.worded(gettext))
    return redirect(document.corpus)


@require_POST
def delete_document(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    if tidy(request.POST.get("title", "")) != tidy(document.title):
        messages.error(request, gettext("Nothing was deleted: that is not the document's title."))
        return redirect("document", slug, document_id)
    deletion.delete_for_good(document)
    messages.success(request, gettext("“%(title)s” was deleted.") % {"title": document})
    return redirect(document.corpus)


def document_definitions(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    if request.method == "POST":
        ticked = filter(None, map(_ID_AND_VERSION.fullmatch, request.POST.getlist("pair")))
        versions = {int(match[1]): int(match[2]) for match in ticked}
        count = definitions.exclude_definitions(document, request.user, versions)
        messages.success(request, gettext("Excluded as definitions: %(count)s.") % {"count": count})
        return redirect(request.path)
    pairs, count = definitions.likely_definitions(document, _DEFINITIONS_A_PAGE)
    context = {"corpus": document.corpus, "document": document, "pairs": pairs, "count": count}
    return render(request, "corpus/definitions.html", context)


def _document_for(request: MemberRequest, slug: str, document_id: int) -> Document:
    corpus = corpus_for(request, slug, Role.ADMIN)
    return get_object_or_404(corpus.documents.with_reference(), pk=document_id)
