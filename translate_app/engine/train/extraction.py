"""Phrase extraction over units, as by Koehn, Och and Marcu (2003).

The sequences of one length are counted at a time, so only their occurrences are in memory.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import (
    MISSING,
    Flags,
    Floats,
    Ints,
    bounds_of,
    concatenated,
    factorize,
    hash_rows,
    hash_spans,
    span_sums,
)
from corpus_app.learning.heap import trim_heap
from translate_app.engine.text.trie import EOS, Level, room_before_eos, trie_levels
from translate_app.engine.train.bitext import Bitext, Rank

# In units. A reviewed group or a glossary entry may be longer.
LONGEST_SOURCE, LONGEST_TARGET = 6, 9
LONGEST_CONFIRMED = 40
# The last pair of the corpus counts e to this power times the first, in `recent`.
_RECENCY = 8.0


class Counted(NamedTuple):
    """Each array is (entries,) unless it says otherwise. Entries are sorted by their source."""

    source: Ints  # a node of the trie
    target: Ints  # a hash of the target units
    spans: Ints  # (entries, 4) the Spans of one occurrence
    times: Floats
    own_times: Floats  # in the corpus's own pairs
    recent: Floats  # `times`, with later occurrences weighing more
    at_break: Floats  # (entries, 2) how often its source started a phrase, and ended one
    source_seen: Floats  # how often its source started any entry, of this length or longer
    is_reviewed: Flags
    is_term: Flags
    is_attested: Flags  # an own or a reference pair has it
    is_stale: Flags  # several units, unconfirmed, and seen just once, before the latest units


def count_entries(bitext: Bitext, scores: Floats, latest: int) -> tuple[Ints, Counted]:
    """A trie of the sources, and their entries.

    An entry points to the occurrence with the best sum of `scores` (source positions,).
    Before the position `latest`, a source that was seen once is left out unless it is confirmed.
    """
    reach, protected = np.zeros((2, len(bitext.source.ids)), np.int8)
    for length, (spans, is_confirmed) in enumerate(_occurrences(bitext), 1):
        reach[spans[:, 0]] = protected[spans[is_confirmed, 0]] = length
    protected[latest:] = reach[latest:]
    levels = trie_levels(bitext.source.ids, len(bitext.vocabulary), reach, protected)
    keys, counted = [], []
    for level, occurrences in zip(levels, _occurrences(bitext), strict=False):
        keys.append(level.keys)
        counted.append(_count(bitext, level, *occurrences, scores, latest))
    trim_heap()
    return np.concatenate(keys), concatenated(counted)


def _count(
    bitext: Bitext, level: Level, spans: Ints, is_confirmed: Flags, scores: Floats, latest: int
) -> Counted:
    """The entries of one length, from `spans` (occurrences, 4), `is_confirmed` (occurrences,)."""
    source = np.full(len(scores), MISSING, np.int32)
    source[level.starts] = level.nodes
    is_kept = source[spans[:, 0]] != MISSING
    spans, is_confirmed, source = spans[is_kept], is_confirmed[is_kept], source[spans[is_kept, 0]]
    start, end, target_start, target_end = spans.T
    target = hash_spans(bitext.target.ids, target_start, target_end)
    _, entry = factorize(hash_rows(hash_rows(source), target))
    best = _best_of_each(entry, span_sums(scores, start, end))
    best = best[np.argsort(source[best], kind="stable")]
    is_real, breaks = start > bitext.first, bitext.source.breaks()

    def summed(values: Floats | Flags) -> Floats:
        return np.bincount(entry, values)[entry[best]].astype(np.float32)

    times, rank = summed(is_real), bitext.ranks[start]
    is_reviewed, is_term = (summed(is_confirmed & (rank == r)) > 0 for r in (Rank.OWN, Rank.TERM))
    is_long_ago = (start[best] < latest) & (end[best] - start[best] > 1)
    seen = np.bincount(level.nodes, level.starts >= bitext.first)
    return Counted(
        source[best],
        target[best],
        spans[best],
        times,
        summed(rank >= Rank.STAND_IN),
        summed(is_real * np.exp(_RECENCY * (start / len(breaks) - 1))),
        np.stack([summed(is_real & breaks.take(at, mode="clip")) for at in (start, end)], axis=1),
        seen[source[best]].astype(np.float32),
        is_reviewed,
        is_term,
        summed((rank == Rank.REFERENCE) | (rank == Rank.OWN)) > 0,
        is_long_ago & (times == 1) & ~is_reviewed & ~is_term,
    )


def _occurrences(bitext: Bitext) -> Iterator[tuple[Ints, Flags]]:
    """For each length of source from 1, spans (occurrences, 4), and which are confirmed."""
    sizes = np.diff(bitext.confirmed)[:, ::2]
    lengths = np.where(sizes.max(axis=1) <= LONGEST_CONFIRMED, sizes[:, 0], 0)
    consistent = _consistent_spans(bitext)
    for length in range(1, max(LONGEST_SOURCE, lengths.max(initial=0)) + 1):
        confirmed = bitext.confirmed[lengths == length]
        found = next(consistent, confirmed[:0])
        found = np.concatenate([found[~np.isin(found[:, 0], confirmed[:, 0])], confirmed])
        yield found, np.arange(len(found)) >= len(found) - len(confirmed)


def _consistent_spans(bitext: Bitext) -> Iterator[Ints]:
    """For each length, the Spans (n, 4) of the sources whose target units stand together."""
    source, alignment = bitext.source.ids, bitext.alignment
    lowest, highest = (np.full(len(source), none, np.int32) for none in (len(alignment), -1))
    np.minimum.at(lowest, alignment, np.arange(len(alignment), dtype=np.int32))
    np.maximum.at(highest, alignment, np.arange(len(alignment), dtype=np.int32))
    aligned = bounds_of(np.bincount(alignment, minlength=len(source))).astype(np.int32)
    room = np.where(source == EOS, 0, room_before_eos(source, LONGEST_SOURCE))
    # One EOS is an entry too: its arc ends every sentence.
    room[0] = 1

    def spans(length: int) -> Ints:
        start = np.flatnonzero(room >= length).astype(np.int32)
        low, high = lowest[start], highest[start]
        for offset in range(1, length):
            low = np.minimum(low, lowest[start + offset])
            high = np.maximum(high, highest[start + offset])
        size = aligned[start + length] - aligned[start]
        is_kept = np.where(size, (high - low + 1 == size) & (size <= LONGEST_TARGET), length <= 2)
        first = np.where(size, low, 0)
        return np.stack([start, start + length, first, first + size], axis=1)[is_kept]

    return map(spans, range(1, LONGEST_SOURCE + 1))


def _best_of_each(groups: Ints, scores: Floats) -> Ints:
    """Group ids (n,) and `scores` (n,) to the index (groups,) of each one's last highest score."""
    best = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(best, groups, scores)
    winners = np.flatnonzero(scores >= best[groups] - 1e-6)
    places = np.zeros(len(best), np.int64)
    np.maximum.at(places, groups[winners], winners)
    return places
