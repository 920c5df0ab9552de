"""The words and readings known before a corpus has any: taibun's lists (CC BY-SA 4.0)."""

from functools import cache
from importlib import import_module
from typing import Any

from corpus_app.text.readings.spelling import Syllable, parse


def _taibun() -> Any:
    """Imported on first use, because importing it reads all its lists."""
    return import_module("taibun.taibun")


def starter_words() -> list[tuple[str, str]]:
    """Each word with its usual reading. Dialect variants follow a `/`."""
    return list(_taibun().word_dict.items())


def starter_characters() -> list[tuple[str, str]]:
    """Each character with every reading that it has alone."""
    return [(character, "/".join(listed)) for character, listed in _taibun().prons_dict.items()]


@cache
def character_readings() -> dict[str, set[Syllable]]:
    """Every reading that each character has, alone or in a word."""
    pairs: set[tuple[str, str]] = set()
    for word, readings in starter_words() + starter_characters():
        for reading in readings.split("/"):
            pairs.update(zip(word, reading.replace("-", " ").split(), strict=False))
    found: dict[str, set[Syllable]] = {}
    for character, written in pairs:
        if syllable := parse(written):
            found.setdefault(character, set()).add(syllable)
    return found


@cache
def standard_characters() -> dict[str, str]:
    """The form in which the lists hold each simplified or variant character."""
    forms = {**_taibun().trad_dict, **_taibun().vars_dict}
    return {form: standard for form, standard in forms.items() if len(form) == 1}
