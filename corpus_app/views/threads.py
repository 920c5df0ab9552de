"""Marking the views that write out a whole corpus, document or dictionary, which takes seconds.

The web server gives their requests threads of their own.
"""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import parse_qsl

View = TypeVar("View", bound=Callable[..., Any])

# By view function or class: the parameter that asks it for a file, or "" if it always gives one.
_exports: dict[object, str] = {}


def writes_export(if_given: str = "") -> Callable[[View], View]:
    """Put it above any decorator that wraps the view."""

    def mark(view: View) -> View:
        _exports[view] = if_given
        return view

    return mark


def is_export(view: Callable[..., Any], query: str) -> bool:
    parameter = _exports.get(getattr(view, "view_class", view))
    return parameter is not None and (not parameter or parameter in dict(parse_qsl(query)))
