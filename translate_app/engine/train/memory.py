"""Giving memory back between the stages of training, whose leftovers would otherwise add up."""

from importlib import import_module

from corpus_app.learning.alignment.batches import phrase_keys
from corpus_app.text.romanization import unit_key
from translate_app.engine.reading import phrase_key, read_phrase


def empty_caches() -> None:
    """What they hold lies scattered among a stage's dead objects, and keeps all that memory."""
    for cached in phrase_keys, phrase_key, read_phrase, unit_key:
        cached.cache_clear()


def trim_heap() -> None:
    """The C library keeps freed arrays for reuse, but the next stage's seldom fit their holes."""
    # Not every system has it. The import waits until now to keep it off start-up.
    if trim := getattr(import_module("psutil"), "heap_trim", None):
        trim()
