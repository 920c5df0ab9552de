"""The paper's six classes of entries."""

from collections.abc import Sequence

from corpus_app.text.pairs import GAP
from translate_app.models import EntryClass

_SHAPES = {
    (False, False): EntryClass.ONE_TO_ONE,
    (False, True): EntryClass.ONE_TO_MANY,
    (True, False): EntryClass.MANY_TO_ONE,
    (True, True): EntryClass.MANY_TO_MANY,
}


def classify(key: str, translations: Sequence[str]) -> EntryClass:
    """The first class that fits: discontinuous, multiple, or one by the number of phrases."""
    if any(GAP in text for text in (key, *translations)):
        return EntryClass.DISCONTINUOUS
    if len(translations) > 1:
        return EntryClass.MULTIPLE
    return _SHAPES[" " in key, " " in translations[0]]
