"""Joining converted units into running text, with the spaces and punctuation of its script."""

import unicodedata
from itertools import pairwise

from corpus_app.learning.arrays import Ints
from corpus_app.text.readings.symbols import (
    HAN,
    JOINERS,
    NUMBER,
    PAUSE,
    QUESTION,
    STOP,
    Lines,
)

_WIDE = dict(zip(",.!?;:()“”‘’", "，。！？；：（）「」『』", strict=True))
NARROW = {wide: narrow for narrow, wide in _WIDE.items()} | {"、": ","}


def join_romanized(lines: Lines, syllables: list[str], gaps: Ints) -> list[str]:
    """What stood between two units stays, unless one of them was Han or its punctuation."""
    kinds, gap_list, joined = lines.kinds.tolist(), gaps.tolist(), []
    for edge, end in pairwise(lines.bounds()):
        # A line with no sentence mark may be a single word, so it gets no capital.
        needs_capital = STOP in kinds[edge:end] or QUESTION in kinds[edge:end]
        parts, was_changed, was_opener, in_quotes = [], False, True, False
        for at in range(edge + 1, end):
            unit, kind = NARROW.get(syllables[at], syllables[at]), kinds[at]
            if not unit:
                continue
            is_changed = kind == HAN or syllables[at] in NARROW
            in_quotes ^= unit == '"'
            is_opener = kind == PAUSE and (in_quotes if unit == '"' else opens(unit))
            if not (is_changed or was_changed):
                parts.append(lines.between[at])
            elif kind >= NUMBER and (gap_list[at] or kinds[at - 1] >= NUMBER):
                parts.append(JOINERS[gap_list[at]])
            elif not was_opener and (kind >= NUMBER or is_opener):
                parts.append(" ")
            parts.append(unit.capitalize() if needs_capital and kind == HAN else unit)
            needs_capital = kind in (STOP, QUESTION) or (needs_capital and kind < NUMBER)
            was_changed, was_opener = is_changed, is_opener
        joined.append("".join(parts) + lines.between[end])
    return joined


def join_han(lines: Lines, written: list[str]) -> list[str]:
    """Spaces and hyphens go from beside each new character, and its punctuation becomes wide."""
    joined = []
    for edge, end in pairwise(lines.bounds()):
        own = slice(edge + 1, end)
        is_converted = written[own] != lines.units[own]
        parts, was_changed, in_quotes = [], False, False
        for between, old, unit in zip(
            lines.between[own], lines.units[own], written[own], strict=True
        ):
            if is_converted and unit == '"':
                unit, in_quotes = "」" if in_quotes else "「", not in_quotes
            elif is_converted:
                unit = _WIDE.get(unit, unit)
            is_changed = unit != old
            parts.append(unit if is_changed or was_changed else between + unit)
            was_changed = is_changed
        joined.append("".join(parts) + lines.between[end])
    return joined


def opens(unit: str) -> bool:
    return unicodedata.category(unit[0]) in ("Ps", "Pi")
