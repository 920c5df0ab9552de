"""Simplified, traditional and variant characters, by OpenCC. For search, never for stored text."""

from functools import cache
from importlib import import_module
from typing import Any

# Big5's first level holds the 5,401 characters in everyday use in Taiwan.
_FIRST_EVERYDAY, _LAST_EVERYDAY = b"\xa4\x40", b"\xc6\x7e"


def standard_character(character: str) -> str:
    """Its usual form in Taiwan: 学 gives 學, and 裏 gives 裡.

    An everyday character stays itself, although 面 is also the simplified form of 麵.
    """
    character = _convert("t2tw", character)
    if _FIRST_EVERYDAY <= character.encode("big5", "ignore") <= _LAST_EVERYDAY:
        return character
    return _convert("s2tw", _convert("t2s", character))


def other_forms(text: str) -> list[str]:
    """The text converted word by word, for characters that need a context: 以后 and 以後."""
    # Simplified alone, 麵 would find every 面.
    return [_convert(way, text) for way in (["s2tw", "t2s"] if text[1:] else ["s2tw"])]


def _convert(way: str, text: str) -> str:
    return str(_opencc(way).convert(text))


@cache
def _opencc(way: str) -> Any:
    """Loaded on first use, to keep it off start-up."""
    return import_module("opencc").OpenCC(way)
