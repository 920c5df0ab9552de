from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.corpora import deletion
from corpus_app.corpora.forms import CorpusSettingsForm, NewCorpusForm
from corpus_app.models import Corpus, Role
from corpus_app.pairs import progress
from corpus_app.people.first_admin import needs_admin
from corpus_app.people.members import found, may_create_corpora
from corpus_app.releases.publishing import releases_for
from corpus_app.text.phrases import tidy
from corpus_app.training.schedule import retrain_soon


@login_not_required
def corpus_list(request: HttpRequest) -> HttpResponse:
    corpora = [
        (corpus, progress.of_corpus(corpus) if corpus.role else None)
        for corpus in Corpus.objects.visible_for(request.user)
    ]
    return render(
        request,
        "corpus/list.html",
        {
            "corpora": corpora,
            "with_releases": [c.pk for c, _ in corpora if releases_for(request.user, c.slug)[1]],
            "needs_admin": needs_admin(),
            "may_create": may_create_corpora(request.user),
        },
    )


def new_corpus(request: MemberRequest) -> HttpResponse:
    if not may_create_corpora(request.user):
        raise PermissionDenied
    form = NewCorpusForm(request.POST or None)
    if form.is_valid():
        return redirect("import", found(form.instance, request.user).slug)
    return render(request, "corpus/new.html", {"form": form})


def corpus_home(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    page, documents = progress.page_of(corpus.documents.shown(), request.GET.get("page"))
    context = {"corpus": corpus, "page": page, "documents": documents}
    context |= {"progress": progress.of_corpus(corpus), "reference": corpus.documents.reference()}
    return render(request, "corpus/home.html", context)


def corpus_settings(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = CorpusSettingsForm(request.POST or None, instance=corpus)
    if form.is_valid():
        corpus.save(update_fields=form.changed_data)
        retrain_soon(corpus.pk)
        messages.success(request, gettext("Saved."))
        return redirect(corpus)
    context = {"corpus": corpus, "form": form, "releases": corpus.releases.exclude(sha256="")}
    return render(request, "corpus/settings.html", context)


@require_POST
def delete_corpus(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    if tidy(request.POST.get("name", "")) != tidy(corpus.name):
        messages.error(request, gettext("Nothing was deleted: that is not the corpus's name."))
        return redirect("corpus_settings", slug)
    deletion.delete_corpus(corpus)
    messages.success(request, gettext("“%(title)s” was deleted.") % {"title": corpus})
    return redirect("corpora")
