"""What every endpoint shares: checking input, paging, and its entry in the schema."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus_app.access import corpus_for
from corpus_app.api.errors import ErrorSerializer
from corpus_app.models import Role
from corpus_app.people.members import corpora_of

Shape = type[serializers.Serializer[Any]]
Form = TypeVar("Form", bound=forms.BaseForm)
Handler = TypeVar("Handler", bound=Callable[..., Any])

_REFUSALS = {
    400: "The input is not valid. Nothing was changed.",
    401: "The token is missing, wrong or revoked.",
    403: "Your role does not allow this.",
    404: "It does not exist, or is in a private corpus that you are not in.",
    415: "The body is not of the media type that this operation takes.",
}


class Pages(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class Endpoint(APIView):
    pagination_class = Pages

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Each address gives one kind of reply, whatever the client says that it accepts."""
        return super().perform_content_negotiation(request, force=True)

    def body(self, shape: Shape, **context: Any) -> Any:
        return _valid(shape(data=self.request.data, context=context))

    def query(self, shape: Shape, **context: Any) -> Any:
        given = {name: value for name, value in self.request.query_params.items() if value}
        return _valid(shape(data=given, context=context))

    def paged(self, rows: Any, shape: Shape, prepare: Callable[[Any], Any] = list) -> Response:
        """One page of `rows`. `prepare` gets the whole page, so that it can work in one batch."""
        pages = self.pagination_class()
        page: Any = pages.paginate_queryset(rows, self.request, self)
        return pages.get_paginated_response(shape(prepare(page), many=True).data)


def operation(
    name: str,
    reply: Any = None,
    *,
    status: int = 200,
    body: Any = None,
    query: Shape | None = None,
    also: dict[int, OpenApiResponse] | None = None,
    types: Iterable[str] = ("application/json",),
) -> Callable[[Handler], Handler]:
    """Describes a method in the schema, with the refusals that any request may meet."""
    refusals = {code: OpenApiResponse(ErrorSerializer, why) for code, why in _REFUSALS.items()}
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        request=body,
        parameters=[query] if query else [],
        responses={(status, *types) if reply else 204: reply, **refusals, **(also or {})},
    )


def row_for(request: HttpRequest, rows: QuerySet[Any], pk: int, role: Role = Role.VIEWER) -> Any:
    """Fetch and authorize something that is addressed by its id alone, without its corpus."""
    row = get_object_or_404(
        rows.select_related("corpus"), pk=pk, corpus__in=corpora_of(request.user)
    )
    row.corpus = corpus_for(request, row.corpus.slug, role)
    return row


def changed(instance: Any, shape: Shape, data: Any) -> Iterable[str]:
    """Set the fields that a PATCH names, and give their names."""
    values = _valid(shape(instance, data=data, partial=True))
    for name, value in values.items():
        setattr(instance, name, value)
    return list(values)


def valid_form(form: Form) -> Form:
    """Checks input by the very form that its page uses."""
    if not form.is_valid():
        errors = {name: " ".join(map(str, found)) for name, found in form.errors.items()}
        if whole := errors.pop(NON_FIELD_ERRORS, ""):
            raise exceptions.ParseError(whole)
        raise serializers.ValidationError(errors)
    return form


def _valid(serializer: serializers.BaseSerializer[Any]) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
