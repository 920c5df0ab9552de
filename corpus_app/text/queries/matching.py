"""Finding a query's hits in an index, and narrowing them by their links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import (
    MISSING,
    Flags,
    Ints,
    bounds_of,
    concatenated,
    rows_of,
    span_sums,
)
from corpus_app.text.languages import Profile
from corpus_app.text.queries.index import SideIndex, WordIndex, narrowed, unit_keys
from corpus_app.text.queries.language import Spelling, Term
from corpus_app.text.syntax.trees import TAG_IDS
from corpus_app.text.units import is_syllable, units

_NOWHERE = np.iinfo(np.int32).max


class Hits(NamedTuple):
    """Each is the tokens `start:end` of one sentence."""

    starts: Ints
    ends: Ints

    def where(self, which: Flags | Ints | slice) -> "Hits":
        return rows_of(self, which)

    def holding(self, tokens: Flags) -> Flags:
        """Whether each hit holds one of these tokens."""
        return np.asarray(span_sums(tokens, self.starts, self.ends) > 0)


def find_hits(side: SideIndex, terms: Sequence[Term], profile: Profile) -> Hits:
    """The shortest hit from each word where one starts, in the index's order.

    The terms are matched from the last to the first. So each costs one pass over the words, and no
    gap is ever tried at more than one length.
    """
    # For each word, where the shortest match of the later terms ends, if one starts there.
    later: Ints | None = None
    for term in reversed(terms):
        starts, ends = _occurrences(side, term, profile)
        if later is not None:
            ends = (np.minimum.accumulate(later[::-1])[::-1] if term.has_gap_after else later)[ends]
        later = np.full(len(side.rows) + 1, _NOWHERE, np.int32)
        np.minimum.at(later, starts, ends.astype(np.int32, copy=False))
    if later is None:
        raise ValueError("A query has at least one term.")
    # If the shortest match runs past the end of its sentence, so does any other.
    starts = np.flatnonzero(later[:-1] <= np.repeat(side.bounds[1:], side.lengths))
    return Hits(starts, later[starts])


def linked_to(index: WordIndex, side: int, others: Hits) -> Flags:
    """For each token of the side, whether its phrase is linked to one of the other side's hits."""
    own, other = index.sides[side], index.sides[1 - side]
    firsts = bounds_of(index.group_counts).astype(np.int32)
    tokens = np.flatnonzero(covered(len(other.rows), *others) & (other.tokens.group != MISSING))
    is_met = np.zeros(firsts[-1] + 1, bool)
    is_met[firsts[other.rows[tokens]] + other.tokens.group[tokens]] = True
    groups = np.repeat(firsts[:-1], own.lengths) + own.tokens.group
    return np.asarray(is_met[groups] & (own.tokens.group != MISSING))


def covered(size: int, starts: Ints, ends: Ints) -> Flags:
    """For each of so many tokens, whether it is in one of the spans."""
    reach = np.zeros(size + 1, np.int32)
    np.maximum.at(reach, starts, ends.astype(np.int32))
    return np.maximum.accumulate(reach[:-1]) > np.arange(size, dtype=np.int32)


def _occurrences(side: SideIndex, term: Term, profile: Profile) -> Hits:
    fits = np.zeros(len(side.written), bool)
    if not term.spellings:
        fits |= bool(term.tags) | ~side.types.is_mark
    runs = []
    for spelling in term.spellings:
        masks = [_fitting_units(side, narrowed(unit), profile) for unit in units(spelling.text)]
        fits[_fitting_types(side, masks, spelling)] = True
        if len(masks) > 1 and not (term.tags or spelling.is_open_before or spelling.is_open_after):
            runs.append(_runs(side, masks))
    if term.tags:
        fits &= np.isin(side.types.tag, [TAG_IDS[tag] for tag in term.tags])
    starts = np.flatnonzero(fits.take(side.tokens.type))
    words = Hits(starts, starts + 1)
    return concatenated([words, *runs]) if runs else words


def _fitting_units(side: SideIndex, unit: str, profile: Profile) -> Flags:
    """A syllable that is typed without a tone fits any."""
    character, toneless, syllable = unit_keys(unit, profile)
    if not is_syllable(unit):
        return np.asarray(side.units.character == character)
    has_tone = unit[-1].isdigit() or profile.unit_key(unit) != profile.search_key(unit)
    return np.asarray(
        side.units.syllable == syllable if has_tone else side.units.toneless == toneless
    )


def _fitting_types(side: SideIndex, masks: Sequence[Flags], spelling: Spelling) -> Ints:
    """`masks` say, for each unit of the spelling, which of the types' units fit it."""
    places = np.flatnonzero(masks[0])
    types = np.searchsorted(side.unit_bounds, places, "right") - 1
    before = places - side.unit_bounds[types]
    after = side.types.size[types] - before - len(masks)
    fits = (after >= 0) & (spelling.is_open_before | (before == 0))
    fits &= spelling.is_open_after | (after == 0)
    for offset, mask in enumerate(masks):
        fits &= mask.take(places + offset, mode="clip")
    return np.asarray(types[fits])


def _runs(side: SideIndex, masks: Sequence[Flags]) -> Hits:
    """Where two or more whole words spell it, since a segmenter may have cut it otherwise."""
    size, tokens = len(masks), side.tokens.type
    # For each count of units that have been spelled, how many more each type spells.
    steps = np.zeros((size + 1, len(side.written)), np.int8)
    for done in range(size):
        for end in range(done + 1, size + (done > 0)):
            steps[done, _fitting_types(side, masks[done:end], Spelling(""))] = end - done
    starts = np.flatnonzero(steps[0][tokens])
    ends, spelled = starts + 1, steps[0][tokens[starts]]
    for _ in range(size - 1):
        more = steps[spelled, tokens.take(ends, mode="clip")] * (ends < len(tokens))
        ends, spelled = ends + (more > 0), spelled + more
    return Hits(starts, ends).where(spelled == size)
