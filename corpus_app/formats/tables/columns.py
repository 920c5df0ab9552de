"""Telling from a table's header, or from a file's name, what it holds."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from corpus_app.formats.options import ReadOptions
from corpus_app.text.errors import InputError

SIDES = "source", "target"
ROLES = (*SIDES, "reading", "links", "document", "paragraph")

_LANGUAGE_NAMES = {
    "nan": "(?:zh[-_]?)?min[-_]?nan|nan|tw|taiwanese|taigi|tâigí|hokkien|hanlotaibunkip"
    "|(?:[台臺]灣)?(?:[台臺][語语文]|[閩闽]南[語语])|[台臺]灣話|漢羅",
    "cmn": "cmn|md|zh|mandarin|chinese|hoabun|華語|华语|華文|中文|國語|普通話",
    "hak": "hak|hakka|客語|客家語|客家話",
    "yue": "yue|cantonese|粵語|廣東話",
}
_SUBTAGS = "(?:[-_]?han[tsi])?(?:[-_]?(?:tw|cn|hk))?"
_SCRIPT_AND_REGION = "(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|[0-9]{3}))?"
_PROPER_SUBTAGS = "[-_](?:(?:Latn|Han[tsi]|Cyrl|Arab)(?:[-_][A-Z]{2})?|[A-Z]{2})"
_DECORATION = "(?:翻譯|譯文|原文|例句|句子|漢字|text|sentence|translation)?"
_HEADWORD = "詞目|詞條|詞彙|語詞|headword"
_OTHER_NAMES = {
    # Names that give the side but no language. A column named for a language goes first.
    "source": "source|原文|例句|漢字",
    "target": "target|translation|譯文|翻譯",
    "reading": "(?:台語|例句|nan|taiwanese)?(?:reading|romani[sz](?:ation|ed)|t[aâ]il[oô]|poj"
    "|kipunicode|latn[a-z]*|標音|音讀|拼音|羅馬字|台羅|白話字)(?:拼音)?",
    "links": "links|pharaoh|alignment|對齊",
    "document": "doc(?:ument)?(?:id)?|文件|篇名",
    "paragraph": "paragraph(?:id)?|段落(?:編號)?",
}


def candidates(row: Sequence[str], languages: tuple[str, str]) -> dict[str, list[int]]:
    """For each role, the columns whose names fit it."""
    keys = [_key(cell) for cell in row]
    found = {role: _matching(keys, names) for role, names in _OTHER_NAMES.items()}
    own = [[i for i, key in enumerate(keys) if key == _key(tag)] for tag in languages]
    for side, (role, tag) in enumerate(zip(SIDES, languages, strict=True)):
        named = _matching(keys, f"(?:{_names_of(tag)}){{1,2}}{_DECORATION}")
        # A tag with a script or a region says more than any name of its language does.
        exact = own[side] if "-" in tag else []
        found[role] = exact or [i for i in named if i not in own[1 - side]] or found[role]
    # A dictionary's table of examples names their headwords too.
    found["source"] = found["source"] or _matching(keys, _HEADWORD)
    if not found["source"]:
        # With no Han column, the romanized one is the text itself.
        found["source"], found["reading"] = found["reading"], []
    for side, (role, tag) in enumerate(zip(SIDES, languages, strict=True)):
        tagged = _matching(
            [cell[:60].lower() for cell in row], regex.escape(_language(tag)) + _SCRIPT_AND_REGION
        )
        found[role] = found[role] or [i for i in tagged if i not in found[SIDES[1 - side]]]
    return found


def is_header(row: Sequence[str], languages: tuple[str, str], options: ReadOptions) -> bool:
    if names := [name for name in options.columns.values() if name and not _is_number(name)]:
        return any(_named(row, name) for name in names)
    found = candidates(row, languages)
    return bool(
        found["source"] and (found["target"] or (options.may_be_word_list and found["reading"]))
    )


def is_name_of(text: str, tag: str) -> bool:
    return bool(_matching([_key(text)], _names_of(tag)))


def names_a_language(row: Sequence[str]) -> bool:
    """Whether the row looks like a header, though perhaps not of this corpus's languages."""
    keys = [_key(cell) for cell in row if cell]
    # The same word on both sides is a glossary's row, not a header.
    return len(set(keys)) == len(keys) and bool(_matching(keys, "|".join(_LANGUAGE_NAMES.values())))


def picked_columns(names: Sequence[str], pick: str) -> list[int]:
    """The columns that someone means by a name or a number."""
    if not pick:
        return []
    if _is_number(pick) and 0 < int(pick) <= len(names):
        return [int(pick) - 1]
    if found := _named(names, pick):
        return found
    raise InputError("There is no column “%(name)s”.", name=pick)


def distinct_names(names: Sequence[str]) -> list[str]:
    """Empty and repeated names get their column's number."""
    return [
        name if name and names.count(name) == 1 else f"{name} ({index + 1})".strip()
        for index, name in enumerate(names)
    ]


def side_in_name(name: str, languages: tuple[str, str]) -> tuple[int, str] | None:
    """The side that a file's name gives last, and the rest of the name."""
    # A script or a region needs its usual capitals, or any short word would pass for one.
    source, target = (
        f"(?:{regex.escape(_language(tag))}(?-i:{_PROPER_SUBTAGS})|{_names_of(tag)})"
        for tag in languages
    )
    pattern = regex.compile(
        rf"(?<![a-z])(?:(?P<source>{source})|{target})(?![a-z])", regex.IGNORECASE
    )
    if not (matches := list(pattern.finditer(name))):
        return None
    last = matches[-1]
    rest = name[: last.start()] + name[last.end() :]
    own = [tag.lower() for tag in languages]
    side = own.index(last[0].lower()) if last[0].lower() in own else int(last["source"] is None)
    return side, rest.lower()


def _language(tag: str) -> str:
    """The tag without its script and region: `nan-Latn-TW` gives `nan`."""
    return regex.sub(f"{_SCRIPT_AND_REGION}$", "", tag.lower())


@lru_cache(maxsize=64)
def _names_of(tag: str) -> str:
    language = _language(tag)
    known = [n for n in _LANGUAGE_NAMES.values() if regex.fullmatch(n, language)]
    spellings = [regex.escape(tag.lower()), regex.escape(_key(tag)), *known, regex.escape(language)]
    return f"(?:{'|'.join(spellings)}){_SUBTAGS}"


def _matching(keys: Sequence[str], names: str) -> list[int]:
    pattern = regex.compile(names)
    return [index for index, key in enumerate(keys) if pattern.fullmatch(key)]


def _named(names: Sequence[str], wanted: str) -> list[int]:
    return [index for index, name in enumerate(names) if name.casefold() == wanted.casefold()]


def _is_number(pick: str) -> bool:
    return pick.isdecimal() and len(pick) < 4


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name[:60]).casefold().replace("臺", "台")
    return "".join(filter(str.isalnum, folded))
