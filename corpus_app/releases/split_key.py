"""The first release's key for a syllable. Release splits rest on it, so it must never change."""

import unicodedata
from functools import lru_cache

import regex

from corpus_app.text.units import is_syllable

_TONE_OF_MARK = {
    "\u0301": "2",
    "\u0300": "3",
    "\u0302": "5",
    "\u030c": "6",
    "\u0304": "7",
    "\u030d": "8",
    "\u030b": "9",
    "\u0306": "9",
}
_TAILO_OF_POJ = {
    "o\u0358": "oo",
    "ⁿ": "nn",
    "ch": "ts",
    "oa": "ua",
    "oe": "ue",
    "eng": "ing",
    "ek": "ik",
}
_POJ_SPELLING = regex.compile("o\u0358|ⁿ|^ch|(?<!o)o[ae]|eng$|ek$")
_TONE_DIGIT = regex.compile(r"(?<!\d)[1-9]$")
# Tones 1 and 4 carry no mark, so their digits must vanish for `tsit4` to meet `tsit`.
_UNMARKED_TONES = ("1", "4")


@lru_cache(maxsize=1 << 16)
def split_key(unit: str) -> str:
    """Fold width, case, POJ and tone marks: `Góa`, `guá` and `gua2` all give `gua2`."""
    if not is_syllable(unit):
        return unicodedata.normalize("NFKC", unit).lower()
    letters = unicodedata.normalize("NFD", unit.lower()).replace("ı", "i")
    tone = ""
    if digit := _TONE_DIGIT.search(letters):
        letters, tone = letters[:-1], digit[0]
    for mark, marked_tone in _TONE_OF_MARK.items():
        if mark in letters:
            letters, tone = letters.replace(mark, ""), marked_tone
    letters = _POJ_SPELLING.sub(lambda match: _TAILO_OF_POJ[match[0]], letters)
    return letters if tone in _UNMARKED_TONES else letters + tone
