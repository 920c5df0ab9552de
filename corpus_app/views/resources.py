from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.formats.raw import read_file
from corpus_app.models import Role
from corpus_app.resources.catalogue import resources_for
from corpus_app.resources.tasks import start_load, statuses
from corpus_app.text.errors import InputError


def resources(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    context: dict[str, object] = {"corpus": corpus}
    # One button downloads, and the other sends files, so that a forgotten file starts no download.
    if key := request.POST.get("download") or request.POST.get("upload"):
        if not (resource := resources_for(corpus).get(key)):
            raise Http404
        try:
            files = [read_file(f) for f in request.FILES.getlist("file")]
            start_load(corpus, resource, None if "download" in request.POST else files)
            return redirect(f"{reverse('resources', args=[slug])}#{key}")
        except InputError as error:
            context |= {"refused": key, "refusal": error.worded(gettext)}
    context["statuses"] = statuses(corpus).values()
    return render(request, "corpus/resources.html", context)
