"""Finding the best dependency tree from the scores of its arcs."""

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.compiled import compiled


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
