"""What this app's views share."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


def page_or_fragment(
    request: HttpRequest,
    template: str,
    partial: str,
    context: Mapping[str, object],
    status: int = 200,
) -> HttpResponse:
    name = f"{template}#{partial}" if "HX-Request" in request.headers else template
    return render(request, name, context, status=status)


def text_from(data: QueryDict, name: str) -> str:
    """A parameter as it was sent, less the one character that PostgreSQL refuses."""
    return data.get(name, "").replace("\0", "")
