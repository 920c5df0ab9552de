"""A document's keywords, by log-likelihood against other text, and a summary that rests on them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from corpus_app.learning.arrays import Floats, Ints, ahead, find, hash_rows
from corpus_app.text.meaning.sentence import LETTERS, Sentence, Span
from corpus_app.text.readings.segmenter import Segmenter
from corpus_app.text.recurring import MAX_UNITS, longest_recurring, numbered
from corpus_app.text.units import HAN

_LEAST_COUNT = 2
# G² for p < 0.05.
_LEAST_KEYNESS = 3.84
# A keyword repeats a better one if one is part of the other, and has this share of its count.
_SAME_KEYWORD = 0.5
# A sentence repeats another if this share of the shorter one's bigrams is in both.
_SAME_SENTENCE = 0.6
_NOT_HAN = regex.compile(f"[^{HAN}]", regex.V1)


class Keyword(NamedTuple):
    text: str
    occurrences: int
    elsewhere: int  # occurrences in the other text
    score: float  # G², or with no other text, its occurrences times its length
    sentences: frozenset[int]  # the numbers of those that hold it


def keywords(
    sentences: Sequence[Sentence], others: Sequence[Sentence], segmenter: Segmenter, limit: int
) -> list[Keyword]:
    """Words and longest recurring strings that are commoner here than in `others`, best first."""
    symbols, starts = numbered(sentence.keys for sentence in [*sentences, *others])
    end = int(starts[len(sentences)]) if others else len(symbols)
    own, rest = symbols[:end], symbols[end:]
    if not own.any():
        return []
    places, sizes = _candidates(sentences, own, starts, segmenter)
    counts, elsewhere = np.zeros((2, len(places)), np.int64)
    hashes = dict(enumerate(_hashes(symbols), 1))
    for size in np.unique(sizes).tolist():
        rows = np.flatnonzero(sizes == size)
        wanted, firsts = np.unique(hashes[size][places[rows]], return_index=True)
        found = find(wanted, hashes[size])
        for tally, part in (counts, found[:end]), (elsewhere, found[end:]):
            tally[rows[firsts]] = np.bincount(part[part >= 0], minlength=len(wanted))
    if rest.any():
        scores = keyness(counts, elsewhere, int(np.count_nonzero(own)), int(np.count_nonzero(rest)))
        is_key = scores >= _LEAST_KEYNESS
    else:
        scores, is_key = counts * sizes.astype(float), counts > 0
    ranked = np.flatnonzero(is_key & (counts >= _LEAST_COUNT))

    chosen: dict[str, Keyword] = {}
    for row in ranked[np.lexsort((-sizes[ranked], -scores[ranked]))].tolist():
        place, size, count = int(places[row]), int(sizes[row]), int(counts[row])
        key = "".join(f" {symbol} " for symbol in own[place : place + size])
        if any(_repeats(key, count, other, k.occurrences) for other, k in chosen.items()):
            continue
        at = np.flatnonzero(hashes[size][:end] == hashes[size][place])
        number, *holding = (np.searchsorted(starts, [place, *at], side="right") - 1).tolist()
        start = place - int(starts[number])
        text = sentences[number].written(Span(start, start + size))
        score = round(float(scores[row]), 1)
        chosen[key] = Keyword(text, count, int(elsewhere[row]), score, frozenset(holding))
        if len(chosen) == limit:
            break
    return list(chosen.values())


def keyness(counts: Ints, elsewhere: Ints, size: int, other_size: int) -> Floats:
    """G² (Rayson and Garside, 2000), made negative for what is rarer here than elsewhere."""
    rate = (counts + elsewhere) / (size + other_size)
    total = np.zeros(len(counts))
    for seen, expected in (counts, rate * size), (elsewhere, rate * other_size):
        some = seen > 0
        total[some] += 2 * seen[some] * np.log(seen[some] / expected[some])
    return np.where(counts * other_size > elsewhere * size, total, -total)


def _candidates(
    sentences: Sequence[Sentence], symbols: Ints, starts: Ints, segmenter: Segmenter
) -> tuple[Ints, Ints]:
    """Places and sizes: words, and recurring strings of whole words. Not one Han character."""
    spans: list[tuple[int, int]] = []
    bounds = np.zeros(len(symbols) + 1, bool)
    in_han = segmenter.segment(_NOT_HAN.sub("。", sentence.outline) for sentence in sentences)
    for sentence, first, words in zip(sentences, starts.tolist(), in_han, strict=False):
        in_letters = [(n, n + 1) for n, sign in enumerate(sentence.outline) if sign == LETTERS]
        for start, end in words + in_letters:
            bounds[first + start] = bounds[first + end] = True
        spans += [(first + start, end - start) for start, end in words if end - start > 1]
        spans += [(first + start, 1) for start, _ in in_letters]
    for string in longest_recurring(symbols, _LEAST_COUNT):
        if bounds[string.place] and bounds[string.place + string.size]:
            spans.append((string.place, string.size))
    places, sizes = np.array(spans, np.int64).reshape(-1, 2).T
    return places[sizes <= MAX_UNITS], sizes[sizes <= MAX_UNITS]


def _hashes(symbols: Ints) -> Iterator[Ints]:
    """For each size from 1, a key for the string of that size at each place."""
    keys: Ints = np.zeros(len(symbols), np.int64)
    for offset in range(MAX_UNITS):
        yield (keys := hash_rows(keys, ahead(symbols, offset)))


def _repeats(key: str, count: int, other: str, other_count: int) -> bool:
    is_nested = key in other or other in key
    return is_nested and min(count, other_count) >= _SAME_KEYWORD * max(count, other_count)


def summary(
    sides: Sequence[Sequence[Sentence]], found: Sequence[Sequence[Keyword]], limit: int
) -> list[int]:
    """The numbers of the pairs that score highest on both sides' keywords, in order.

    A keyword counts half as much each time that it is covered, so the pairs differ in subject.
    """
    words = [word for own in found for word in own]
    weights = np.log1p([word.score for word in words])
    holds = np.zeros((len(sides[0]), len(words)))
    for column, word in enumerate(words):
        holds[list(word.sentences), column] = 1
    # By the root, or the longest sentence would always win, or else a bare heading.
    lengths = [math.sqrt(sum(len(s.keys) for s in pair) or 1) for pair in zip(*sides, strict=True)]
    chosen: dict[int, set[tuple[str, str]]] = {}
    while len(chosen) < limit:
        scores = holds @ weights / lengths
        for number in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist():
            bigrams = {bigram for side in sides for bigram in pairwise(side[number].keys)}
            if not any(_is_near(bigrams, other) for other in chosen.values()):
                break
            holds[number] = 0
        else:
            break
        chosen[number] = bigrams
        weights[holds[number] > 0] /= 2
        holds[number] = 0
    return sorted(chosen)


def _is_near(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> bool:
    return len(one & other) >= _SAME_SENTENCE * min(len(one), len(other))
