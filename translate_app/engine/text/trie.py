"""Numbering every short sequence of a text, for the phrase table and the n-gram models.

A trie is one sorted array of keys, `parent << 32 | token`, and a node is an index into that array.
Node 0 is the root, and node `token + 1` is the sequence of that token alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import MISSING, Ints, factorize, find, paired

# The token that stands between sentences, and the one for whatever training never saw.
EOS, UNKNOWN = 0, 1


class Level(NamedTuple):
    """The sequences of one length."""

    keys: Ints  # their part of the trie. That of the first level opens with the root
    starts: Ints  # (occurrences,) sorted positions
    nodes: Ints  # (occurrences,) the node of the sequence that starts there


def trie_levels(tokens: Ints, vocabulary: int, reach: Ints, protected: Ints) -> Iterator[Level]:
    """For each length from 1, the sequences that start at position i and are within `reach[i]`.

    The arrays are (positions,). A sequence of several tokens that occurs once is left out, unless
    it is within `protected[i]`.
    """
    starts, nodes = np.arange(len(tokens), dtype=np.int32), (tokens + 1).astype(np.int32)
    yield Level(np.arange(-1, vocabulary), starts, nodes)
    size = vocabulary + 1
    for length in range(2, int(reach.max(initial=1)) + 1):
        goes_on = reach[starts] >= length
        starts = starts[goes_on]
        keys, places = factorize(paired(nodes[goes_on], tokens[starts + length - 1]))
        is_kept = np.bincount(places) > 1
        is_kept[places[protected[starts] >= length]] = True
        starts, places = starts[is_kept[places]], places[is_kept[places]]
        keys, nodes = keys[is_kept], np.cumsum(is_kept, dtype=np.int32)[places] + (size - 1)
        yield Level(keys, starts, nodes)
        size += len(keys)


def match_trie(keys: Ints, tokens: Ints) -> tuple[Ints, Ints, Ints]:
    """The start, end and node, each (matches,), of every sequence of `tokens` in the trie."""
    starts: Ints = np.arange(len(tokens))
    ends, nodes = starts + 1, tokens + 1
    found = []
    while len(starts):
        found.append(np.stack([starts, ends, nodes]))
        nodes = find(keys, paired(nodes, tokens.take(ends, mode="clip")))
        goes_on = (nodes != MISSING) & (ends < len(tokens))
        starts, ends, nodes = starts[goes_on], ends[goes_on] + 1, nodes[goes_on]
    starts, ends, nodes = np.concatenate(found, axis=1)
    return starts, ends, nodes


def room_before_eos(tokens: Ints, most: int) -> Ints:
    """(positions,): the distance to the next EOS, up to `most`; 0 for the last position."""
    room = np.full(len(tokens), most, np.int8)
    for distance in range(most - 1, 0, -1):
        room[:-distance][tokens[distance:] == EOS] = distance
    room[-1] = 0
    return room


def neighbours(tokens: Ints, reach: int) -> dict[int, Ints]:
    """By distance, the token (positions,) that far from each; EOS beyond the sentence."""
    found = {0: tokens}
    for side in (-1, 1):
        for distance in range(side, side * (reach + 1), side):
            is_past = found[distance - side] == EOS
            found[distance] = np.where(is_past, EOS, np.roll(tokens, -distance))
    return found
