"""Compiling a loop with numba when it is first called, so that start-up never loads numba."""

from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def compiled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Each new combination of array types compiles again, so callers keep to one."""

    @cache
    def load() -> Callable[Arguments, Result]:
        compile_loop = import_module("numba").njit(cache=True, nogil=True, error_model="numpy")
        return compile_loop(function)  # type: ignore[no-any-return]

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return load()(*args, **kwargs)

    return call
