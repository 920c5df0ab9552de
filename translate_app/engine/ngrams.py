"""N-gram models as back-off automata, which is the form that the decoder reads."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from translate_app.engine.ragged import Floats, Ints, bounds_of
from translate_app.engine.trie import NO_NODE, build_trie, room_before_edge

# The paper's bigram model has no smoothing. This floor lets some path win all the same.
UNSEEN_BIGRAM = 1e-7


class Automata(NamedTuple):
    """One or more models. Each array but `roots` has a value for each node of their tries."""

    roots: Ints
    token: Ints
    # The children of a node run up to the first child of the next, so there is one value more.
    first_child: Ints
    # The node without its first token.
    suffix: Ints
    # The longest suffix that anything follows: all that the model must remember here.
    state: Ints
    log_probability: Floats
    log_backoff: Floats


class _Counts(NamedTuple):
    parent: Ints
    token: Ints
    suffix: Ints
    seen: Ints
    # The nodes of each length, from 1.
    levels: list[slice]
    # By position, the longest n-gram that ends there.
    longest: Ints


def kneser_ney(tokens: Ints, vocabulary: int, order: int) -> tuple[Automata, Floats]:
    """Interpolated Kneser-Ney with three discounts (Chen and Goodman, 1998).

    `tokens` has an edge before each sentence and after the last. With the model comes the log
    probability that it gives each of those tokens.
    """
    counts = _count(tokens, vocabulary, order)
    size = len(counts.seen)
    # Below the top order an n-gram counts once for each token seen before it. One that opens a
    # sentence has none, and keeps its own count.
    predecessors = np.bincount(counts.suffix[1:], minlength=size)
    adjusted = np.where(predecessors > 0, predecessors, counts.seen)
    probability, backoff = np.full(size, 1 / vocabulary), np.ones(size)
    for level in counts.levels:
        count, parent = adjusted[level], counts.parent[level]
        discount = _discounts(count)[np.minimum(count, 3)]
        totals = np.bincount(parent, count, size)
        np.divide(np.bincount(parent, discount, size), totals, out=backoff, where=totals > 0)
        probability[level] = (count - discount) / np.maximum(totals[parent], 1)
        probability[level] += backoff[parent] * probability[counts.suffix[level]]
    return _automaton(counts, probability, backoff), np.log(probability[counts.longest])


def phrase_bigrams(phrases: Ints, vocabulary: int, by_units: Floats) -> Automata:
    """A phrase bigram model smoothed by the unit model, as a factor on that model's probability.

    `by_units` is the log probability that the unit model gives each phrase in its place. The
    smoothing is Witten and Bell's (1991). After an unknown phrase the factor is 1.
    """
    counts = _count(phrases, vocabulary, 2)
    size = len(counts.seen)
    base = np.exp(np.bincount(counts.longest, by_units, size) / np.maximum(counts.seen, 1))
    followers = np.bincount(counts.parent[1:], minlength=size)
    backoff = (followers + 1e-9) / (np.where(followers, counts.seen, 0) + followers + 1e-9)
    seen_factor = counts.seen / (counts.seen + followers).clip(min=1)[counts.parent] / (base + 1e-9)
    factor = backoff[counts.parent] + seen_factor
    factor[counts.levels[0]] = 1
    return _automaton(counts, factor, backoff)


def floored_bigrams(tokens: Ints, vocabulary: int) -> Automata:
    """The paper's model: relative frequencies, and a floor for a bigram never seen."""
    counts = _count(tokens, vocabulary, 2)
    probability = counts.seen / np.maximum(counts.seen[counts.parent], 1)
    probability[counts.levels[0]] = UNSEEN_BIGRAM
    return _automaton(counts, probability, np.ones(len(probability)))


def together(models: Sequence[Automata]) -> Automata:
    shifts = bounds_of(np.array([len(model.token) for model in models]))
    shifted = [
        model._replace(
            roots=model.roots + shift,
            first_child=model.first_child[: None if model is models[-1] else -1] + shift,
            suffix=model.suffix + shift,
            state=model.state + shift,
        )
        for model, shift in zip(models, shifts.tolist(), strict=False)
    ]
    return Automata(*map(np.concatenate, zip(*shifted, strict=True)))


def _count(tokens: Ints, vocabulary: int, order: int) -> _Counts:
    keys, nodes = build_trie(tokens, vocabulary, np.minimum(room_before_edge(tokens) + 1, order))
    suffix, seen = np.zeros(len(keys), np.int32), np.zeros(len(keys), np.int64)
    seen[1 : vocabulary + 1] = np.bincount(tokens[1:], minlength=vocabulary)
    levels = [slice(1, vocabulary + 1)]
    longest = nodes[0].copy()
    for before, (shorter, longer) in enumerate(pairwise(nodes), 1):
        starts = np.flatnonzero(longer != NO_NODE)
        suffix[longer[starts]] = shorter[starts + 1]
        longest[starts + before] = longer[starts]
        seen += np.bincount(longer[starts], minlength=len(keys))
        levels.append(slice(levels[-1].stop, longer.max() + 1))
    return _Counts(keys >> 32, keys.astype(np.int32), suffix, seen, levels, longest)


def _discounts(counts: Ints) -> Floats:
    """What to take from a count of 0, 1, 2, and 3 or more."""
    # One is added, and the result bounded, for corpora too small for the estimate.
    having = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    count = np.arange(1, 4)
    scale = having[0] / (having[0] + 2 * having[1])
    estimate = count - (count + 1) * scale * having[1:] / having[:-1]
    return np.concatenate([[0], np.clip(estimate, 0.3, [0.95, 1.4, 1.8])])


def _automaton(counts: _Counts, probability: Floats, backoff: Floats) -> Automata:
    size = len(probability)
    first_child = np.searchsorted(counts.parent, np.arange(size + 1)).astype(np.int32)
    state = np.arange(size, dtype=np.int32)
    is_leaf = np.diff(first_child) == 0
    for level in counts.levels:
        state[level] = np.where(is_leaf[level], state[counts.suffix[level]], state[level])
    logs = np.log([probability.clip(min=1e-30), backoff]).astype(np.float32)
    return Automata(np.zeros(1, np.int32), counts.token, first_child, counts.suffix, state, *logs)
