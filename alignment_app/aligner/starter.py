"""What a Taiwanese–Mandarin lexicon starts from. `python -m scripts.starter_lexicon` builds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import MANDARIN, TAIWANESE, profile_of

STARTER_FILE = Path(__file__).with_name("starter.npz")
# With more text than this, a corpus aligns better from its own alone.
_ENOUGH_PAIRS = 2_500


@dataclass(frozen=True)
class StarterLexicon(Storable):
    lexicon: Lexicon


def starter_lexicon(languages: Sequence[str], pairs: int) -> Lexicon | None:
    """For a corpus with so many pairs."""
    is_taiwanese_mandarin = tuple(map(profile_of, languages)) == (TAIWANESE, MANDARIN)
    return _load() if is_taiwanese_mandarin and pairs < _ENOUGH_PAIRS else None


@cache
def _load() -> Lexicon:
    with np.load(STARTER_FILE, allow_pickle=False) as arrays:
        return StarterLexicon.from_arrays(dict(arrays)).lexicon
