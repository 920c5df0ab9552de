"""Every refusal has one shape: a sentence in `detail`, and for bad input `errors` by field."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import exceptions as django_exceptions
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from corpus_app.text.errors import InputError


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.CharField(), required=False, help_text="By field, such as `links.0`."
    )


class NotYet(exceptions.APIException):
    """A background job must end first."""

    status_code = 409
    # REST framework sends this as Retry-After.
    wait = 10


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case exceptions.ValidationError():
            by_field = dict(_flattened(error.detail))
            detail = " ".join(f"{name}: {message}" for name, message in by_field.items())
            return Response({"detail": detail, "errors": by_field}, status=400)
        case InputError():
            error = exceptions.ParseError(error.worded(gettext))
        case django_exceptions.ValidationError():
            error = exceptions.ParseError(" ".join(error.messages))
        case django_exceptions.SuspiciousOperation() | MultiPartParserError():
            error = exceptions.ParseError()
        case Http404():
            # Its own wording would tell a private corpus from a missing pair.
            error = exceptions.NotFound()
    return views.exception_handler(error, context)


@login_not_required
@csrf_exempt
def not_found(request: HttpRequest, **_: str) -> JsonResponse:
    return JsonResponse({"detail": str(exceptions.NotFound.default_detail)}, status=404)


def _flattened(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        yield ".".join(path), str(detail)
    elif isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flattened(inner, (*path, str(name)))
    else:
        for index, inner in enumerate(detail):
            yield from _flattened(inner, path if isinstance(inner, str) else (*path, str(index)))
