"""Putting the gaps between the units of a translation: phrase boundaries, spaces and hyphens."""

import numpy as np

from translate_app.engine.bitext import Bitext
from translate_app.engine.classifier import Classifier, Cues, fit
from translate_app.engine.codes import mix
from translate_app.engine.lattice import Input
from translate_app.engine.ragged import Flags, Ints, span_sums
from translate_app.engine.reading import Gap, Kind, Text
from translate_app.engine.trie import UNKNOWN, neighbours

# A gap is before the unit at distance 0.
_WINDOWS = [(), (-2,), (-1,), (0,), (1,), (-2, -1), (-1, 0), (0, 1), (-2, -1, 0), (-1, 0, 1)]
_WINDOWS += [(-3, -2, -1), (0, 1, 2)]
# Spacing is learned from the latest units only: more would add time and little else.
_MOST_UNITS = 200_000


def train_spacing(bitext: Bitext) -> Classifier:
    start = max(bitext.first, len(bitext.owners) - _MOST_UNITS)
    units, gaps = bitext.target.part(start, len(bitext.owners))
    # The first unit is only there to stand before the second.
    cues = _cues(units, bitext.owners[start:], bitext.source).of(np.arange(1, len(units)))
    return fit(cues, np.full(len(units) - 1, len(Gap)), gaps[1:])


def choose_gaps(
    spacing: Classifier, given: Input, units: Ints, kinds: Ints, owners: Ints, is_copy: Flags
) -> Ints:
    """The gap before each of `units`, which has an edge before each sentence."""
    cues = _cues(units, owners, given.text)
    chances = spacing.predict(cues, given.is_spaced, np.full(len(units), len(Gap)))
    chances = chances.reshape(-1, len(Gap))
    source_gaps, follows = given.text.gaps[owners], np.diff(owners, prepend=0) == 1
    is_copied = follows & is_copy & np.roll(is_copy, 1)
    if given.is_spaced:
        # With little training, the input's own boundaries decide.
        chances[follows, source_gaps[follows]] *= 2

    def both(flags: Flags) -> Flags:
        return flags & np.roll(flags, 1)

    def either(flags: Flags) -> Flags:
        return flags | np.roll(flags, 1)

    is_han = kinds <= Kind.HAN_NUMERAL
    chances[both(kinds >= Kind.NUMBER), Gap.NONE] = 0
    chances[~both(kinds == Kind.SYLLABLE), Gap.HYPHEN] = 0
    chances[both(is_han), Gap.WORD] = 0
    gaps = np.where(
        either((kinds == Kind.MARK) | (kinds == Kind.SYMBOL)), Gap.PHRASE, chances.argmax(axis=1)
    )
    gaps[(units == np.roll(units, 1)) & (kinds <= Kind.SYMBOL) & ~is_han] = Gap.NONE
    # Names, numbers and runs of marks are written as they were given.
    is_numeral = both(kinds == Kind.HAN_NUMERAL) & (not given.is_spaced)
    is_name = both(~is_han) | both(given.text.ids[owners] == UNKNOWN)
    return np.where(is_copied & (is_name | is_numeral), source_gaps, gaps)


def _cues(units: Ints, owners: Ints, source: Text) -> Cues:
    near, step = neighbours(units, 3), np.diff(owners, prepend=0).clip(-1, 2)
    always = [
        mix(n, *(near[d] for d in window), np.zeros_like(step)) for n, window in enumerate(_WINDOWS)
    ]
    always += [mix(50, step), mix(51, step, near[-1]), mix(52, step, near[0])]

    # What the input has at the same place. It shows no difference between words and phrases.
    passed = span_sums(source.breaks(), np.roll(owners, 1) + 1, owners + 1).clip(0, 1)
    hint = mix(step, passed, np.minimum(source.gaps[owners], Gap.WORD) * (step == 1))
    with_hint = [(), (near[-1],), (near[0],), (near[-1], near[0])]
    if_spaced = [mix(100 + n, hint, *columns) for n, columns in enumerate(with_hint)]
    return Cues(always, if_spaced)
