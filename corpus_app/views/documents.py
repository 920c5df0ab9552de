from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app import removing
from corpus_app.access import MemberRequest, corpus_for
from corpus_app.file_forms import DocumentForm
from corpus_app.models import Document, Role
from corpus_app.retraining import retrain_soon
from corpus_app.text.errors import InputError


def edit_document(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    form = DocumentForm(request.POST or None, instance=document)
    if form.is_valid():
        form.save()
        retrain_soon(document.corpus_id)
        messages.success(request, gettext("Saved."))
        return redirect(document.corpus)
    return render(request, "corpus/document.html", {"corpus": document.corpus, "form": form})


@require_POST
def withdraw_document(request: MemberRequest, slug: str, document_id: int) -> HttpResponse:
    document = _document_for(request, slug, document_id)
    try:
        removing.withdraw(document)
        messages.success(request, gettext("“%(title)s” was withdrawn.") % {"title": document})
    except InputError as error:
        messages.error(request, error.worded(gettext))
    return redirect(document.corpus)


def _document_for(request: MemberRequest, slug: str, document_id: int) -> Document:
    corpus = corpus_for(request, slug, Role.ADMIN)
    return get_object_or_404(corpus.documents, pk=document_id, is_hidden=False)
