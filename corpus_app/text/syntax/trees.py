"""A sentence's words with their tags and, if it has been parsed, its dependency tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.compiled import compiled

TAGS = (
    *("NOUN", "VERB", "ADJ", "ADV", "PRON", "PROPN", "NUM", "DET", "ADP", "AUX"),
    *("PART", "CCONJ", "SCONJ", "INTJ", "PUNCT", "SYM", "X"),
)
TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}
ROOT, UNSPECIFIED = "root", "dep"


class Tree(NamedTuple):
    """Words count from 1, and the head of the root is 0. Without a parse, both lists are empty."""

    words: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()


def is_tree(heads: Sequence[int]) -> bool:
    """Whether exactly one word is the root, and all the others lead up to it."""
    if list(heads).count(0) != 1 or not all(0 <= head <= len(heads) for head in heads):
        return False
    return len(top_down(heads)) == len(heads)


def top_down(heads: Sequence[int]) -> list[int]:
    """The words that lead up to the root, each after its head."""
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        dependents[head].append(word)
    order = list(dependents[0])
    for word in order:
        order += dependents[word]
    return order


def subtree_spans(heads: Sequence[int]) -> list[tuple[int, int]]:
    """For each word, the first and the last word of its subtree."""
    spans = [(word, word) for word in range(len(heads) + 1)]
    for word in reversed(top_down(heads)):
        (first, last), (left, right) = spans[heads[word - 1]], spans[word]
        spans[heads[word - 1]] = min(first, left), max(last, right)
    return spans[1:]


def best_heads(scores: Floats) -> list[int]:
    """The tree with one root and no crossing arcs whose arcs score most (Eisner, 1996).

    `scores` (words, words + 1) has a row for each dependent, and a column for each head from 0.
    """
    heads: list[int] = _eisner(np.ascontiguousarray(scores, np.float64)).tolist()
    return heads


@compiled
def _eisner(scores: Floats) -> Ints:
    size = len(scores)
    # Both are indexed by (head, other end). In an open span the other end is the head's dependent,
    # and may still get dependents beyond it. A closed span is finished on that side.
    closed, opened = np.zeros((size, size)), np.zeros((size, size))
    closed_at, opened_at = np.zeros((size, size), np.int64), np.zeros((size, size), np.int64)
    for width in range(1, size):
        for left in range(size - width):
            right = left + width
            inside, cut = -np.inf, left
            for middle in range(left, right):
                total = closed[left, middle] + closed[right, middle + 1]
                if total > inside:
                    inside, cut = total, middle
            for head, end, step in (left, right, 1), (right, left, -1):
                opened[head, end], opened_at[head, end] = inside + scores[end, head + 1], cut
                closed[head, end], closed_at[head, end] = -np.inf, end
                for middle in range(head + step, end + step, step):
                    total = opened[head, middle] + closed[middle, end]
                    if total > closed[head, end]:
                        closed[head, end], closed_at[head, end] = total, middle

    root = int(np.argmax(closed[:, 0] + closed[:, size - 1] + scores[:, 0]))
    heads = np.zeros(size, np.int64)
    waiting = [(root, 0), (root, size - 1)]
    while waiting:
        head, end = waiting.pop()
        if head != end:
            dependent = closed_at[head, end]
            heads[dependent] = head + 1
            left, right, cut = (
                min(head, dependent),
                max(head, dependent),
                opened_at[head, dependent],
            )
            waiting += [(dependent, end), (left, cut), (right, cut + 1)]
    return heads
