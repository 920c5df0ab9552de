"""Giving memory back between the stages of training, whose leftovers would otherwise add up."""

import contextlib
from importlib import import_module

from corpus_app.learning.alignment.batches import phrase_units
from corpus_app.text.languages import plain_key, taiwanese_key
from translate_app.engine.text.tokens import phrase_key, tokenize_phrase


def empty_caches() -> None:
    """Cached strings lie scattered over Python's memory arenas, and stop those being freed."""
    for cached in phrase_units, phrase_key, tokenize_phrase, taiwanese_key, plain_key:
        cached.cache_clear()


def trim_heap() -> None:
    """The C library keeps freed arrays for reuse, but the next stage's seldom fit their holes."""
    # Not every system has it. The import waits until now to keep it off start-up.
    if trim := getattr(import_module("psutil"), "heap_trim", None):
        # On Windows it can fail, as it does under Wine. That is no reason to lose a training.
        with contextlib.suppress(OSError):
            trim()
