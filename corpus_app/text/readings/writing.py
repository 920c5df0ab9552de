"""Telling how Taiwanese text is written, and which of its letters are not Taiwanese."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import regex

from corpus_app.text.phrases import is_romanized
from corpus_app.text.readings.spelling import SCRIPTS, Script, parse, respell
from corpus_app.text.units import HAN, LETTER, is_syllable, unit_spans, units

# What a text can be converted to.
Target = Literal["tailo", "poj", "han"]
TARGETS = "tailo", "poj", "han"

_LETTER = regex.compile(LETTER, regex.V1)
# ASCII from one letter or digit to another, with no accented letter joined on at either end.
_EDGE = rf"[\w--{HAN}]"
_ASCII_RUN = regex.compile(
    rf"(?<!{_EDGE}[!-~]*)[A-Za-z0-9](?:[!-~]*[A-Za-z0-9])?(?![!-~]*{_EDGE})", regex.V1
)
_ADDRESS_MARK = regex.compile(r"[./@_=#&]")
_SENTENCES_SAMPLED = 200
# With syllables in fewer of its sentences, a text is Han that has the odd word in letters.
_HAN_LO_SHARE = 0.25


class Writing(NamedTuple):
    """A script and, for a romanization, whether its tones are digits."""

    script: Literal["han", "hanlo", "tailo", "poj"] = "han"
    digits: bool = False


def usual_writing(texts: Sequence[str]) -> Writing:
    """That of most of the sentences, judged from an even sample."""
    sample = texts[:: 1 + len(texts) // _SENTENCES_SAMPLED]
    romanized = [text for text in sample if is_romanized(text)]
    if 2 * len(romanized) > len(sample):
        counts = Counter(unit for text in romanized for unit in units(text))

        def fit(spelling: tuple[Script, bool]) -> int:
            return sum(count for unit, count in counts.items() if respell(unit, *spelling) == unit)

        return Writing(*max(((s, d) for d in (False, True) for s in SCRIPTS), key=fit))
    mixed = sum(has_syllables(text) for text in sample if not is_romanized(text))
    return Writing("hanlo" if mixed > _HAN_LO_SHARE * len(sample) else "han")


def has_syllables(text: str) -> bool:
    """Whether some of the text is romanized Taiwanese."""
    if not _LETTER.search(text):
        return False
    foreign = foreign_places(text)
    return any(parse(unit) for place, unit in enumerate(units(text)) if place not in foreign)


def foreign_places(text: str) -> set[int]:
    """The units of addresses, abbreviations and foreign words, some of which look like syllables.

    Such are `moe` in `moe.gov.tw`, `e` in `e-mail` and `OK`, and among Han characters `A` and `Ma`.
    """
    is_among_han = not is_romanized(text)
    runs = [run.span() for run in _ASCII_RUN.finditer(text) if _is_foreign(run[0], is_among_han)]
    if not runs:
        return set()
    inside = {at for start, end in runs for at in range(start, end)}
    return {place for place, (start, _) in enumerate(unit_spans(text)) if start in inside}


def _is_foreign(run: str, is_among_han: bool) -> bool:
    if run.isalpha() and run[0].isupper() and (is_among_han or run[1:].isupper()):
        return True
    is_address = _ADDRESS_MARK.search(run) is not None
    return is_address or not all(map(parse, filter(is_syllable, units(run))))
