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


@dataclass(frozen=True)
class StarterLexicon(Storable):
    lexicon: Lexicon


def starter_lexicon(languages: Sequence[str]) -> Lexicon | None:
    return _load() if tuple(map(profile_of, languages)) == (TAIWANESE, MANDARIN) else None


@cache
def _load() -> Lexicon:
    with np.load(STARTER_FILE, allow_pickle=False) as arrays:
        return StarterLexicon.from_arrays(dict(arrays)).lexicon
