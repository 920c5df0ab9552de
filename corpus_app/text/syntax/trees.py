"""A sentence's words with their tags and, if it has been parsed, its dependency tree."""

from collections.abc import Sequence
from typing import NamedTuple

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
