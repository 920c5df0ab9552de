from typing import Any

from django import template
from django.http.request import split_domain_port

register = template.Library()

_THIS_COMPUTER = "localhost", "127.0.0.1", "[::1]"


@register.simple_tag(takes_context=True)
def full_address(context: Any, path: str) -> str:
    return str(context.request.build_absolute_uri(path))


@register.simple_tag(takes_context=True)
def is_local_address(context: Any) -> bool:
    """Whether a link made from this page's address would be of no use on another computer."""
    return split_domain_port(context.request.get_host())[0] in _THIS_COMPUTER
