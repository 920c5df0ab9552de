"""What every spacer starts from. `python -m scripts.starter_spacer` builds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from corpus_app.learning.lookup import SparseMatrix
from corpus_app.learning.storage import Storable
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.word_list import ListedWords, WordList

STARTER_FILE = Path(__file__).with_name("starter.npz")


@dataclass(frozen=True)
class Starter(Storable):
    network: Network
    listed: ListedWords
    likeness: SparseMatrix  # of Taiwanese units to Mandarin ones
    stretches: list[str]  # of the starter pairs, as `Rows` takes them


@cache
def load_starter() -> tuple[Starter, WordList]:
    with np.load(STARTER_FILE, allow_pickle=False) as arrays:
        starter = Starter.from_arrays(dict(arrays))
    return starter, WordList.of(starter.listed)
