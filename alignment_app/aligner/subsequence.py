"""Longest common subsequences of a whole batch of pairs at once."""

import numpy as np

from corpus_app.learning.arrays import Flags, Ints


def on_longest_subsequence(matches: Flags) -> Flags:
    """Which of the `matches` (I, J, B) are part of some longest common subsequence."""
    before = _subsequence_lengths(matches)
    after = _subsequence_lengths(matches[::-1, ::-1])[::-1, ::-1]
    return np.asarray(matches & (before[:-1, :-1] + after[1:, 1:] == before[-1, -1] - 1))


def _subsequence_lengths(matches: Flags) -> Ints:
    """The textbook LCS table (I + 1, J + 1, B) of `matches` (I, J, B), filled a row at a time."""
    height, width, size = matches.shape
    lengths = np.zeros((height + 1, width + 1, size), np.int16)
    for above, row, matched in zip(lengths, lengths[1:], matches, strict=False):
        np.maximum.accumulate(np.maximum(above[1:], above[:-1] + matched), out=row[1:])
    return lengths
