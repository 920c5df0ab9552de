"""Giving freed memory back to the system."""

import contextlib
from importlib import import_module


def trim_heap() -> None:
    """The C library keeps freed arrays for reuse, but later ones seldom fit their holes."""
    # Not every system has it. The import waits until now to keep it off start-up.
    if trim := getattr(import_module("psutil"), "heap_trim", None):
        # On Windows it can fail, as it does under Wine. That is no reason to lose a training.
        with contextlib.suppress(OSError):
            trim()
