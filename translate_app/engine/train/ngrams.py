"""N-gram models as back-off automata, which is the form that the decoder reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, concatenated
from translate_app.engine.text.trie import room_before_eos, trie_levels

# The paper's bigram model has no smoothing. This floor lets some path win all the same.
UNSEEN_BIGRAM = 1e-7


class NgramModels(NamedTuple):
    """One or more models, as tries. Each array is (nodes,) unless it says otherwise."""

    roots: Ints  # (models,)
    token: Ints  # the last of the node's n-gram
    first_child: Ints  # (nodes + 1,) the bounds of each node's children
    suffix: Ints  # the node without its first token
    state: Ints  # the longest suffix that anything follows: all that the model must remember
    log_probability: Floats
    log_backoff: Floats


class _Counts(NamedTuple):
    parent: Ints  # (nodes,), as are the next three
    token: Ints
    suffix: Ints
    seen: Ints
    levels: list[slice]  # the nodes of each length, from 1
    left_out: list[int]  # for each length, how many n-grams were pruned
    longest: Ints  # (positions,) the node of the longest n-gram that ends there


def kneser_ney(
    tokens: Ints, vocabulary: int, order: int, latest: int = 0
) -> tuple[NgramModels, Floats]:
    """Interpolated Kneser-Ney with three discounts (Chen and Goodman, 1998).

    `tokens` (positions,) has EOS round each sentence. With the model comes the log probability
    (positions,) that it gives each token. An n-gram that occurs once, before the position `latest`,
    is counted but not kept: its share goes to the shorter ones.
    """
    counts = _count(tokens, vocabulary, order, latest)
    seen, size = counts.seen, len(counts.seen)
    # An n-gram counts once for each token seen before it, so each longer one that ends in it takes
    # back its repeats. One that opens a sentence, or is of the top order, keeps its own count.
    adjusted = seen - np.bincount(counts.suffix[1:], seen[1:] - 1, size).astype(np.int32)
    followers_left_out = (seen - np.bincount(counts.parent[1:], seen[1:], size)).clip(min=0)
    probability, backoff = np.full(size, 1 / vocabulary), np.ones(size)
    for level, left_out in zip(counts.levels, counts.left_out, strict=True):
        count, parent = adjusted[level], counts.parent[level]
        discount = _discounts(count, left_out)[np.minimum(count, 3)]
        totals, spared = (
            np.bincount(parent, part)[parent] + followers_left_out[parent]
            for part in (count, discount)
        )
        backoff[parent] = np.divide(spared, totals, out=np.ones(len(parent)), where=totals > 0)
        probability[level] = (count - discount) / np.maximum(totals, 1)
        probability[level] += backoff[parent] * probability[counts.suffix[level]]
    return _automaton(counts, probability, backoff), np.log(probability)[counts.longest]


def phrase_bigrams(phrases: Ints, vocabulary: int, by_units: Floats) -> NgramModels:
    """A phrase bigram model smoothed by the unit model, as a factor on that model's probability.

    `by_units` (n,) is the log probability that the unit model gives each of `phrases` (n,). The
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


def floored_bigrams(tokens: Ints, vocabulary: int) -> NgramModels:
    """The paper's model: relative frequencies in `tokens` (n,), and a floor for the unseen."""
    counts = _count(tokens, vocabulary, 2)
    probability = counts.seen / np.maximum(counts.seen[counts.parent], 1)
    probability[counts.levels[0]] = UNSEEN_BIGRAM
    return _automaton(counts, probability, np.ones(len(probability)))


def stack_models(models: Sequence[NgramModels]) -> NgramModels:
    """Several models as one set of arrays, which is what the compiled search takes."""
    shifted, shift = [], 0
    for model in models:
        nodes = {name: getattr(model, name) + shift for name in ("roots", "suffix", "state")}
        first_child = model.first_child[: None if model is models[-1] else -1] + shift
        shifted.append(model._replace(first_child=first_child, **nodes))
        shift += len(model.token)
    return concatenated(shifted)


def _count(tokens: Ints, vocabulary: int, order: int, latest: int = 0) -> _Counts:
    reach = room_before_eos(tokens, order - 1) + 1
    protected = reach * (np.arange(len(tokens)) >= latest)
    found = trie_levels(tokens, vocabulary, reach, protected)
    first_keys, _, longest = next(found)
    keys, suffixes = [first_keys], [np.zeros(vocabulary + 1, np.int32)]
    seen = [np.bincount(longest[1:], minlength=vocabulary + 1)]
    levels, left_out = [slice(1, vocabulary + 1)], [0]
    # By position, the n-gram of the level before that starts there.
    shorter, longest = longest.copy(), longest.copy()
    for length, (level_keys, starts, nodes) in enumerate(found, 2):
        first = levels[-1].stop
        suffix = np.zeros(len(level_keys), np.int32)
        suffix[nodes - first] = shorter[starts + 1]
        shorter[starts] = longest[starts + length - 1] = nodes
        keys.append(level_keys)
        suffixes.append(suffix)
        seen.append(np.bincount(nodes - first))
        levels.append(slice(first, first + len(level_keys)))
        left_out.append(int((reach >= length).sum()) - len(starts))
    trie = np.concatenate(keys)
    columns = trie >> 32, trie, np.concatenate(suffixes), np.concatenate(seen)
    parent, token, suffix, times = (column.astype(np.int32) for column in columns)
    return _Counts(parent, token, suffix, times, levels, left_out, longest)


def _discounts(counts: Ints, left_out: int) -> Floats:
    """From one order's `counts` (n-grams,), what to take off a count of 0, 1, 2, and 3 or more."""
    # One is added, and the result bounded, for corpora too small for the estimate.
    having = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    having[0] += left_out
    count = np.arange(1, 4)
    scale = having[0] / (having[0] + 2 * having[1])
    estimate = count - (count + 1) * scale * having[1:] / having[:-1]
    return np.concatenate([[0], np.clip(estimate, 0.3, [0.95, 1.4, 1.8])])


def _automaton(counts: _Counts, probability: Floats, backoff: Floats) -> NgramModels:
    """`probability` and `backoff` are (nodes,)."""
    size = len(probability)
    first_child = np.searchsorted(counts.parent, np.arange(size + 1)).astype(np.int32)
    state = np.arange(size, dtype=np.int32)
    is_leaf = np.diff(first_child) == 0
    for level in counts.levels:
        state[level] = np.where(is_leaf[level], state[counts.suffix[level]], state[level])
    logs = (np.log(p.clip(min=1e-30)).astype(np.float32) for p in (probability, backoff))
    return NgramModels(
        np.zeros(1, np.int32), counts.token, first_child, counts.suffix, state, *logs
    )
