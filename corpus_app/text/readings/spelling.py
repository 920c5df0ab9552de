"""Taiwanese syllables, and their exact spelling in Tâi-lô and POJ, with tone marks or digits."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from corpus_app.text.units import unit_spans

Script = Literal["tailo", "poj"]
SCRIPTS: tuple[Script, ...] = "tailo", "poj"

INITIALS = ("", *"p ph b m t th n l k kh g ng h ts tsh s j".split())  # noqa: SIM905
FINALS = """
    a ah ap at ak am an ang ann annh  ai aih ainn ainnh  au auh aunn aunnh
    e eh enn ennh  i ih ip it ik im in ing inn innh
    ia iah iap iat iak iam ian iang iann iannh  iau iauh iaunn iaunnh
    io ioh iok iong ionn  iu iuh iut iunn iunnh
    o oh op ok om ong onn onnh oo ooh  u uh ut un
    ua uah uat uan uang uann uannh  uai uaih uainn uainnh
    ue ueh uenn uennh  ui uih uinn uinnh  m mh ng ngh
    ee eeh uee  er erh erm ere ereh  ir irh irp irt irk irm irn irng irinn  ioo iooh
""".split()  # noqa: SIM905
# Syllabic m follows only h, which keeps `km` and `pm` from being syllables.
_SOUNDS = {
    initial + final: (initial, final)
    for initial in INITIALS
    for final in FINALS
    if not final.startswith("m") or initial in ("", "h")
}

_TAILO_MARKS = {2: "\u0301", 3: "\u0300", 5: "\u0302", 6: "\u030c", 7: "\u0304", 8: "\u030d"}
_MARKS = {"tailo": {**_TAILO_MARKS, 9: "\u030b"}, "poj": {**_TAILO_MARKS, 9: "\u0306"}}
_TONE_OF_SIGN = {
    **{mark: tone for marks in _MARKS.values() for tone, mark in marks.items()},
    **{str(tone): tone for tone in range(1, 10)},
}

# Applied in order, to lower-case letters without their tone.
_TO_TAILO = [
    (re.compile(spelling), tailo)
    for spelling, tailo in [
        ("ı", "i"),
        ("[ⁿᴺ]", "nn"),
        ("hnn$", "nnh"),
        ("o[\u0358·u]", "oo"),
        ("oonn", "onn"),
        ("u\u0324", "ir"),
        ("o\u0324", "er"),
        ("^ch", "ts"),
        ("o(?=[ae])", "u"),
        ("e(?=ng$|k$)", "i"),
    ]
]
_TO_POJ = [
    (re.compile(tailo), poj)
    for tailo, poj in [
        ("^ts", "ch"),
        ("nn(h?)$", r"\1ⁿ"),
        ("oo", "o\u0358"),
        ("u(?=[ae])", "o"),
        ("i(?=ng$|k$)", "e"),
    ]
]
# The tone mark goes on the last letter of the first of these that the syllable holds.
_MARKED_LETTER = {
    "tailo": [re.compile(p) for p in ("a", "o", "ere", "e", ".*[iu]", "n(?=g)", "m")],
    "poj": [
        re.compile(p) for p in ("o(?=[ae]ⁿ?$)", "a", "ere", "e", "o", "u", ".*i", "n(?=g)", "m")
    ],
}


class Syllable(NamedTuple):
    """The initial and the final are in lower-case Tâi-lô."""

    initial: str
    final: str
    tone: int

    @property
    def letters(self) -> str:
        return self.initial + self.final

    @property
    def key(self) -> str:
        """Tâi-lô with a tone digit: the same for every spelling of the syllable."""
        return f"{self.initial}{self.final}{self.tone}"


@lru_cache(maxsize=1 << 16)
def parse(unit: str) -> Syllable | None:
    """The syllable that a unit spells in either script, or None if it is not Taiwanese."""
    if _case_of(unit) is None:
        return None
    characters = unicodedata.normalize("NFD", unit.lower())
    tones = [_TONE_OF_SIGN[sign] for sign in characters if sign in _TONE_OF_SIGN]
    letters = "".join(letter for letter in characters if letter not in _TONE_OF_SIGN)
    for spelling, tailo in _TO_TAILO:
        letters = spelling.sub(tailo, letters)
    if letters not in _SOUNDS or len(tones) > 1 or any(map(str.isdigit, unit[:-1])):
        return None
    is_checked = letters[-1] in "ptkh"
    tone = tones[0] if tones else 4 if is_checked else 1
    # Tone 9, of contractions and loanwords, goes with any final.
    if tone != 9 and is_checked != (tone in (4, 8)):
        return None
    return Syllable(*_SOUNDS[letters], tone)


def sound_of(unit: str) -> Syllable | None:
    """Like `parse`, but a unit in mixed case counts too."""
    return parse(unit.lower())


def spell(syllable: Syllable, script: Script = "tailo", *, digits: bool = False) -> str:
    letters = syllable.letters
    if script == "poj":
        for tailo, poj in _TO_POJ:
            letters = tailo.sub(poj, letters)
    if digits:
        return f"{letters}{syllable.tone}"
    # Searching from the final keeps the mark off an initial m or ng.
    final_start = len(syllable.initial)
    found = (letter.search(letters, final_start) for letter in _MARKED_LETTER[script])
    place = next(filter(None, found)).end()
    mark = _MARKS[script].get(syllable.tone, "")
    return unicodedata.normalize("NFC", letters[:place] + mark + letters[place:])


@lru_cache(maxsize=1 << 16)
def respell(unit: str, script: Script = "tailo", digits: bool = False) -> str:
    """One unit in the given script and its own case, or unchanged if it is not Taiwanese."""
    syllable, recase = parse(unit), _case_of(unit)
    return recase(spell(syllable, script, digits=digits)) if syllable and recase else unit


def convert(text: str, script: Script, *, digits: bool = False) -> str:
    """Respell every Taiwanese syllable of a text, and leave all else as it is."""
    parts, done = [], 0
    for start, end in unit_spans(text):
        parts += [text[done:start], respell(text[start:end], script, digits)]
        done = end
    return "".join(parts) + text[done:]


def _case_of(unit: str) -> Callable[[str], str] | None:
    """What gives lower-case letters this unit's case. None for mixed case, as in `iOS`."""
    # Python counts both nasal signs as lower case.
    letters = unit.replace("ⁿ", "").replace("ᴺ", "")
    if letters.islower():
        return str.lower
    if letters == letters.capitalize() and not (letters.isupper() and "ᴺ" in unit):
        return str.capitalize
    return _upper if letters.isupper() else None


def _upper(letters: str) -> str:
    return letters.upper().replace("ⁿ", "ᴺ")
