"""The health check, and the error pages that must work without the database."""

import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from corpus_app.access import PageRequest
from corpus_app.db.outages import free_megabytes, outage
from corpus_app.models import Corpus
from corpus_app.worker.runner import a_worker_is_alive

_LOW_DISK_MEGABYTES = 100


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _database_answers(),
        "disk": free_megabytes() >= _LOW_DISK_MEGABYTES,
        "worker": a_worker_is_alive(),
    }
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    if message := outage(sys.exception()):
        response = _explain(request, gettext("Please try again later"), gettext(message), 503)
        response["Retry-After"] = "10"
        return response
    message = gettext(
        "The server could not finish that. Work that was shown as saved is safe."
        " Try again, and tell your admin if it goes on."
    )
    return _explain(request, gettext("Something went wrong"), message, 500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        too_long = gettext(
            "The form holds over %(limit)s MB of text, which is the limit."
            " Save a long text as a file, and import that."
        )
        limit = f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20:g}"
        return _explain(request, gettext("Not understood"), too_long % {"limit": limit}, 400)
    message = gettext(
        "The request was too large, or used an address that this server does not go by."
        " Check the address with your admin."
    )
    return _explain(request, gettext("Not understood"), message, 400)


def stale_form(request: PageRequest, reason: str = "") -> HttpResponse:
    message = gettext(
        "Your login has changed since this page was opened, or cookies are blocked."
        " Reload the page and try again."
    )
    if request.htmx:
        # The page's script has its own words for this, with a link to log in again.
        return HttpResponse(status=403)
    return _explain(request, gettext("This page has expired"), message, 403)


def _explain(request: HttpRequest, title: str, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    # Not `request.htmx`: the error may have come before that middleware.
    if HtmxDetails(request):
        return JsonResponse({"error": message}, status=status)
    # Without the request, so that nothing asks the database who is logged in.
    page = render_to_string("error.html", {"title": title, "message": message})
    return HttpResponse(page, status=status)


def _database_answers() -> bool:
    try:
        Corpus.objects.exists()
    except Error:
        return False
    return True
