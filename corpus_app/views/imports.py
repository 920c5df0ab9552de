from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.formats.records import Remark
from corpus_app.imports import tasks
from corpus_app.imports.forms import OptionsForm, UploadForm
from corpus_app.imports.read import worded
from corpus_app.models import ImportJob, Role
from corpus_app.text.errors import InputError

_RECENT_IMPORTS = 10
_REASONS_SHOWN = 5


def import_file(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = UploadForm(corpus, *([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        try:
            files, options = form.chosen_files(), form.options()
            job = tasks.start_import(corpus, request.user, files, options, preview=True)
            return redirect(job)
        except InputError as error:
            form.add_error(None, error.worded(gettext))
    jobs = corpus.import_jobs.defer("outcome").order_by("-pk")[:_RECENT_IMPORTS]
    return render(request, "corpus/import.html", {"corpus": corpus, "form": form, "jobs": jobs})


def import_job(request: MemberRequest, slug: str, job_id: int) -> HttpResponse:
    job = _job_for(request, slug, job_id)
    form = OptionsForm(job, request.POST if request.method == "POST" else None)
    if form.is_valid():
        tasks.continue_import(job, form.options(), store="store" in request.POST)
        return redirect(job)
    context = {"corpus": job.corpus, "job": job, "form": form}
    context["documents"] = job.documents.with_reference()
    context["doubtful"] = job.corpus.pairs.filter(document__in=job.documents.shown()).doubtful()
    return render(request, "corpus/import_job.html", context)


@require_POST
def undo_import(request: MemberRequest, slug: str, job_id: int) -> HttpResponse:
    """Cancels a job. Only the Withdraw form, which says so, takes back what it has imported."""
    job = _job_for(request, slug, job_id)
    if "withdraw" in request.POST:
        return _withdraw(request, job)
    if not tasks.cancel_import(job):
        messages.warning(request, gettext("The import had finished, so nothing was cancelled."))
        return redirect(job)
    messages.success(request, gettext("“%(title)s” was withdrawn.") % {"title": job})
    return redirect("import", slug)


def _withdraw(request: MemberRequest, job: ImportJob) -> HttpResponse:
    count = job.documents.with_reference().count()
    if not (reasons := tasks.withdraw_untouched(job)):
        messages.success(request, gettext("“%(title)s” was withdrawn.") % {"title": job})
        return redirect("import", job.corpus.slug)
    if withdrawn := count - len(reasons):
        messages.success(request, gettext("Documents withdrawn: %(count)s.") % {"count": withdrawn})
    messages.error(request, " ".join(worded([Remark(0, r) for r in reasons], _REASONS_SHOWN)))
    return redirect(job)


def _job_for(request: MemberRequest, slug: str, job_id: int) -> ImportJob:
    return get_object_or_404(corpus_for(request, slug, Role.ADMIN).import_jobs, pk=job_id)
