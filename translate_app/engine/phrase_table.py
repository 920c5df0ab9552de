"""Unit sequences and their translations, extracted as by Koehn, Och and Marcu (2003)."""

from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext, Tags
from translate_app.engine.ragged import Flags, Floats, Ints, bounds_of, span_sums
from translate_app.engine.reading import Kind, kinds_of
from translate_app.engine.trie import EDGE, NO_NODE, build_trie, room_before_edge
from translate_app.engine.weights import ENTRY_FEATURES

# In units. A reviewed group or a glossary entry may be longer.
LONGEST_SOURCE, LONGEST_TARGET = 6, 9
LONGEST_CONFIRMED = 40
MOST_TRANSLATIONS = 20
# How often a sequence must have had no counterpart before it may be left out.
_TIMES_DROPPED = 3
_DISCOUNT = 0.8
# The last pair of the corpus counts e to this power times the first, in the feature `recent`.
_RECENCY = 8.0


class PhraseTable(NamedTuple):
    """An entry points to one place in the bitext where it occurs.

    The last entries, which the trie does not lead to, are the halves of discontinuous entries.
    """

    trie: Ints
    # (trie nodes + 1,): the entries of each source sequence.
    first_entry: Ints
    # (entries, 4): source start and end, target start and end.
    spans: Ints
    # (entries, ENTRY_FEATURES)
    features: Floats
    # (entries, 2): the chance that the entry's source starts a phrase, and that it ends one.
    at_break: Floats
    is_identical: Flags
    is_confirmed: Flags


def build_table(bitext: Bitext, tags: Tags) -> PhraseTable:
    occurrences, is_confirmed = _occurrences(bitext)
    start, end, target_start, target_end = occurrences.T
    trie, source_nodes, seen = _number(bitext, bitext.source.ids, start, end)
    _, target_nodes, _ = _number(bitext, bitext.target.ids, target_start, target_end)
    keys, entry = np.unique(source_nodes << 32 | target_nodes, return_inverse=True)
    source_nodes, target_nodes = keys >> 32, keys & 0xFFFFFFFF

    is_real = start > bitext.first
    count = np.bincount(entry, is_real).astype(float)
    recent = np.bincount(entry, is_real * np.exp(_RECENCY * (start / len(tags.ids) - 1)))
    breaks = bitext.source.breaks()
    at_break = [np.bincount(entry, is_real & breaks.take(at, mode="clip")) for at in (start, end)]
    is_confirmed = np.bincount(entry, is_confirmed) > 0
    forward, backward = _lexical_weights(bitext, tags)
    spans = occurrences[_best_of_each(entry, span_sums(forward, start, end))]

    start, end, target_start, target_end = spans.T
    size, total = target_end - target_start, np.bincount(source_nodes, count)[source_nodes]
    copies = span_sums(bitext.is_copy, target_start, target_end)
    jumps = span_sums(np.diff(bitext.owners, prepend=0) != 1, target_start + 1, target_end)
    is_identical = (copies == end - start) & (copies == size) & (jumps == 0)
    rarity, doubt = 1 / np.maximum(count, 1), 1 - bitext.confidence
    columns = {
        "lexical_forward": span_sums(forward, start, end),
        "lexical_backward": span_sums(backward, start, end),
        "extracted": np.log((total + 1) / (seen[source_nodes] + 1)),
        "frequency": np.log1p(count) / 3,
        "rarity": rarity,
        "rare_source": 1 / np.maximum(total, 1),
        "rare_copy": rarity * is_identical,
        "rare_long": rarity * (end - start - 1),
        "rare_doubt": rarity * span_sums(doubt, target_start, target_end) * ~is_confirmed,
        "made_up": count == 0,
        "arcs": np.ones(len(keys)),
        "length": size,
        "copies": copies,
        "dropped": span_sums(tags.sizes[tags.ids] == 0, start, end),
        "empty": size == 0,
        "identical": is_identical,
    }
    columns["forward"] = _smoothed(count, source_nodes, columns["lexical_forward"])
    columns["backward"] = _smoothed(count, target_nodes, columns["lexical_backward"])
    lately = np.bincount(source_nodes, recent)[source_nodes]
    columns["recent"] = np.log((recent * np.exp(-columns["forward"]) + 0.3) / (lately + 0.3))

    is_safe = _keeps_names(bitext, tags, spans) & ((size > 0) | (count >= _TIMES_DROPPED))
    is_sure = is_confirmed | is_identical
    order = np.lexsort((-columns["forward"] - 0.3 * columns["backward"], ~is_sure, source_nodes))
    rank = np.arange(len(keys)) - np.searchsorted(source_nodes, source_nodes)
    kept = order[is_sure[order] | (is_safe[order] & (rank < MOST_TRANSLATIONS))]

    halves = bitext.discontinuous.reshape(-1, 4)
    features = np.zeros((len(kept) + len(halves), len(ENTRY_FEATURES)), np.float16)
    for place, name in enumerate(ENTRY_FEATURES):
        features[: len(kept), place] = columns[name][kept]
    features[len(kept) :, ENTRY_FEATURES.index("length")] = halves[:, 3] - halves[:, 2]
    chances = ((np.stack(at_break, axis=1) + 0.4) / (count[:, None] + 1))[kept].clip(0.001, 0.999)
    return PhraseTable(
        trie,
        bounds_of(np.bincount(source_nodes[kept], minlength=len(trie))).astype(np.int32),
        np.concatenate([spans[kept], halves]).astype(np.int32),
        features,
        np.concatenate([chances, np.full((len(halves), 2), 0.9)]).astype(np.float16),
        np.append(is_identical[kept], np.zeros(len(halves), bool)),
        np.append(is_confirmed[kept], np.ones(len(halves), bool)),
    )


