"""What this app's views share."""

from collections.abc import Mapping

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from corpus_app.access import PageRequest


def page_or_fragment(
    request: PageRequest,
    template: str,
    partial: str,
    context: Mapping[str, object],
    status: int = 200,
) -> HttpResponse:
    name = f"{template}#{partial}" if request.htmx else template
    return render(request, name, context, status=status)


def text_from(data: QueryDict, name: str) -> str:
    """A parameter as it was sent, less the one character that PostgreSQL refuses."""
    return data.get(name, "").replace("\0", "")
