"""The one tokenizer, shared by the aligner, the spacer, search and the translator.

A unit is one Han character, one romanized syllable with its marks, one number or one
punctuation mark. Spaces, and the hyphens and dots that join syllables, belong to no unit.
"""

import re
from functools import lru_cache
from itertools import pairwise

import regex

# Kana, Bopomofo and private-use characters are set like Han. The two Han planes are
# listed whole because Unicode keeps adding Taiwanese characters to them.
HAN = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Co}ー\U00020000-\U0003ffff]"
_WIDE_LETTER = "[Ａ-Ｚａ-ｚ]"
LETTER = rf"[\p{{L}}--{HAN}--{_WIDE_LETTER}]"

# POJ's o͘ is often typed with a middle dot. It differs from the dot that joins two words in that
# the syllable ends there, or after h, a nasal sign or a tone digit.
_DOT_OF_O = (
    rf"·(?<=[oóòôǒōőŏOÓÒÔǑŌŐŎ]\p{{M}}*·)"
    rf"(?=[hHⁿᴺ]{{0,2}}(?:(?<=[oO]·.{{0,2}})[1-8])?(?![\w--{HAN}]|[.,:]\d))"
)
_SYLLABLE = rf"{LETTER}(?:{LETTER}|\p{{M}}|['’](?={LETTER})|{_DOT_OF_O})*[0-9]*"
_NUMBER = r"\d+(?:[.,:．]\d+)*"
_DESCRIPTION = r"(?P<description>(?:[⿰⿱⿴-⿽](?&part){2}|[⿲⿳](?&part){3}|[⿾⿿](?&part)))"
_PART = rf"(?(DEFINE)(?P<part>(?&description)|{HAN}|[㇀-㇣]))"
_AFTER_SYLLABLE = rf"(?<={LETTER}\p{{M}}*·?[0-9]?)"
_JOINER = (
    rf"[-‐‑]+(?={LETTER})|{_AFTER_SYLLABLE}[-‐‑]+|--(?={HAN})|(?<=[\w--{HAN}])·(?=[\w--{HAN}])"
)

_UNIT = regex.compile(
    rf"{HAN}\p{{M}}*|{_SYLLABLE}|{_NUMBER}|{_WIDE_LETTER}+|{_DESCRIPTION}"
    rf"|(?:{_JOINER})(*SKIP)(*FAIL)|(?=\S)\X{_PART}",
    regex.V1,
)
# Most text has only these, which are a unit each. That is ten times quicker to see.
_is_plain = re.compile("[ 一-鿿，。、；：！？「」『』（）]*").fullmatch
_HAN_START = regex.compile(rf"{HAN}|[⿰-⿿]", regex.V1)
_LETTER_START = regex.compile(LETTER, regex.V1)


def units(text: str) -> list[str]:
    if _is_plain(text):
        return list(text.replace(" ", ""))
    return [match[0] for match in _UNIT.finditer(text)]


@lru_cache(maxsize=1 << 16)
def unit_count(phrase: str) -> int:
    """For phrases and words, which recur."""
    return len(units(phrase))


def unit_spans(text: str) -> list[tuple[int, int]]:
    if _is_plain(text):
        return [(start, start + 1) for start, character in enumerate(text) if character != " "]
    return [match.span() for match in _UNIT.finditer(text)]


def pieces(text: str) -> list[str]:
    """Cut text into one slice a unit, so that the slices join up to the text again.

    A space or hyphen stays with the unit before it; the neutral-tone `--` goes with the
    syllable that it marks.
    """
    spans = unit_spans(text)
    if not spans:
        return []
    cuts = [
        start - 2 if text.endswith("--", end, start) else start
        for (_, end), (start, _) in pairwise(spans)
    ]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def is_han(unit: str) -> bool:
    return _HAN_START.match(unit) is not None


def is_syllable(unit: str) -> bool:
    return _LETTER_START.match(unit) is not None


def is_punctuation(text: str) -> bool:
    """Whether a unit or a phrase holds nothing but marks and symbols."""
    return not any(character.isalnum() or is_han(character) for character in text)
