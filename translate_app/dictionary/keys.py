"""What can be told from dictionary keys alone."""

from collections.abc import Sequence

from corpus_app.text.languages import Profile
from corpus_app.text.pairs import GAP
from corpus_app.text.search import fold
from translate_app.models import EntryClass

# The columns of a phrase link, by side.
KEY_COLUMNS = "source_key", "target_key"
# Longer than any search, and short enough for an index row.
_MAX_SEARCH_LENGTH = 100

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


def entry_search_key(text: str, profile: Profile) -> str:
    return fold(text, profile)[:_MAX_SEARCH_LENGTH]
