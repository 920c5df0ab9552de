"""The listed words in Taiwanese or Mandarin input, from the lists that the spacer starts with.

They tell what a small corpus cannot: that 萬無一失 is one word and good Mandarin as it stands,
although 無 alone is usually 沒有.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats
from corpus_app.text.languages import MANDARIN, TAIWANESE, Profiles
from corpus_app.text.spacing.rows import Rows
from corpus_app.text.spacing.starter import load_starter
from corpus_app.text.units import is_han

# The log frequency of a Mandarin word that is about as common as a word of taibun's list.
_COMMON = 5


class Words(NamedTuple):
    """Each array is (positions,), and tells of the word that the unit is in."""

    goes_on: Flags  # the unit is in the same word as the one before
    is_shared: Floats  # about 1 if the target language has the word too. 0 for a unit alone
    is_unshared: Flags  # a word of several units that the target language lacks
    is_idiom: Flags  # a shared word of four units


def find_words(units: Sequence[str], profiles: Profiles) -> Words:
    """`units` has an empty one for each EOS. Other pairs of languages have no listed words."""
    if {*profiles} != {TAIWANESE, MANDARIN}:
        none = np.zeros(len(units), bool)
        return Words(none, np.zeros(len(units)), none, none)
    # Whatever is not Han is in no word, so the text is cut there.
    text = "".join(unit[0] if unit and is_han(unit) else " " for unit in units)
    rows, language = Rows(text.split() or ["_"]), int(profiles[0] is MANDARIN)
    in_han = np.array([*text]) != " "
    columns = np.zeros((4, len(units)), np.float32)
    if in_han.any():
        columns[:, in_han] = np.array(load_starter()[1].words_in(rows, language))[:, ~rows.is_edge]
    offset, size, in_mandarin, in_taiwanese = columns
    shared = (in_taiwanese if language else in_mandarin / _COMMON) * (size > 1)
    return Words(offset > 0, shared, (size > 1) & (shared == 0), (size == 4) & (shared > 0))
