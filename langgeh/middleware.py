import logging
import time
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import BadRequest
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

Handler = Callable[[HttpRequest], HttpResponse]

# No inline script or style runs, so text that slipped into a page unescaped could do nothing.
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_SLOW_SECONDS = 1

logger = logging.getLogger(__name__)


def log_trouble(get_response: Handler) -> Handler:
    """One line for each failed or slow request. Never its query, which may be corpus text."""

    def timed(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - start
        if response.status_code >= 400 or seconds >= _SLOW_SECONDS:
            logger.log(
                logging.ERROR if response.status_code >= 500 else logging.WARNING,
                "%s %s gave %d in %.2f s to %s",
                request.method,
                escape_uri_path(request.path),
                response.status_code,
                seconds,
                request.META.get("REMOTE_ADDR"),
            )
        return response

    return timed


def site_headers(get_response: Handler) -> Handler:
    def add_headers(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        # Lets scripts tell this server's reply from a page that a hotel's Wi-Fi puts in its place.
        response["X-LangGeh"] = "1"
        return response

    return add_headers


def back_to_a_page(get_response: Handler) -> Handler:
    """Takes a browser from an address that only answers forms to the nearest page above it.

    It comes there by switching the language on a form's answer, or by logging in again.
    """

    def redirect_upwards(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        wants_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code != 405 or not wants_a_page or request.path.startswith("/api/"):
            return response
        above = (f"{path}/" for path in PurePosixPath(request.path).parents[:-1])
        return HttpResponseRedirect(escape_uri_path(next(filter(is_valid_path, above), "/")))

    return redirect_upwards


class LoginRequired(LoginRequiredMiddleware):
    """Answers htmx with 401. It would follow a redirect and take the login page for success."""

    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if request.htmx:
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)


class RefuseOutOfRange(MiddlewareMixin):
    """Answers 400 where a value that passed a form or a route is one that the database refuses.

    PostgreSQL cannot so much as look for a NUL, nor SQLite for a number beyond 64 bits.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        is_too_large = isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)
        if is_too_large or isinstance(error, DataError):
            raise BadRequest from error
