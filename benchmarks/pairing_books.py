"""Pairs of books whose right pairing is known in part, made from rows of parallel text."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, product
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import read_rows
from corpus_app.text.languages import MANDARIN, PLAIN, Profile
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_punctuation, tidy
from corpus_app.text.readings.converter import Converter
from corpus_app.text.sentences import cut_sentences
from corpus_app.text.units import is_punctuation

Point = tuple[int, int]
# What is known of a row. One pair has no right cut inside it.
TRANSLATED, ONE_PAIR, UNTRANSLATED = range(3)
_converter = cache(Converter.train)


class Row(NamedTuple):
    source: str
    target: str
    kind: int = TRANSLATED


class Book(NamedTuple):
    source: Prose
    target: Prose
    # The row ends at which a sentence ends on both sides, from (0, 0) on.
    ends: list[Point]
    kinds: dict[Point, int]  # of the row that ends there
    # For each side and place, the rows before it: 2.5 is within the third.
    rows_before: list[list[float]]


def verses(path: Path, column: int) -> list[Row]:
    """Column 2 has Han-lô, and 3 POJ."""
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
    return [Row(row[column], row[4]) for row in rows]


def linked_rows(pairs: Sequence[Pair]) -> list[Row]:
    """Each pair, cut at those sentence ends that no link crosses, unless there is a choice."""
    rows = []
    for source, target, links in pairs:
        words = [(s, t) for s, t in links if not is_punctuation(source[s])]
        ends = (accumulate(map(len, cut_sentences(side, MANDARIN))) for side in (source, target))
        free = [(i, j) for i, j in product(*ends) if all((s < i) == (t < j) for s, t in words)]
        cuts = [(i, j) for i, j in free[:-1] if sum(i == k or j == m for k, m in free) == 1]
        for (i, j), (k, m) in pairwise([(0, 0), *cuts, (len(source), len(target))]):
            kind = TRANSLATED if any(i + j < sum(point) < k + m for point in free) else ONE_PAIR
            rows.append(Row(" ".join(source[i:k]), " ".join(target[j:m]), kind))
    return rows


def sentences(path: Path, profile: Profile, part: slice) -> list[Row]:
    """The rows that end in a mark, with some run together, swapped, or dropped on one side."""
    rows = [Row(tidy(source), tidy(target)) for source, target in read_rows(path)]
    rows = [row for row in rows if all(t[-1:] in profile.sentence_marks for t in row[:2])][part]
    draw, found = random.Random(0), []
    while len(rows) > 1:
        first, side, chance = rows.pop(), draw.randrange(2), draw.random()
        both = [[first.source, rows[-1].source], [first.target, rows[-1].target]]
        is_simple = all(len(_cut([text], profile)) == 1 for text in chain(*both))
        if chance < 0.03:
            found.append(Row(first.source * side, first.target * (1 - side), UNTRANSLATED))
        elif chance < 0.3 and is_simple:
            rows.pop()
            one, other = both[side]
            both[side] = [other, one] if chance < 0.1 else [one[:-1], other]
            found.append(Row(" ".join(both[0]), " ".join(both[1]), ONE_PAIR))
        else:
            found.append(first)
    return found


def with_passages(rows: Sequence[Row], size: int) -> list[Row]:
    """With `size` rows in one language alone at the start, in the middle and at the end.

    The first of these passages faces an unrelated one, as two editions' prefaces do.
    """
    rows, preface = list(rows), " ".join(row.target for row in rows[-size : -size // 2])
    for start, side in (len(rows) - size, 0), (len(rows) // 2, 1), (0, 0):
        text = " ".join(row[:2][side] for row in rows[start : start + size])
        rows[start : start + size] = [Row(text * (1 - side), text * side, UNTRANSLATED)]
    return [rows[0]._replace(target=preface), *rows[1:]]


def book(
    rows: Sequence[Row], profile: Profile = MANDARIN, paragraphs: bool = False, han: bool = True
) -> Book:
    """Paragraphs end after one row in 8 of the source, and one in 12 of the target, at random."""
    draw, sides, rows_before, places = random.Random(0), [], [], []
    for side, rate in (0, 1 / 8), (1, 1 / 12):
        texts = [tidy(row[:2][side]) for row in rows]
        cut = _cut(texts, profile)
        place_of = {length: place for place, length in enumerate(_lengths(cut))}
        places.append([place_of.get(length) for length in _lengths([[text] for text in texts])])
        row_ends = _lengths([[text] for text in texts])
        rows_before.append([_rows_before(row_ends, length) for length in _lengths(cut)])
        breaks = {place for place in places[-1] if place and paragraphs and draw.random() < rate}
        in_han = None
        if han and not side and profile is not PLAIN:
            in_han = [[text] for text in _converter().to_han(map(" ".join, cut))]
        sides.append(Prose(cut, in_han, breaks))
    points = list(zip(*places, strict=True))
    ends = [(i, j) for i, j in dict.fromkeys(points) if i is not None and j is not None]
    kind_of = dict(zip(points[1:], (row.kind for row in rows), strict=True))
    return Book(sides[0], sides[1], ends, {end: kind_of[end] for end in ends[1:]}, rows_before)


def _cut(texts: Sequence[str], profile: Profile) -> list[list[str]]:
    return cut_sentences(list(chain(*map(split_at_punctuation, texts))), profile)


def _lengths(parts: Sequence[Sequence[str]]) -> list[int]:
    return list(accumulate((sum(map(str.isalnum, "".join(part))) for part in parts), initial=0))


def _rows_before(ends: list[int], length: int) -> float:
    return (bisect_left(ends, length) + bisect_right(ends, length) - 1) / 2
