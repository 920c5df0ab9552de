"""The OpenAPI schema and its viewer. They say nothing of any corpus, so anyone may see them."""

from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer


@login_not_required
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_json(), content_type="application/json")


@login_not_required
def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "people/api.html")


# Its own descriptions are English, and those that it takes from the models should match.
@cache
@translation.override("en")
def _schema_json() -> bytes:
    return bytes(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), "", {}))  # type: ignore[no-untyped-call]
