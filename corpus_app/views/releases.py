from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Release, ReleaseState, Role
from corpus_app.releases import publishing
from corpus_app.releases.build import make_release
from corpus_app.releases.citation import as_bibtex
from corpus_app.releases.forms import ReleaseForm
from corpus_app.releases.preview import plan_release
from corpus_app.text.errors import InputError
from corpus_app.views.downloads import release_reply


@login_not_required
def release_list(request: HttpRequest, slug: str) -> HttpResponse:
    corpus, releases = publishing.releases_for(request.user, slug)
    if corpus is None:
        return _not_found(request)
    return render(request, "corpus/releases.html", {"corpus": corpus, "releases": releases})


@login_not_required
def release_page(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    if (release := _visible_release(request, slug, name)) is None:
        return _not_found(request)
    return _page(request, release)


@login_not_required
def download_release(request: HttpRequest, slug: str, name: str) -> HttpResponseBase:
    if (release := _visible_release(request, slug, name)) is None:
        return _not_found(request)
    if release.state != ReleaseState.FROZEN or release.zip_is_lost():
        return _page(request, release, 410 if release.state == ReleaseState.WITHDRAWN else 404)
    return release_reply(release)


def new_release(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = ReleaseForm(corpus, request.POST if request.method == "POST" else None)
    if "freeze" in request.POST and form.is_valid():
        try:
            release = make_release(
                corpus,
                form.cleaned_data["name"],
                form.document_ids(),
                credits_people=form.cleaned_data["credits_people"],
                other_columns=form.cleaned_data["other_columns"],
                authors=form.cleaned_data["authors"].splitlines(),
            )
            return redirect(release)
        except InputError as error:
            form.add_error(None, error.worded(gettext))
    context: dict[str, object] = {"corpus": corpus, "form": form}
    # The plan may start a job, so the page asks for it once it is shown.
    if request.htmx:
        context["plan"] = plan_release(corpus, form.document_ids(), request.POST.get("job", ""))
    return render(request, "corpus/new_release.html", context)


@require_POST
def publish_release(request: MemberRequest, slug: str, name: str) -> HttpResponse:
    release = _own_release(request, slug, name)
    try:
        publishing.set_public(release, "public" in request.POST)
    except InputError as error:
        messages.error(request, error.worded(gettext))
    return redirect(release)


@require_POST
def withdraw_release(request: MemberRequest, slug: str, name: str) -> HttpResponse:
    release = _own_release(request, slug, name)
    publishing.withdraw_release(release)
    return redirect(release)


def _page(request: HttpRequest, release: Release, status: int = 200) -> HttpResponse:
    address = request.build_absolute_uri(release.get_absolute_url())
    citation = {"address": address, "bibtex": as_bibtex(release, address)}
    context = {"corpus": release.corpus, "release": release, **citation}
    if release.zip_is_lost():
        context["lost"] = publishing.LOST_ZIP
    return render(request, "corpus/release.html", context, status=status)


def _own_release(request: MemberRequest, slug: str, name: str) -> Release:
    return get_object_or_404(corpus_for(request, slug, Role.ADMIN).releases, name=name)


def _visible_release(request: HttpRequest, slug: str, name: str) -> Release | None:
    _, releases = publishing.releases_for(request.user, slug)
    return next((release for release in releases if release.name == name), None)


def _not_found(request: HttpRequest) -> HttpResponse:
    """A visitor may be a member who has not logged in yet."""
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.get_full_path())
