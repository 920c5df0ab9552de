"""What the rankers see: the lexicon's guess, and the symbols and words round each place."""

from collections.abc import Sequence

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead, bounds_of, hash_rows, ranges
from corpus_app.text.readings.lexicon import Guess, Index
from corpus_app.text.readings.neighbours import NeighbourCounts
from corpus_app.text.readings.ranker import Cases, best_of
from corpus_app.text.readings.symbols import EDGE, HAN, HYPHEN, NEUTRAL, SILENT, SPACE

# For SPACE, HYPHEN, NEUTRAL and TOUCHING. A space weighs against a word but does not forbid it:
# phrase spaces can fall inside words, and writers differ over hyphens.
_JOIN_ODDS = np.array([0.05, 30, 1, 1])
# Less likely candidates are dropped before ranking, for speed.
_LEAST_PROBABILITY = 0.0005
# Added to each gap's probability in the lexicon, which knows nothing of new words.
_GAP_DOUBT = np.array([0.1, 0.1, 0.02])


def join_odds(gaps: Ints) -> Floats:
    return _JOIN_ODDS[gaps]


def open_gaps(kinds: Ints, gaps: Ints) -> Flags:
    """The gaps that the text does not settle: between Han and a syllable, with no hyphen."""
    is_spoken = np.minimum(kinds, ahead(kinds, -1)) >= HAN
    return np.asarray(is_spoken & beside_han(kinds) & (gaps != HYPHEN) & (gaps != NEUTRAL))


def beside_han(kinds: Ints) -> Flags:
    return np.asarray((kinds == HAN) | (ahead(kinds, -1) == HAN))


def label_cases(
    index: Index,
    seen: NeighbourCounts,
    symbols: Ints,
    gaps: Ints,
    guess: Guess,
    is_open: Flags,
    keep_all: bool = False,
) -> tuple[Ints, Cases]:
    """The places among `is_open` that have candidates, and the choice of a label at each."""
    places = np.arange(len(symbols))
    owners = np.repeat(places, guess.sizes)
    is_likely = guess.probabilities + 0.01 * index.pair_shares[guess.pairs] > _LEAST_PROBABILITY
    kept = np.flatnonzero(is_open[owners] & (is_likely | keep_all))
    owners, pairs, prior = owners[kept], guess.pairs[kept], guess.probabilities[kept]
    labels, sizes = index.pair_labels[pairs], np.bincount(owners, minlength=len(symbols))
    at = np.flatnonzero(sizes)

    far_left, left, right, far_right = _neighbours(symbols)
    gaps_after, guessed = ahead(gaps, 1), symbols.copy()
    guessed[at] = labels[best_of(sizes[at], prior)]
    contexts = [
        (guess.words,),
        (places - guess.word_starts, guess.word_ends - places),
        (guess.words[guess.word_starts - 1],),
        (guess.words.take(guess.word_ends, mode="wrap"),),
        (gaps, gaps_after),
        (left,),
        (right,),
        (left, gaps),
        (right, gaps_after),
        (left, far_left),
        (right, far_right),
        (left, right),
        (ahead(guessed, -1),),
        (ahead(guessed, 1),),
    ]

    support = guess.support[:, kept]
    measures = [np.log(prior + 1e-5), prior, np.log(support[0] + 1e-4) / 4, *np.log1p(support)]
    # Whether the label makes part of a known word with one of its neighbour's candidates.
    rights = ranges(bounds_of(sizes)[owners + 1], sizes[owners + 1])
    lefts = np.repeat(np.arange(len(owners)), sizes[owners + 1])
    is_bigram = index.is_bigram(labels[lefts], labels[rights])
    lefts, rights = lefts[is_bigram], rights[is_bigram]
    for own, other in ((lefts, rights), (rights, lefts)):
        likelihood = np.bincount(own, prior[other], len(owners))
        measures += [likelihood, likelihood > 0]
    for own_count in seen.get(symbols, owners, labels):
        total = np.bincount(owners, own_count)[owners]
        measures += [np.log1p(own_count), own_count > 0, np.log1p(total - own_count)]
        measures.append((own_count + 0.1) / (total + 0.5))
    for of_gaps in (gaps == HYPHEN, gaps == SPACE, guess.gaps[:, HYPHEN], symbols == left):
        measures += [of_gaps[owners], of_gaps[owners + 1]]
    measures += [left[owners] < SILENT, right[owners] < SILENT]
    return at, Cases(
        sizes[at],
        _keys([(symbols,), *((symbols, *context) for context in contexts)], at),
        labels,
        np.hstack([np.array(measures, np.float32).T, index.pair_facts[pairs]]),
    )


def gap_cases(
    kinds: Ints, symbols: Ints, gaps: Ints, sounds: Ints, guess: Guess
) -> tuple[Ints, Cases]:
    """The places of the open gaps, and the choice of SPACE, HYPHEN or NEUTRAL at each."""
    at, line = np.flatnonzero(open_gaps(kinds, gaps)), np.cumsum(kinds == EDGE)
    # In a line that has spaces between its characters, the lack of one says something too.
    is_spaced = np.bincount(line, (gaps == SPACE) & beside_han(kinds))[line] > 0
    far_left, left, right, _ = _neighbours(symbols)
    word_before, sound_before = ahead(guess.words, -1), ahead(sounds, -1)
    size = guess.word_ends - guess.word_starts
    is_inside = guess.word_starts < np.arange(len(symbols))
    shape = hash_rows(ahead(size, -1), size, is_inside)
    contexts: list[tuple[Ints | Flags, ...]] = [
        (gaps, is_spaced),
        (gaps, is_spaced, shape),
        (shape, np.minimum(far_left, SILENT), np.minimum(right, SILENT)),
        (shape, left == symbols, far_left == symbols),
        (left, is_inside),
        (symbols, is_inside),
        (left, symbols),
        (far_left, left),
        (symbols, right),
        (far_left, left, symbols),
        (left, symbols, right),
        (sound_before, shape),
        (sounds, shape),
        (sound_before, sounds),
        (word_before, is_inside),
        (guess.words, is_inside),
        (word_before, shape),
        (guess.words, shape),
        (word_before, guess.words),
        (guess.words, guess.words.take(guess.word_ends, mode="wrap")),
        (word_before, guess.words[ahead(guess.word_starts, -1) - 1]),
    ]
    prior, labels = guess.gaps[at], np.tile([SPACE, HYPHEN, NEUTRAL], len(at))
    # A doubled character is nearly always one word, listed or not.
    prior[(left == symbols)[at] & (gaps[at] != SPACE)] = 0, 1, 0
    measures = [np.log(prior + _GAP_DOUBT), prior, np.log(prior + 1e-5) / 4]
    return at, Cases(
        np.full(len(at), 3),
        _keys(contexts, at),
        labels,
        np.array([*map(np.ravel, measures), labels == SPACE, labels == HYPHEN], np.float32).T,
    )


def _neighbours(symbols: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """The two symbols on either side, which never come from another line."""
    left, right = ahead(symbols, -1), ahead(symbols, 1)
    return ahead(left, -1) * (left != EDGE), left, right, ahead(right, 1) * (right != EDGE)


def _keys(contexts: Sequence[tuple[Ints | Flags, ...]], at: Ints) -> Ints:
    """(cases, contexts): a key for each context of up to three parts, at each place of `at`."""
    parts = np.zeros((3, len(contexts), len(at)), np.int64)
    for number, context in enumerate(contexts):
        for part, values in enumerate(context):
            parts[part, number] = values[at]
    keys = hash_rows(np.arange(len(contexts))[:, None], *parts)
    return keys.T.astype(np.int32, order="C")
