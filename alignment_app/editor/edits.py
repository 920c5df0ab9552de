"""The editor's changes to text. They run here so that the browser needs no tokenizer or parser."""

import contextlib

from corpus_app.text.brackets import BracketError, numbered_phrases, parse_pair, print_pair
from corpus_app.text.edits import replace_phrases, with_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.hyphens import cut_phrase
from corpus_app.text.languages import Profile
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, joined, tidy
from corpus_app.text.readings.editing import with_phrase_read
from corpus_app.text.units import unit_count


def split(pair: Pair, side: int, position: int, piece: int) -> Pair:
    (phrase,) = _phrases(pair, side, position, 1)
    halves = cut_phrase(phrase, [piece])
    if len(halves) < 2:
        raise InputError("This phrase cannot be split there.")
    return replace_phrases(pair, side, position, position + 1, halves)


def merge(pair: Pair, side: int, position: int) -> Pair:
    merged = tidy(joined(*_phrases(pair, side, position, 2)))
    return replace_phrases(pair, side, position, position + 2, [merged])


def move_end(pair: Pair, side: int, position: int, *, forwards: bool) -> Pair:
    """Move the boundary after a phrase by one unit. Both phrases keep their own links."""
    left, right = _phrases(pair, side, position, 2)
    size = unit_count(right if forwards else left)
    if size < 2:
        return merge(pair, side, position)
    if forwards:
        moved, right = cut_phrase(right, [1])
        left = joined(left, moved)
    else:
        left, moved = cut_phrase(left, [size - 1])
        right = joined(moved, right)
    return retype(retype(pair, side, position, left), side, position + 1, right)


def retype(pair: Pair, side: int, position: int, text: str) -> Pair:
    """No text deletes the phrase."""
    _phrases(pair, side, position, 1)
    return replace_phrases(pair, side, position, position + 1, [tidy(text)] if tidy(text) else [])


def insert(pair: Pair, side: int, position: int, text: str) -> Pair:
    _phrases(pair, side, position, 0)
    return replace_phrases(pair, side, position, position, [tidy(text)])


def read_lines(pair: Pair, typed: tuple[str | None, str | None], numbered_side: int) -> Pair:
    """Read the bracket lines, of which None stands for one that was not touched."""
    line = typed[numbered_side]
    if line is not None and typed[1 - numbered_side] is None:
        # The other line still cites the old numbers, so the links follow the phrases instead.
        old = list((pair.source, pair.target)[numbered_side])
        try:
            phrases, numbers = numbered_phrases(line, typed_over=old)
        except BracketError as error:
            error.line = numbered_side
            raise
        # Equal phrases can change places too, which only their numbers show.
        is_reordering = sorted(zip(numbers, phrases, strict=True)) == list(enumerate(old, 1))
        if phrases != old or is_reordering:
            # The limits come first, since matching compares every phrase with every other.
            check_pair(Pair(phrases, (pair.target, pair.source)[numbered_side]))
            return with_phrases(pair, numbered_side, phrases, numbers)
    printed = print_pair(pair, number_source=numbered_side == 0)
    source, target = (was if now is None else now for was, now in zip(printed, typed, strict=True))
    return parse_pair(source, target, typed_over=pair)


def numbers_in(line: str, old: Phrases, new: Phrases) -> list[int] | None:
    """The numbers that the new phrases were typed with, if the line has them."""
    with contextlib.suppress(BracketError):
        phrases, numbers = numbered_phrases(line, typed_over=list(old))
        if phrases == list(new):
            return numbers
    return None


def read_phrase(pair: Pair, reading: str, position: int, text: str, profile: Profile) -> str:
    _phrases(pair, 0, position, 1)
    return with_phrase_read(pair.source, reading, position, text, profile)


def _phrases(pair: Pair, side: int, position: int, count: int) -> list[str]:
    phrases = (pair.source, pair.target)[side]
    if position + count > len(phrases):
        raise InputError("There is no phrase there.")
    return list(phrases[position : position + count])
