"""How far two people agree on a pair.

They may have spaced it differently, so spacing and links are scored apart, and over units.
Punctuation is left out, since everyone agrees on it.
"""

from itertools import product
from typing import NamedTuple

from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation, units


class DecisionCounts(NamedTuple):
    """Yes-or-no decisions by two people: how many each made yes, both did, and there were."""

    first: int = 0
    second: int = 0
    both: int = 0
    decisions: int = 0

    @property
    def f1(self) -> float:
        return 2 * self.both / (self.first + self.second) if self.first + self.second else 1.0

    @property
    def kappa(self) -> float:
        """Cohen's: (observed agreement − chance agreement) / (1 − chance agreement)."""
        disagreements = self.first + self.second - 2 * self.both
        if not disagreements:
            return 1.0
        first, second = self.first / self.decisions, self.second / self.decisions
        by_chance = first * (1 - second) + second * (1 - first)
        return 1 - disagreements / self.decisions / by_chance


class Agreement(NamedTuple):
    # One decision for each gap between two units: is it a phrase boundary?
    spacing: DecisionCounts
    # One for each source unit with each target unit: are their phrases linked?
    links: DecisionCounts


def compare(first: Pair, second: Pair) -> Agreement | None:
    """None if one of them corrected the text to another length, so the units do not match up."""
    phrase_of = [
        [_phrase_of_units(side) for side in (pair.source, pair.target)] for pair in (first, second)
    ]
    if [[phrase is None for phrase in side] for side in phrase_of[0]] != [
        [phrase is None for phrase in side] for side in phrase_of[1]
    ]:
        return None
    gaps = [
        (side, position)
        for side, row in enumerate(phrase_of[0])
        for position in range(1, len(row))
        if row[position - 1] is not None and row[position] is not None
    ]
    cuts = [{(s, p) for s, p in gaps if sides[s][p - 1] != sides[s][p]} for sides in phrase_of]
    linked = [
        _linked_units(pair, *sides) for pair, sides in zip((first, second), phrase_of, strict=True)
    ]
    source_units, target_units = (sum(phrase is not None for phrase in row) for row in phrase_of[0])
    return Agreement(
        _tally(*cuts, decisions=len(gaps)), _tally(*linked, decisions=source_units * target_units)
    )


def _phrase_of_units(phrases: Phrases) -> list[int | None]:
    """For each unit, the position of its phrase, or None if it is punctuation."""
    return [
        None if is_punctuation(unit) else position
        for position, phrase in enumerate(phrases)
        for unit in units(phrase)
    ]


def _linked_units(
    pair: Pair, source: list[int | None], target: list[int | None]
) -> set[tuple[int, int]]:
    return {
        cell
        for s, t in pair.links
        for cell in product(
            [i for i, phrase in enumerate(source) if phrase == s],
            [j for j, phrase in enumerate(target) if phrase == t],
        )
    }


def _tally(*yeses: set[tuple[int, int]], decisions: int) -> DecisionCounts:
    first, second = yeses
    return DecisionCounts(len(first), len(second), len(first & second), decisions)
