"""From the probability of a cut at each gap to phrases."""

from collections.abc import Iterator

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, ahead
from corpus_app.text.spacing.gaps import Gaps
from corpus_app.text.spacing.symbols import Parts

# A cut that is likelier than not saves a correction more often than it causes one.
_THRESHOLD = 0.5
_MOST_EXPECTED_CUTS = 1.2


def phrases_of(gaps: Gaps, is_cut: Flags) -> list[list[str]]:
    """The phrases of each text, given the flags (rows,) of `choose_cuts`."""
    # With the edge rows gone, the distance from one cut to the next is a phrase's length.
    cuts = np.flatnonzero(is_cut[~gaps.rows.is_edge])
    lengths = iter(np.diff(cuts, prepend=-1).tolist())
    return [_phrases(text, lengths) for text in gaps.texts]


def _phrases(text: Parts, lengths: Iterator[int]) -> list[str]:
    phrases = []
    for part in text:
        if isinstance(part, str):
            phrases.append(part)
            continue
        end = 0
        while end < len(part.pieces):
            start, end = end, end + next(lengths)
            pieces = part.pieces[start:end]
            phrases.append(pieces if isinstance(pieces, str) else "".join(pieces).strip())
    return phrases


def choose_cuts(probabilities: Floats) -> Flags:
    """Flags (rows,): each likely gap, then the best in any phrase still expected to hold a cut.

    Without the second rule, unfamiliar text, where no one gap is likely, would stay uncut.
    """
    is_cut: Flags = probabilities > _THRESHOLD
    while True:
        inner = probabilities * ~is_cut
        cuts = np.flatnonzero(is_cut)
        phrase = np.cumsum(is_cut) - 1
        is_too_long = np.add.reduceat(inner, cuts) > _MOST_EXPECTED_CUTS
        if not is_too_long.any():
            return is_cut
        # Leaning to the middle stops equally likely gaps being cut off one unit at a time.
        row = np.arange(len(is_cut))
        merit = inner * np.sqrt((row - cuts[phrase]) * np.abs(ahead(cuts, 1)[phrase] - row))
        is_best = merit == np.maximum.reduceat(merit, cuts)[phrase]
        best = np.flatnonzero(is_too_long[phrase] & is_best)
        is_cut[best[np.unique(phrase[best], return_index=True)[1]]] = True
