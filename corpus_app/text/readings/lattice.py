"""Summing over every way to cut a text into words, by the forward-backward algorithm."""

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, ahead, hash_rows


def span_keys(symbols: Ints, longest: int) -> Ints:
    """(n, longest): the keys of the spans of 1, 2… symbols that end with each of `symbols` (n,)."""
    keys = [hash_rows(0, symbols)]
    for _ in range(1, longest):
        keys.append(hash_rows(ahead(keys[-1], -1), symbols))
    return np.stack(keys, axis=1)


def span_probabilities(weights: Floats) -> Floats:
    """The probability that each span is a word, where a text weighs the product of its words.

    Both arrays are (n, longest), laid out as in `span_keys`. Every single symbol must have some
    weight, and a span that would begin before the text must have none.
    """
    count, longest = weights.shape
    places, back = np.arange(count), np.arange(1, longest)
    # Where no word crosses a gap, the text falls into independent parts. They are short, and
    # are all worked through together, one step at a time.
    first = places - (longest - 1 - np.argmax(weights[:, ::-1] > 0, axis=1))
    begins_part = np.minimum.accumulate(first[::-1])[::-1] == places
    depth = places - np.maximum.accumulate(places * begins_part)
    order = np.argsort(depth, kind="stable")
    steps = np.split(order, np.cumsum(np.bincount(depth))[:-1])[1:]

    # Each forward sum is kept as a multiple of the one before, so that none underflows.
    growth, shares = weights[:, 0].copy(), weights.copy()
    for at in steps:
        shares[at, 1:] /= growth.take(at[:, None] - back, mode="clip").cumprod(axis=1)
        growth[at] = shares[at].sum(axis=1)
    shares /= growth[:, None]
    ends_word = ahead(begins_part, 1).astype(float)
    for at in reversed(steps):
        inside = np.arange(1, min(depth[at[0]], longest) + 1)
        ends_word[at[:, None] - inside] += shares[at, : len(inside)] * ends_word[at, None]
    return np.asarray(shares * ends_word[:, None])