def _occurrences(bitext: Bitext) -> tuple[Ints, Flags]:
    """(occurrences, 4), and which of them are confirmed. None is there twice."""
    confirmed = bitext.confirmed
    confirmed = confirmed[np.diff(confirmed)[:, ::2].max(axis=1) <= LONGEST_CONFIRMED]
    found = _consistent_spans(bitext)
    # Groups do not overlap, so at most one starts at any position.
    starting = np.full((len(bitext.source.ids), 4), -1)
    starting[confirmed[:, 0]] = confirmed
    found = found[starting[found[:, 0], 1] != found[:, 1]]
    return np.concatenate([found, confirmed]), np.arange(len(found) + len(confirmed)) >= len(found)


def _consistent_spans(bitext: Bitext) -> Ints:
    """Source spans whose target units stand together, with the span of those."""
    source, owners = bitext.source.ids, bitext.owners
    lowest, highest = np.full(len(source), len(owners)), np.full(len(source), -1)
    np.minimum.at(lowest, owners, np.arange(len(owners)))
    np.maximum.at(highest, owners, np.arange(len(owners)))
    owned = bounds_of(np.bincount(owners, minlength=len(source)))
    room = np.where(source == EDGE, 0, room_before_edge(source))
    # One edge is an entry too: its arc ends every sentence.
    room[0] = 1
    start, low, high = np.arange(len(source)), lowest, highest
    found = []
    for length in range(1, LONGEST_SOURCE + 1):
        fits = room[start] >= length
        start = start[fits]
        low = np.minimum(low[fits], lowest[start + length - 1])
        high = np.maximum(high[fits], highest[start + length - 1])
        size = owned[start + length] - owned[start]
        is_kept = np.where(size, (high - low + 1 == size) & (size <= LONGEST_TARGET), length <= 2)
        first = np.where(size, low, 0)
        found.append(np.stack([start, start + length, first, first + size], axis=1)[is_kept])
    return np.concatenate(found)


def _number(bitext: Bitext, tokens: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints, Ints]:
    """A trie of these spans, the node of each span, and how often each node is passed."""
    sizes = end - start
    reach = np.zeros(len(tokens), np.int64)
    np.maximum.at(reach, start, sizes)
    keys, nodes = build_trie(tokens, len(bitext.vocabulary), reach)
    found, counts = np.zeros(len(start), np.int64), np.zeros(len(keys), np.int64)
    for size, level in enumerate(nodes, 1):
        found[sizes == size] = level[start[sizes == size]]
        real = level[bitext.first :]
        counts += np.bincount(real[real != NO_NODE], minlength=len(keys))
    return keys, found, counts


def _best_of_each(groups: Ints, scores: Floats) -> Ints:
    """The place of the highest score in each group; the last, if several tie."""
    best = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(best, groups, scores)
    winners = np.flatnonzero(scores >= best[groups] - 1e-6)
    places = np.zeros(len(best), np.int64)
    np.maximum.at(places, groups[winners], winners)
    return places


def _lexical_weights(bitext: Bitext, tags: Tags) -> tuple[Floats, Floats]:
    """By source position, the log chance of its tag given the source unit, and the target units."""
    count = np.bincount(tags.ids[bitext.first :], minlength=len(tags.targets)).astype(float)
    unit = np.repeat(np.arange(len(bitext.vocabulary)), np.diff(tags.first))
    # A rare unit is likely to be copied to the extent that units seen once were.
    once = np.bincount(unit, count)[unit] == 1
    count[tags.is_copy] += (count[once & tags.is_copy].sum() + 0.1) / (count[once].sum() + 1)
    forward = count / (np.bincount(unit, count)[unit] + 0.5)
    backward = count / (np.bincount(tags.targets, count)[tags.targets] + 0.5)
    return np.log(forward[tags.ids]), np.log(backward[tags.ids])


def _smoothed(count: Floats, given: Ints, lexical: Floats) -> Floats:
    """Log relative frequency, discounted in favour of the lexical weight (Foster et al., 2006)."""
    spared = _DISCOUNT * np.bincount(given, count > 0)[given] + 0.01
    share = np.maximum(count - _DISCOUNT, 0) + spared * np.exp(lexical)
    return np.asarray(np.log(share / (np.bincount(given, count)[given] + 0.01)))


def _keeps_names(bitext: Bitext, tags: Tags, spans: Ints) -> Flags:
    """Whether each entry copies its numbers, makes none up, and leaves out no Latin name."""
    words = bitext.vocabulary.words
    is_number, is_name = kinds_of(words) == Kind.NUMBER, np.array([w[:1].isupper() for w in words])
    source, target = bitext.source.ids, bitext.target.ids
    copied = np.bincount(bitext.owners, bitext.is_copy, len(source))
    is_lost = (is_number[source] & (copied != 1)) | (is_name[source] & (tags.sizes[tags.ids] == 0))
    is_invented = is_number[target] & ~bitext.is_copy
    faults = span_sums(is_lost, *spans.T[:2]) + span_sums(is_invented, *spans.T[2:])
    return np.asarray(faults == 0)
