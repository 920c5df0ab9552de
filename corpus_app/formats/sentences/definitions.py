"""Telling a dictionary's definition from a translation, by its length."""

from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation, units

_TIMES_LONGER = 3
_UNITS_LONGER = 6


def looks_like_definition(source: Phrases, target: Phrases) -> bool:
    texts = " ".join(source), " ".join(target)
    # A character and a syllable take about as many bytes, so most pairs need no tokenizing.
    fewer, more = sorted(len(text.encode()) for text in texts)
    if 2 * more < _TIMES_LONGER * fewer:
        return False
    shorter, longer = sorted(sum(not is_punctuation(u) for u in units(text)) for text in texts)
    return shorter > 0 and longer >= max(_TIMES_LONGER * shorter, shorter + _UNITS_LONGER)
