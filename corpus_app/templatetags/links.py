from typing import Any

from django import template
from django.conf import settings
from django.http.request import split_domain_port

register = template.Library()

_THIS_COMPUTER = "localhost", "127.0.0.1", "[::1]"


@register.simple_tag(takes_context=True)
def full_address(context: Any, path: str) -> str:
    if settings.SHARED_URL and _is_opened_here(context):
        return f"{settings.SHARED_URL}{path}"
    return str(context.request.build_absolute_uri(path))


@register.simple_tag(takes_context=True)
def is_local_address(context: Any) -> bool:
    """Whether a link made from this page's address would be of no use on another computer."""
    return _is_opened_here(context) and not settings.SHARED_URL


def _is_opened_here(context: Any) -> bool:
    return split_domain_port(context.request.get_host())[0] in _THIS_COMPUTER
