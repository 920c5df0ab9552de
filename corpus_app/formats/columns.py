"""Telling from a table's header which column holds what."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import regex

from corpus_app.text.errors import InputError

_LANGUAGE_NAMES = {
    "nan": "nan|tw|taiwanese|taigi|tâigí|hokkien|minnan|台語|台语|台文|台灣話|台灣台語|(?:台灣)?[閩闽]南[語语]|漢羅",
    "cmn": "cmn|md|zh(?:tw|hant)?|mandarin|chinese|華語|华语|華文|中文|國語|普通話",
    "hak": "hak|hakka|客語|客家語|客家話",
    "yue": "yue|cantonese|粵語|廣東話",
}
# Names that give the side but no language. A column named for a language goes first.
_SIDE_NAMES = ("source|原文|例句|漢字", "target|translation|譯文|翻譯")
_DECORATION = "(?:翻譯|譯文|原文|例句|句子|漢字|text|sentence|translation)?"
_READING = regex.compile(
    "(?:台語|例句|nan|taiwanese)?(?:reading|romani[sz](?:ation|ed)|t[aâ]il[oô]|poj|標音|音讀|拼音|羅馬字|台羅|白話字)(?:拼音)?"
)


class Columns(NamedTuple):
    source: int
    target: int
    reading: int | None = None
    names: Sequence[str] = ()


def find_columns(row: Sequence[str], languages: tuple[str, str]) -> Columns | None:
    """The columns that the row names, or None if it is no header."""
    keys = [_key(cell) for cell in row]
    readings = [index for index, key in enumerate(keys) if _READING.fullmatch(key)]
    source, target = (_named(keys, tag, side) for side, tag in enumerate(languages))
    if not source and target:
        # With no Han column, the romanized one is the text itself.
        source, readings = readings, []
    if not source or not target:
        return None
    for tag, found in zip(languages, (source, target), strict=True):
        if len(found) > 1:
            raise InputError(
                "More than one column could hold %(language)s: %(names)s. Rename all but one.",
                language=tag,
                names=", ".join(row[index] for index in found),
            )
    return Columns(source[0], target[0], readings[0] if readings else None, row)


def names_a_language(row: Sequence[str]) -> bool:
    """Whether the row looks like a header, though perhaps not of this corpus's languages."""
    names = "|".join(_LANGUAGE_NAMES.values())
    keys = [_key(cell) for cell in row]
    # The same word on both sides is a glossary's row, not a header.
    return len(set(keys)) == len(keys) and any(regex.fullmatch(names, key) for key in keys)


def _named(keys: Sequence[str], tag: str, side: int) -> list[int]:
    language = _LANGUAGE_NAMES.get(tag.split("-")[0], regex.escape(_key(tag)))
    for names in f"(?:{regex.escape(_key(tag))}|{language}){{1,2}}{_DECORATION}", _SIDE_NAMES[side]:
        if found := [index for index, key in enumerate(keys) if regex.fullmatch(names, key)]:
            return found
    return []


def _key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name[:60]).casefold().replace("臺", "台")
    return "".join(filter(str.isalnum, folded))
