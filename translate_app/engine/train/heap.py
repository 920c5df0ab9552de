"""Giving memory back between the stages of training, whose leftovers would otherwise add up."""

from corpus_app.learning.alignment.batches import phrase_units
from corpus_app.text.languages import plain_key, taiwanese_key
from corpus_app.text.units import unit_count
from translate_app.engine.text.tokens import phrase_key, tokenize_phrase


def empty_caches() -> None:
    """Cached strings lie scattered over Python's memory arenas, and stop those being freed."""
    for cached in phrase_units, unit_count, phrase_key, tokenize_phrase, taiwanese_key, plain_key:
        cached.cache_clear()
