"""Laying out a pair's two trees, one upright and one hanging, with its phrase links between."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from corpus_app.syntax.analysis import Analysis
from corpus_app.syntax.words import shown
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import unit_count

# In pixels. Heights are counted outwards from the line that runs between the two sentences.
_HAN_WIDTH, _NARROWEST, _MARGIN = 20, 58, 10
_PHRASES, _WORDS, _TAGS, _ARCS, _A_LEVEL = 34, 50, 76, 86, 24


class Label(NamedTuple):
    x: int
    y: int
    text: str
    is_proposed: bool = False


class Arc(NamedTuple):
    path: str
    arrow: str
    label: Label


class Row(NamedTuple):
    words: list[Label]
    tags: list[Label]
    arcs: list[Arc]
    # Each phrase's left edge, top edge and width.
    phrases: list[tuple[int, int, int]]


class Drawing(NamedTuple):
    rows: list[Row]
    links: list[str]
    top: int
    width: int
    height: int


def draw(work: Pair, analyses: Sequence[Analysis]) -> Drawing:
    edges = [list(accumulate(map(_width, map(shown, own.words)), initial=0)) for own in analyses]
    width = max(own[-1] for own in edges)
    edges = [[x + (width - own[-1]) // 2 for x in own] for own in edges]
    rows = list(map(_row, analyses, work[:2], edges, (-1, 1)))
    upper, lower = ([x + size // 2 for x, _, size in row.phrases] for row in rows)
    links = [
        f"M{upper[s]},{-_PHRASES} C{upper[s]},0 {lower[t]},0 {lower[t]},{_PHRASES}"
        for s, t in work.links
    ]
    up, down = (max([_ARCS, *(abs(a.label.y) for a in row.arcs)]) + 2 * _MARGIN for row in rows)
    return Drawing(rows, links, -up, width, up + down)


def _row(analysis: Analysis, phrases: Phrases, edges: list[int], outwards: int) -> Row:
    tree, given = analysis.tree, analysis.given
    middles = [(left + right) // 2 for left, right in pairwise(edges)]
    arcs, levels = [], _levels(tree.heads)
    for x, head, relation, level in zip(middles, tree.heads, tree.relations, levels, strict=False):
        foot, top = outwards * _ARCS, outwards * (_ARCS + _A_LEVEL * level)
        # An arc leaves its head a little to one side, and so keeps clear of the arrow there.
        start = middles[head - 1] + (8 if middles[head - 1] < x else -8) if head else x
        path = f"M{start},{foot} V{top} H{x} V{foot}"
        arrow = f"M{x},{foot} l-4,{8 * outwards} h8 z"
        arcs.append(Arc(path, arrow, Label((start + x) // 2, top, relation, not given.heads)))
    # Where each unit begins, with the units of a word spread evenly over it.
    places = [
        left + (right - left) * n // (word.end - word.start)
        for word, (left, right) in zip(analysis.words, pairwise(edges), strict=True)
        for n in range(word.end - word.start)
    ] + edges[-1:]
    cuts = [places[n] for n in accumulate(map(unit_count, phrases), initial=0)]
    top = outwards * _WORDS - (_WORDS - _PHRASES)
    return Row(
        [
            Label(x, outwards * _WORDS, shown(w))
            for x, w in zip(middles, analysis.words, strict=True)
        ],
        [
            Label(x, outwards * _TAGS, tag, not known)
            for x, tag, known in zip(middles, tree.tags, given.tags, strict=True)
        ],
        arcs,
        [(left + 2, top, max(right - left - 4, 0)) for left, right in pairwise(cuts)],
    )


def _levels(heads: Sequence[int]) -> list[int]:
    """An arc stands one level above the highest that it spans, and the root's above all."""
    spans = [sorted((word, head)) for word, head in enumerate(heads, 1)]
    highest, levels = [0] * (len(heads) + 1), [0] * len(heads)
    for n in sorted(range(len(heads)), key=lambda n: (not heads[n], spans[n][1] - spans[n][0])):
        left, right = spans[n] if heads[n] else (0, len(highest))
        levels[n] = 1 + max(highest[left:right])
        highest[left:right] = [levels[n]] * (right - left)
    return levels


def _width(text: str) -> int:
    halves = sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
    return max(halves * _HAN_WIDTH // 2 + 2 * _MARGIN, _NARROWEST)
