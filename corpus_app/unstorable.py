from django.core.exceptions import BadRequest
from django.db import DataError
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class RefuseUnstorable(MiddlewareMixin):
    """Answers 400 where a value that passed a form or a route is one that the database refuses.

    PostgreSQL cannot so much as look for a NUL, nor SQLite for a number beyond 64 bits.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        is_too_large = isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)
        if is_too_large or isinstance(error, DataError):
            raise BadRequest from error
