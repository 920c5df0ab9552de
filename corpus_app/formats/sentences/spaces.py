"""Telling whether the spaces in a column of text are its author's phrase boundaries.

Not all spaces are. Han-lô is spelled with spaces beside its romanized words, and unspaced text has
a stray one here and there. Taken for phrasing, they would teach the spacer not to cut clauses.
"""

from collections.abc import Sequence
from enum import StrEnum

import regex

from corpus_app.text.phrases import is_romanized, split_at_punctuation, split_at_spaces
from corpus_app.text.units import HAN, units

# In units. LangGeh phrases have about three, and hardly any has more than ten.
_SHORT_PHRASE = 4
_LONGEST_MEAN = 6
_LONGEST_PHRASE = 10
_LONG_RUN = regex.compile(f"[^ ]{{{_LONGEST_PHRASE + 1}}}")
_SPACE_BESIDE_HAN = regex.compile(rf"(?<={HAN}) | (?={HAN})", regex.V1)
_SPACE_BETWEEN_HAN = regex.compile(f"(?<={HAN}) (?={HAN})", regex.V1)
_ROWS_SAMPLED = 500


class Spaces(StrEnum):
    """What the spaces in a file's text separate."""

    PHRASES = "phrases"
    WORDS = "words"


def texts_to_space(column: Sequence[str], spaces: Spaces | None) -> dict[int, str]:
    """The rows that their author did not space, by position, as the spacer should get them.

    The spacer cuts at every space beside a Han character, so those that mean nothing are removed.
    """
    sample = column[:: len(column) // _ROWS_SAMPLED + 1]
    rows = enumerate(column)
    has_spaces = 2 * sum(" " in text for text in sample) >= len(sample)
    if spaces is Spaces.PHRASES:
        return {
            i: text
            for i, text in rows
            if (not has_spaces or _has_overlong_phrases(text)) and not _has_inner_space(text)
        }
    if spaces is Spaces.WORDS or 2 * sum(map(is_romanized, sample)) > len(sample):
        return {i: _closed_up(text) for i, text in rows}
    if has_spaces and sum(map(_vote, sample)) > 0:
        return {i: text for i, text in rows if _has_overlong_phrases(text)}
    # Among unspaced rows, it takes more than one space to show that a row was spaced on purpose.
    return {
        i: _closed_up(text)
        for i, text in rows
        if len(_SPACE_BETWEEN_HAN.findall(text)) < 2 or not _looks_spaced(text)
    }


def _vote(text: str) -> int:
    """1 for a spaced row, -1 for an unspaced one, and 0 for one too short to tell."""
    if _looks_spaced(text):
        return 1
    return -1 if any(len(units(s)) > _SHORT_PHRASE for s in split_at_punctuation(text)) else 0


def _looks_spaced(text: str) -> bool:
    """No spelling puts a space between Han characters, and the phrases are of a usual length."""
    if not _SPACE_BETWEEN_HAN.search(text) or _has_overlong_phrases(text):
        return False
    lengths = _phrase_lengths(text)
    return sum(lengths) <= _LONGEST_MEAN * len(lengths)


def _has_overlong_phrases(text: str) -> bool:
    """Whether over a tenth of the text is in overlong phrases. One long name is not enough."""
    if not _LONG_RUN.search(text):
        return False
    lengths = _phrase_lengths(text)
    return 10 * sum(length for length in lengths if length > _LONGEST_PHRASE) > sum(lengths)


def _phrase_lengths(text: str) -> list[int]:
    """Symbols do not count, such as those that describe a character which Unicode lacks."""
    phrases = (units(phrase) for phrase in split_at_spaces(text))
    lengths = (sum(any(map(str.isalnum, unit)) for unit in phrase) for phrase in phrases)
    return list(filter(None, lengths))


def _has_inner_space(text: str) -> bool:
    return any(" " in stretch for stretch in split_at_punctuation(text))


def _closed_up(text: str) -> str:
    return _SPACE_BESIDE_HAN.sub("", text)
