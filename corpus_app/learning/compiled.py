"""Compiling a loop with numba when it is first called, so that start-up never loads numba."""

from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Each new combination of array types compiles again, so callers keep to one."""

    @cache
    def load() -> Any:
        return import_module("numba").njit(function, cache=True, nogil=True, error_model="numpy")

    return cast(Function, wraps(function)(lambda *arguments: load()(*arguments)))
