"""Unit sequences with their likeliest translations, and the features of each such entry."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from corpus_app.learning.arrays import (
    Flags,
    Floats,
    Ints,
    bounds_of,
    concatenated,
    factorize,
    rows_of,
    span_sums,
)
from corpus_app.learning.heap import trim_heap
from translate_app.engine.text.tokens import UnitKind, kinds_of
from translate_app.engine.train.bitext import Bitext
from translate_app.engine.train.extraction import Counted, count_entries
from translate_app.engine.train.mtus import Mtus
from translate_app.engine.weights import ENTRY_FEATURES

MOST_TRANSLATIONS = 20
# How often a sequence must have had no counterpart before it may be left out.
_TIMES_DROPPED = 3
_DISCOUNT = 0.8
_ENTRIES_AT_ONCE = 300_000

# (source positions,) twice: log Pr(MTU | source unit), and log Pr(MTU | target units).
_Lexical = tuple[Floats, Floats]


class Entries(NamedTuple):
    """An entry points to one place in the bitext where it occurs."""

    spans: Ints  # (entries, 4) the Spans of that place
    features: Floats  # (entries, features) ENTRY_FEATURES, or their weighted sums after tuning
    at_break: Floats  # (entries, 2) the probability that its source starts a phrase, and ends one
    rare_source: Floats  # (entries,) 1 over the count of its source
    is_identical: Flags  # (entries,) the target is a copy of the source
    is_confirmed: Flags  # (entries,) a reviewed group, or a term whose source no pair attests


class PhraseTable(NamedTuple):
    trie: Ints  # (nodes,) of the source sequences
    first_entry: Ints  # (nodes + 1,) the bounds of each one's entries
    entries: Entries  # those past the last bound are the halves of discontinuous entries


class _Totals(NamedTuple):
    """For each entry, over all the entries that share one of its sides."""

    times: Floats  # (entries,) occurrences
    types: Floats  # (entries,) distinct entries

    @classmethod
    def of(cls, shared: Ints, times: Floats) -> "_Totals":
        return cls(*(np.bincount(shared, n).astype(np.float32)[shared] for n in (times, times > 0)))


def build_table(bitext: Bitext, mtus: Mtus, latest: int) -> PhraseTable:
    """Before the source position `latest`, what was seen once is left out unless confirmed."""
    lexical = _lexical_weights(bitext, mtus)
    trie, counted = count_entries(bitext, lexical[0][0], latest)
    trim_heap()
    targets = factorize(counted.target)[1]
    counts = [counted.times, counted.own_times][: len(lexical)]
    by_target = [_Totals.of(targets, times) for times in counts]
    del targets, counts
    # The entries of one source stay together.
    cuts = np.unique(counted.source.searchsorted(counted.source[::_ENTRIES_AT_ONCE]))
    parts, sizes = [], np.zeros(len(trie), np.int64)
    for start, end in pairwise([*cuts, len(counted.source)]):
        some = rows_of(counted, slice(start, end))
        totals = [rows_of(each, slice(start, end)) for each in by_target]
        entries, kept = _entries(bitext, mtus, lexical, some, totals)
        parts.append(rows_of(entries, kept))
        sizes += np.bincount(some.source[kept], minlength=len(trie))
    # Joining takes as much memory again as the parts.
    del counted, some
    return PhraseTable(
        trie, bounds_of(sizes).astype(np.int32), concatenated([*parts, _halves(bitext)])
    )


def _entries(
    bitext: Bitext, mtus: Mtus, lexical: list[_Lexical], counted: Counted, by_target: list[_Totals]
) -> tuple[Entries, Ints]:
    """All these entries, and the indices of those that are kept, best first for each source.

    `lexical` and `by_target` are of all the pairs and then, in a mixed bitext, of the own ones.
    """
    start, end, target_start, target_end = counted.spans.T
    count, source = counted.times, counted.source - counted.source[0]
    size, by_source = target_end - target_start, _Totals.of(source, count)
    copies = span_sums(bitext.is_copy, target_start, target_end)
    jumps = span_sums(np.diff(bitext.alignment, prepend=0) != 1, target_start + 1, target_end)
    is_identical = (copies == end - start) & (copies == size) & (jumps == 0)
    rarity = 1 / np.maximum(count, 1)
    doubt = span_sums(1 - bitext.confidence, target_start, target_end)
    columns: dict[str, Any] = dict.fromkeys(ENTRY_FEATURES, np.zeros(len(count)))
    views = zip(("", "own_"), (count, counted.own_times), lexical, by_target, strict=False)
    for prefix, times, weights, of_target in views:
        there, back = (span_sums(each, start, end) for each in weights)
        of_source = _Totals.of(source, times)
        columns |= {
            f"{prefix}forward": _smoothed(times, of_source, there),
            f"{prefix}backward": _smoothed(times, of_target, back),
            f"{prefix}lexical_forward": there,
            f"{prefix}lexical_backward": back,
            f"{prefix}rarity": 1 / np.maximum(times, 1),
            f"{prefix}rare_source": 1 / np.maximum(of_source.times, 1),
        }
    forward, backward = columns["forward"], columns["backward"]
    is_listed = counted.is_reviewed | counted.is_term
    is_new_term = counted.is_term & (np.bincount(source, counted.is_attested)[source] == 0)
    lately = np.bincount(source, counted.recent)[source]
    columns |= {
        "recent": np.log((counted.recent * np.exp(-forward) + 0.3) / (lately + 0.3)),
        "extracted": np.log((by_source.times + 1) / (counted.source_seen + 1)),
        "frequency": np.log1p(count) / 3,
        "rare_copy": rarity * is_identical,
        "rare_long": rarity * (end - start - 1),
        "rare_doubt": rarity * doubt * ~is_listed,
        "synthetic": count == 0,
        "arcs": np.ones(len(count)),
        "length": size,
        "copies": copies,
        "dropped": span_sums((mtus.sizes == 0)[mtus.ids], start, end),
        "empty": size == 0,
        "identical": is_identical,
        "outside": (count > 0) & (counted.own_times == 0) & bitext.is_mixed,
        "term": is_new_term * (end - start - 1 + columns["rare_source"]),
    }
    entries = Entries(
        counted.spans,
        np.stack([columns[name] for name in ENTRY_FEATURES], axis=1, dtype=np.float16),
        ((counted.at_break + 0.4) / (count[:, None] + 1)).clip(0.001, 0.999).astype(np.float16),
        columns["rare_source"].astype(np.float16),
        is_identical,
        counted.is_reviewed | is_new_term,
    )

    is_safe = _keeps_names(bitext, mtus, counted.spans) & ((size > 0) | (count >= _TIMES_DROPPED))
    is_sure = is_listed | is_identical
    order = np.lexsort((-forward - 0.3 * backward - columns["own_forward"], ~is_sure, source))
    rank = np.arange(len(source)) - np.searchsorted(source, source)
    is_kept = is_sure[order] | (is_safe[order] & (rank < MOST_TRANSLATIONS))
    return entries, order[is_kept & ~counted.is_stale[order]]


def _halves(bitext: Bitext) -> Entries:
    spans = bitext.discontinuous.reshape(-1, 4)
    features = np.zeros((len(spans), len(ENTRY_FEATURES)), np.float16)
    features[:, ENTRY_FEATURES.index("length")] = spans[:, 3] - spans[:, 2]
    at_break, never = np.full((len(spans), 2), 0.9, np.float16), np.zeros(len(spans), bool)
    return Entries(spans, features, at_break, never.astype(np.float16), never, ~never)


def _lexical_weights(bitext: Bitext, mtus: Mtus) -> list[_Lexical]:
    """From all the pairs and then, in a mixed bitext, from the own ones."""
    count = np.bincount(mtus.ids[bitext.first :], minlength=len(mtus.targets)).astype(float)
    unit = np.repeat(np.arange(len(bitext.vocabulary)), np.diff(mtus.first))
    # A rare unit is likely to be copied to the extent that units seen once were.
    once = np.bincount(unit, count)[unit] == 1
    count[mtus.is_copy] += (count[once & mtus.is_copy].sum() + 0.1) / (count[once].sum() + 1)

    def share(times: Floats, given: Ints) -> Floats:
        return np.asarray(times / (np.bincount(given, times)[given] + 0.5))

    def logs(times: Floats, given: Ints) -> Floats:
        return np.asarray(np.log(share(times, given), dtype=np.float32)[mtus.ids])

    counts = [count]
    if bitext.is_mixed:
        # All the pairs together count as one more occurrence of each unit.
        own = np.bincount(mtus.ids[bitext.first_own[0] :], minlength=len(count))
        counts.append(own + share(count, unit))
    return [(logs(times, unit), logs(times, mtus.targets)) for times in counts]


def _smoothed(count: Floats, given: _Totals, lexical: Floats) -> Floats:
    """Log relative frequency (entries,), backing off to `lexical` (Foster et al., 2006)."""
    spared = _DISCOUNT * given.types + 0.01
    share = np.maximum(count - _DISCOUNT, 0) + spared * np.exp(lexical)
    return np.asarray(np.log(share / (given.times + 0.01)))


def _keeps_names(bitext: Bitext, mtus: Mtus, spans: Ints) -> Flags:
    """Whether each of `spans` (n, 4) copies its numbers, invents none and drops no Latin name."""
    words = bitext.vocabulary.words
    is_number, is_name = (
        kinds_of(words) == UnitKind.NUMBER,
        np.array([w[:1].isupper() for w in words]),
    )
    source, target = bitext.source.ids, bitext.target.ids
    copied = np.bincount(bitext.alignment, bitext.is_copy, len(source))
    is_lost = (is_number[source] & (copied != 1)) | (is_name[source] & (mtus.sizes == 0)[mtus.ids])
    is_invented = is_number[target] & ~bitext.is_copy
    faults = span_sums(is_lost, *spans.T[:2]) + span_sums(is_invented, *spans.T[2:])
    return np.asarray(faults == 0)
