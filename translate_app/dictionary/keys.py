"""What can be told from dictionary keys alone."""

from collections.abc import Sequence

from corpus_app.text.pairs import GAP
from corpus_app.text.romanization import unit_key
from corpus_app.text.units import is_syllable, units
from translate_app.models import EntryClass

# The columns of a phrase link, by side.
KEY_COLUMNS = "source_key", "target_key"
# Longer than any search, and short enough for an index row.
MAX_SEARCH_LENGTH = 100

_SHAPES = {
    (False, False): EntryClass.ONE_TO_ONE,
    (False, True): EntryClass.ONE_TO_MANY,
    (True, False): EntryClass.MANY_TO_ONE,
    (True, True): EntryClass.MANY_TO_MANY,
}


def classify(key: str, translations: Sequence[str]) -> EntryClass:
    """A gap comes before several translations, and several translations before the shape."""
    if any(GAP in text for text in (key, *translations)):
        return EntryClass.DISCONTINUOUS
    if len(translations) > 1:
        return EntryClass.MULTIPLE
    return _SHAPES[" " in key, " " in translations[0]]


def toneless_units(text: str) -> list[str]:
    """Units without their case, width or tone, so that `guá`, `goa2` and `gua` meet."""
    return [
        unit_key(unit).rstrip("0123456789") if is_syllable(unit) else unit_key(unit)
        for unit in units(text.replace("臺", "台"))
    ]


def toneless_key(text: str) -> str:
    return "".join(toneless_units(text))[:MAX_SEARCH_LENGTH]
