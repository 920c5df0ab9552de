"""The editor's changes to text. They run here so that the browser needs no tokenizer or parser."""

from corpus_app.text.brackets import BracketError, numbered_phrases, parse_pair, print_pair
from corpus_app.text.edits import replace_phrases, with_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import joined, tidy
from corpus_app.text.units import pieces


def split(pair: Pair, side: int, position: int, piece: int) -> Pair:
    parts = pieces("".join(_phrases(pair, side, position, 1)))
    halves = [tidy("".join(parts[:piece])), tidy("".join(parts[piece:]))]
    if not all(halves):
        raise InputError("This phrase cannot be split there.")
    return replace_phrases(pair, side, position, position + 1, halves)


def merge(pair: Pair, side: int, position: int) -> Pair:
    merged = tidy(joined(*_phrases(pair, side, position, 2)))
    return replace_phrases(pair, side, position, position + 2, [merged])


def move_end(pair: Pair, side: int, position: int, *, forwards: bool) -> Pair:
    """Move the boundary after a phrase by one unit. Both phrases keep their own links."""
    left, right = _phrases(pair, side, position, 2)
    parts = pieces(right if forwards else left)
    if len(parts) < 2:
        return merge(pair, side, position)
    if forwards:
        left, right = joined(left, parts[0]), "".join(parts[1:])
    else:
        left, right = "".join(parts[:-1]), joined(parts[-1], right)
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
        try:
            phrases, numbers = numbered_phrases(line)
        except BracketError as error:
            error.line = numbered_side
            raise
        if phrases != list((pair.source, pair.target)[numbered_side]):
            is_renumbered = numbers == list(range(1, len(numbers) + 1))
            return with_phrases(pair, numbered_side, phrases, None if is_renumbered else numbers)
    printed = print_pair(pair, number_source=numbered_side == 0)
    return parse_pair(
        *(old if new is None else new for old, new in zip(printed, typed, strict=True))
    )


def _phrases(pair: Pair, side: int, position: int, count: int) -> list[str]:
    phrases = (pair.source, pair.target)[side]
    if position + count > len(phrases):
        raise InputError("There is no phrase there.")
    return list(phrases[position : position + count])
