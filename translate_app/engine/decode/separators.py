"""Choosing what stands between the units of a translation: boundaries, spaces and hyphens."""

import numpy as np

from corpus_app.learning.arrays import Flags, Ints, hash_rows, rows_of, span_sums
from corpus_app.learning.maxent import Features, MaxEnt
from translate_app.engine.decode.lattice import Input, TargetUnits
from translate_app.engine.text.tokens import EncodedText, Separator, UnitKind
from translate_app.engine.text.trie import UNKNOWN, neighbours
from translate_app.engine.train.bitext import Bitext

# The separator is before the unit at distance 0.
_WINDOWS = [(), (-2,), (-1,), (0,), (1,), (-2, -1), (-1, 0), (0, 1), (-2, -1, 0), (-1, 0, 1)]
_WINDOWS += [(-3, -2, -1), (0, 1, 2)]
# Spacing is learned from the latest units only: more would add time and little else.
_MOST_UNITS = 200_000


def train_separators(bitext: Bitext) -> MaxEnt:
    start = max(bitext.first, len(bitext.alignment) - _MOST_UNITS)
    units, separators = rows_of(bitext.target, slice(start, None))
    # The first unit is only there to stand before the second.
    features = _features(units, bitext.alignment[start:], bitext.source).of(
        np.arange(1, len(units))
    )
    return MaxEnt.train(features, np.full(len(units) - 1, len(Separator)), separators[1:])


def choose_separators(model: MaxEnt, given: Input, output: TargetUnits, kinds: Ints) -> Ints:
    """The Separator (units,) before each unit of `output`, whose `kinds` are (units,)."""
    _, units, alignment, is_copy = output
    features = _features(units, alignment, given.text)
    sizes = np.full(len(units), len(Separator))
    scores = model.predict(features, sizes, given.is_spaced).reshape(-1, len(Separator))
    original, follows = given.text.separators[alignment], np.diff(alignment, prepend=0) == 1
    is_copied = follows & is_copy & np.roll(is_copy, 1)
    if given.is_spaced:
        # With little training, the input's own boundaries decide.
        scores[follows, original[follows]] *= 2

    def both(flags: Flags) -> Flags:
        return flags & np.roll(flags, 1)

    is_han = kinds <= UnitKind.HAN_NUMERAL
    scores[both(kinds >= UnitKind.NUMBER), Separator.NONE] = 0
    scores[~both(kinds == UnitKind.SYLLABLE), Separator.HYPHEN] = 0
    scores[both(is_han), Separator.WORD] = 0
    is_word = (kinds != UnitKind.MARK) & (kinds != UnitKind.SYMBOL)
    separators = np.where(both(is_word), scores.argmax(axis=1), Separator.PHRASE)
    separators[(units == np.roll(units, 1)) & (kinds <= UnitKind.SYMBOL) & ~is_han] = Separator.NONE
    # Names, numbers and runs of marks are written as they were given.
    is_numeral = both(kinds == UnitKind.HAN_NUMERAL) & (not given.is_spaced)
    is_name = both(~is_han) | both(given.text.ids[alignment] == UNKNOWN)
    return np.where(is_copied & (is_name | is_numeral), original, separators)


def _features(units: Ints, alignment: Ints, source: EncodedText) -> Features:
    """A case for each of the target `units` (n,), with its `alignment` (n,) in `source`."""
    near, step = neighbours(units, 3), np.diff(alignment, prepend=0).clip(-1, 2)
    zeros = np.zeros_like(step)
    always = [hash_rows(n, *(near[d] for d in window), zeros) for n, window in enumerate(_WINDOWS)]
    always += [hash_rows(50, step), hash_rows(51, step, near[-1]), hash_rows(52, step, near[0])]

    # What the input has at the same place. It shows no difference between words and phrases.
    passed = span_sums(source.breaks(), np.roll(alignment, 1) + 1, alignment + 1).clip(0, 1)
    hint = hash_rows(
        step, passed, np.minimum(source.separators[alignment], Separator.WORD) * (step == 1)
    )
    with_hint = [(), (near[-1],), (near[0],), (near[-1], near[0])]
    return Features(
        always, [hash_rows(100 + n, hint, *columns) for n, columns in enumerate(with_hint)]
    )
