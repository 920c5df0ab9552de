"""Known words with their readings, and what they alone say about a text."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import (
    MISSING,
    Flags,
    Floats,
    Ints,
    bounds_of,
    factorize,
    find,
    hash_spans,
    paired,
    ranges,
)
from corpus_app.text.readings.lattice import span_keys, span_probabilities

LONGEST_WORD = 5
# What a place in a word list is worth, beside one use in the corpus.
LISTED = 0.2
# Counts are flattened a little, since a word that a corpus uses once it tends to use again.
_COUNT_POWER = 0.85
# The share of a text that is in unknown words, where a symbol has any label known from others.
_UNKNOWN = 0.01
_TINY = 1e-12


class ReadingLexicon(NamedTuple):
    """An entry is one word with one reading. The first three arrays hold the entries end to end."""

    written: Ints
    sounds: Ints
    gaps: Ints  # SPACE, HYPHEN or NEUTRAL before each syllable
    sizes: Ints  # (entries,)
    listed: Floats  # (entries,) the uses that word lists are worth
    counts: Floats  # (entries,) the uses in the corpus
    is_name: Flags  # (entries,) whether it takes a capital


class Guess(NamedTuple):
    """What the lexicon says of n symbols. Each has `sizes` candidate labels, laid end to end."""

    sizes: Ints  # (n,)
    pairs: Ints  # (candidates,) rows of `Index.pair_labels` and `Index.pair_facts`
    probabilities: Floats  # (candidates,)
    support: Floats  # (3, candidates) from longer words: their probability, counts and listings
    gaps: Floats  # (n, 3) the probabilities of SPACE, HYPHEN and NEUTRAL before each symbol
    words: Ints  # (n,) the key of the likeliest word over each symbol
    word_starts: Ints  # (n,)
    word_ends: Ints  # (n,)
    is_name: Flags  # (n,) whether a name probably begins here


@dataclass
class Index:
    """The lexicon in one direction: from `sources` to `labels`, both laid out as its `written`.

    A pair is one source with one label, such as 人 with `lâng`.
    """

    lexicon: ReadingLexicon
    sources: Ints
    labels: Ints
    symbol_count: int

    def __post_init__(self) -> None:
        sizes = self.lexicon.sizes
        self._starts = bounds_of(sizes)[:-1]
        pairs, self._pair_at = factorize(paired(self.sources, self.labels))
        self._pair_sources, self.pair_labels = pairs >> 32, pairs & 0xFFFFFFFF
        self._first_pair = bounds_of(np.bincount(self._pair_sources, minlength=self.symbol_count))

        longer = np.flatnonzero((sizes > 1) & (sizes <= LONGEST_WORD))
        starts = self._starts[longer]
        self._keys, key_of = factorize(hash_spans(self.sources, starts, starts + sizes[longer]))
        self._entries = longer[np.argsort(key_of, kind="stable")]
        self._first_entry = bounds_of(np.bincount(key_of))

        # 0 for a symbol that is a word alone, 1 for the last of a word, 2 the first, 3 the rest.
        self._position = np.full(len(self.sources), 3)
        self._position[self._starts] -= 1
        self._position[self._starts + sizes - 1] -= 2
        self._seconds = seconds = np.flatnonzero(self._position & 1)
        self._bigrams, self._bigram_at = factorize(
            paired(self.labels[seconds - 1], self.labels[seconds])
        )
        self.weigh(self.lexicon.counts)

    def weigh(self, counts: Floats) -> None:
        """Take the corpus's uses of each entry to be `counts` (entries,)."""
        lexicon, pair_count = self.lexicon, len(self.pair_labels)
        uses = counts**_COUNT_POWER + lexicon.listed + _TINY
        self._counts, self._weights = counts, uses / uses.sum()

        def by_pair(of_entries: Floats, columns: Ints, width: int) -> Floats:
            cells, values = self._pair_at * width + columns, np.repeat(of_entries, lexicon.sizes)
            return _sums(cells, values, pair_count * width).reshape(-1, width)

        is_known = np.minimum(uses / LISTED, 1)
        in_corpus, in_words = (by_pair(values, self._position, 4) for values in (counts, is_known))
        alone = by_pair(self._weights * (lexicon.sizes == 1), lexicon.gaps, 3)
        # In an unknown word, a pair follows a space or a hyphen as often as it does in known ones.
        alone[:, :2] += _UNKNOWN * LISTED * (in_words[:, :2] + in_words[:, 2:]) / uses.sum() + _TINY
        self._single = alone.sum(axis=1)
        self._single_gaps = alone / self._single[:, None]

        sources, labels = self._pair_sources, self.pair_labels
        totals = [in_corpus.sum(axis=1), in_words.sum(axis=1)]
        tallies = [*totals, *in_corpus.T, *in_words.T]
        facts = [np.log((t + 0.2) / np.bincount(sources, t + 0.2)[sources]) for t in tallies]
        facts += [np.log1p(tally) for tally in tallies]
        facts += [np.log1p(np.bincount(by, t)[by]) for by in (sources, labels) for t in totals]
        # How often the corpus and the known words have each pair, in all and in each position.
        self.pair_facts = np.stack(facts, axis=1, dtype=np.float32) / 3
        self.pair_shares = np.exp(facts[0]) + np.exp(facts[1])
        self.source_counts = np.bincount(sources, totals[0], self.symbol_count)
        in_bigrams = np.bincount(self._bigram_at, np.repeat(is_known, lexicon.sizes)[self._seconds])
        self._is_bigram = np.append(in_bigrams > 0.1, False)

    def is_bigram(self, lefts: Ints, rights: Ints) -> Flags:
        """Whether some known word has these labels side by side, whatever its sources."""
        return self._is_bigram[find(self._bigrams, paired(lefts, rights))]

    def labels_of(self, word: Ints) -> set[tuple[int, ...]]:
        """The labels of each entry that is exactly this word of two or more symbols."""
        _, entries = self._look_up(hash_spans(word, np.array([0]), np.array([len(word)])))
        return {tuple(self.labels[at : at + len(word)].tolist()) for at in self._starts[entries]}

    def guess(self, symbols: Ints, join_odds: Floats) -> Guess:
        """Weigh every way to cut `symbols` (n,) into entries, as a unigram model of words does.

        `join_odds` (n,) scales the weight of the words that cross the gap before each symbol.
        """
        count, places, lexicon = len(symbols), np.arange(len(symbols)), self.lexicon
        first_pair = self._first_pair[symbols]
        sizes = self._first_pair[symbols + 1] - first_pair
        pairs, owners = ranges(first_pair, sizes), np.repeat(places, sizes)

        # An arc is one entry of two or more symbols, at one place in the text.
        keys = span_keys(symbols, LONGEST_WORD)
        spans, entries = self._look_up(keys[:, 1:].ravel())
        lasts, lengths = spans // (LONGEST_WORD - 1), lexicon.sizes[entries]
        firsts, cells = lasts - lengths + 1, lasts * LONGEST_WORD + lengths - 1
        odds = np.log(join_odds).cumsum()
        arcs = self._weights[entries] * np.exp(odds[lasts] - odds[firsts])

        weights = _sums(cells, arcs, keys.size).reshape(keys.shape)
        weights[:, 0] = _sums(owners, self._single[pairs], count) + _TINY
        is_word = span_probabilities(weights)
        arcs *= is_word.take(cells) / weights.take(cells)
        singles = self._single[pairs] * (is_word[:, 0] / weights[:, 0])[owners]

        # An arc's probability goes to the label and the gap that it gives each of its symbols.
        at, in_lexicon = ranges(firsts, lengths), ranges(self._starts[entries], lengths)
        arc_of = np.repeat(np.arange(len(arcs)), lengths)
        candidates = (bounds_of(sizes)[:-1] - first_pair)[at] + self._pair_at[in_lexicon]
        evidence = (arcs, self._counts[entries], lexicon.listed[entries] / LISTED)
        support = np.stack([_sums(candidates, values[arc_of], len(pairs)) for values in evidence])
        gaps = _sums(at * 3 + lexicon.gaps[in_lexicon], arcs[arc_of], count * 3).reshape(-1, 3)
        for gap in range(3):
            gaps[:, gap] += _sums(owners, singles * self._single_gaps[pairs, gap], count)

        word_starts, word_ends = places.copy(), places + 1
        is_likely = (is_word.take(cells) > 0.5)[arc_of]
        word_starts[at[is_likely]] = firsts[arc_of[is_likely]]
        word_ends[at[is_likely]] = lasts[arc_of[is_likely]] + 1
        gaps[:, 0] = np.maximum(1 - gaps[:, 1] - gaps[:, 2], 0)
        return Guess(
            sizes,
            pairs,
            singles + support[0],
            support,
            gaps,
            keys[word_ends - 1, word_ends - word_starts - 1],
            word_starts,
            word_ends,
            _sums(firsts, arcs * lexicon.is_name[entries], count) > 0.5,
        )

    def _look_up(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each entry that has one of `keys`: which key, and which entry."""
        found = find(self._keys, keys)
        known = np.flatnonzero(found != MISSING)
        firsts = self._first_entry[found[known]]
        sizes = self._first_entry[found[known] + 1] - firsts
        return np.repeat(known, sizes), self._entries[ranges(firsts, sizes)]


def _sums(groups: Ints, values: Floats, count: int) -> Floats:
    # With no values, bincount gives integers.
    return np.bincount(groups, values, count).astype(float, copy=False)
