"""Numbering every short sequence of a text, for the phrase table and the n-gram models.

A trie is one sorted array of keys, `parent << 32 | token`, and a node is a place in that array.
Node 0 is the root, and node `token + 1` is the sequence of that token alone.
"""

import numpy as np

from translate_app.engine.ragged import Ints, find

# The token that stands between sentences, and the one for whatever training never saw.
EDGE, UNKNOWN = 0, 1
NO_NODE = -1


def build_trie(tokens: Ints, vocabulary: int, reach: Ints) -> tuple[Ints, list[Ints]]:
    """The keys, and for each length from 1 the node that starts at each position.

    Sequences that start at position i are numbered up to the length `reach[i]`.
    """
    keys = [np.array([-1]), np.arange(vocabulary)]
    nodes: list[Ints] = [(tokens + 1).astype(np.int32)]
    size = vocabulary + 1
    for length in range(2, int(reach.max(initial=1)) + 1):
        starts = np.flatnonzero(reach >= length)
        found, places = np.unique(
            _key(nodes[-1][starts], tokens[starts + length - 1]), return_inverse=True
        )
        nodes.append(np.full(len(tokens), NO_NODE, np.int32))
        nodes[-1][starts] = places + size
        keys.append(found)
        size += len(found)
    return np.concatenate(keys), nodes


def match_trie(keys: Ints, tokens: Ints) -> tuple[Ints, Ints, Ints]:
    """The start, end and node of every sequence in `tokens` that the trie holds."""
    starts: Ints = np.arange(len(tokens))
    ends, nodes = starts + 1, tokens + 1
    found = []
    while len(starts):
        found.append(np.stack([starts, ends, nodes]))
        nodes = find(keys, _key(nodes, tokens.take(ends, mode="clip")))
        goes_on = (nodes != NO_NODE) & (ends < len(tokens))
        starts, ends, nodes = starts[goes_on], ends[goes_on] + 1, nodes[goes_on]
    starts, ends, nodes = np.concatenate(found, axis=1)
    return starts, ends, nodes


def room_before_edge(tokens: Ints) -> Ints:
    """For each position, the distance to the next edge after it; 0 for the last position."""
    edges = np.flatnonzero(tokens == EDGE)
    positions = np.arange(len(tokens))
    return edges.take(np.searchsorted(edges, positions, "right"), mode="clip") - positions


def neighbours(tokens: Ints, reach: int) -> dict[int, Ints]:
    """By distance, the token that far from each position; an edge beyond the sentence."""
    found = {0: tokens}
    for side in (-1, 1):
        for distance in range(side, side * (reach + 1), side):
            is_past = found[distance - side] == EDGE
            found[distance] = np.where(is_past, EDGE, np.roll(tokens, -distance))
    return found


def _key(parents: Ints, tokens: Ints) -> Ints:
    return parents.astype(np.int64) << 32 | tokens
