"""The folded form in which text is stored for search, and in which a query looks for it."""

from corpus_app.text.phrases import Phrases
from corpus_app.text.romanization import unit_key
from corpus_app.text.units import units


def search_key(phrases: Phrases, reading: str = "") -> str:
    """The same however the side is spaced, so that automatic respacing leaves it true."""
    return "".join(map(unit_key, units(" ".join([*phrases, reading]))))
