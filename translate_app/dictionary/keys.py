"""An entry's spelling and search key, worked out from its phrase links."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from corpus_app.text.languages import Profile
from corpus_app.text.search import fold

# The columns of a phrase link, by side.
KEY_COLUMNS = "source_key", "target_key"
SPELLING_COLUMNS = "source_spelling", "target_spelling"
# Longer than any search, and short enough for an index row.
_MAX_SEARCH_LENGTH = 100


def usual_spellings(uses: Iterable[tuple[str, str, bool, int]]) -> dict[str, str]:
    """Each key's commonest spelling, from rows of (key, spelling, opens_with_capital, count).

    Uses that open a sentence with a capital only break ties. So `guá` wins over any number of
    opening `Guá`, and `Tâi-pak`, which has its capital everywhere, keeps it.
    """
    elsewhere: Counter[tuple[str, str]] = Counter()
    anywhere: dict[str, Counter[str]] = defaultdict(Counter)
    for key, spelling, opens_with_capital, count in uses:
        anywhere[key][spelling or key] += count
        if not opens_with_capital:
            elsewhere[key, spelling or key] += count
    return {
        key: max((elsewhere[key, text], count, text) for text, count in counts.items())[-1]
        for key, counts in anywhere.items()
    }


def entry_search_key(text: str, profile: Profile) -> str:
    return fold(text, profile)[:_MAX_SEARCH_LENGTH]
