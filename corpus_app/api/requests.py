"""Who sent a request, and reading its body."""

import json
import re
from collections.abc import Mapping
from typing import IO, Any

from django.contrib.auth.models import User
from django.utils.translation import gettext
from rest_framework import authentication, exceptions, parsers

from corpus_app.models import ApiToken
from corpus_app.people.tokens import use_token

_MAX_BYTES = 2**20
# PostgreSQL cannot store a NUL, and UTF-8 cannot hold half of a surrogate pair.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed(gettext("This token is wrong or was revoked."))
        return token.user, token


class JsonParser(parsers.BaseParser):
    """Refuses at the door what would otherwise fail in a database or in the reply."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(_MAX_BYTES + 1)
        if len(body) > _MAX_BYTES:
            raise exceptions.ParseError(gettext("The body is larger than 1 MB."))
        try:
            data = json.loads(body)
            is_storable = _is_storable(data)
        except (ValueError, RecursionError) as error:
            message = gettext("The body is not JSON in UTF-8: %(cause)s") % {"cause": error}
            raise exceptions.ParseError(message) from error
        if not isinstance(data, dict):
            raise exceptions.ParseError(gettext("The body must be a JSON object."))
        if not is_storable:
            raise exceptions.ParseError(gettext("The text holds a NUL or half a character."))
        return data


def _is_storable(value: object) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return all(map(_is_storable, value))
    return not (isinstance(value, str) and _UNSTORABLE.search(value))
