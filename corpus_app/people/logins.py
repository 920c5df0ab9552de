from typing import Any

from axes.backends import AxesBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest


class ThrottledBackend(AxesBackend):
    """Asks django-axes, then checks the password.

    One backend for both, so that `login()` never has to be told which of two to remember.
    """

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        # Without a request there is no address to lock out: the caller is code on this computer.
        if request is not None:
            super().authenticate(request, *args, **credentials)
        return ModelBackend.authenticate(self, request, *args, **credentials)
