"""Where the units of a text stand."""

import regex

from corpus_app.text.units import LETTER, units

_DOT_OF_O = regex.compile(
    rf"(?<=[oóòôǒōőŏOÓÒÔǑŌŐŎ]\p{{M}}*)·(?=[hHⁿᴺ]{{0,2}}(?!{LETTER}))", regex.V1
)


def unit_spans(text: str) -> list[tuple[int, int]]:
    if "·" in text:
        text = _DOT_OF_O.sub("\u0358", text)
    spans, end = [], 0
    for unit in units(text):
        start = text.index(unit, end)
        end = start + len(unit)
        spans.append((start, end))
    return spans
