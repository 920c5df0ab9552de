"""Making API tokens, and finding whose a token is."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.utils import timezone

from corpus_app.models import ApiToken


def create_token(user: User, name: str) -> str:
    """Gives the token itself, which cannot be had again."""
    key = secrets.token_hex(20)
    ApiToken.objects.create(user=user, name=name, digest=_digest(key))
    return key


def use_token(key: str) -> ApiToken | None:
    tokens = ApiToken.objects.filter(digest=_digest(key), user__is_active=True)
    token = tokens.select_related("user").first()
    # By the day, so that reading through the API seldom waits for the write lock.
    if token and token.last_used_on != timezone.localdate():
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=timezone.localdate())
    return token


def _digest(key: str) -> str:
    # 160 random bits cannot be guessed, so they need no salt and no slow hash.
    return hashlib.sha256(key.encode()).hexdigest()
