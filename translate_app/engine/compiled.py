"""Compiling a loop with numba when it is first called, so that start-up never loads numba."""

from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def compiled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Each new combination of array types compiles again, so callers keep to one.

    The loop may use numbers and the arrays that it is given, but must make no array itself.
    """

    @cache
    def load() -> Callable[Arguments, Result]:
        loop = import_module("numba").njit(cache=True, nogil=True, error_model="numpy")(function)
        _load_without_compiler(getattr(loop, "_cache", None))
        return loop  # type: ignore[no-any-return]

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return load()(*args, **kwargs)

    return call


def _load_without_compiler(stored: Any) -> None:
    """Before it reads its cache numba imports its whole compiler, which doubles its start-up.

    Loops as plain as ours need only its runtime, and compiling imports the rest by itself. Numba
    has no setting for this, so a version that is built otherwise is left as it is.
    """
    if not all(hasattr(stored, n) for n in ("_load_overload", "_guard_against_spurious_io_errors")):
        return

    def load_overload(signature: Any, context: Any) -> Any:
        import_module("numba.core.runtime").rtsys.initialize(context)
        with stored._guard_against_spurious_io_errors():
            return stored._load_overload(signature, context)

    stored.load_overload = load_overload
