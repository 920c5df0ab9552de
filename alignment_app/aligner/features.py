"""The evidence for and against a link, for every source phrase against every target phrase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.weights import LINK_WEIGHTS
from corpus_app.learning.alignment.batches import BatchSide, EncodedPairs, PairBatch
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Flags, Floats, Ints
from corpus_app.text.pairs import Pair


class Candidates(NamedTuple):
    """N possible links."""

    pair: Ints  # (N,) the index of the pair
    source: Ints  # (N,) the position of the source phrase
    target: Ints  # (N,) and of the target phrase
    features: Floats  # (features, N), in the order of LINK_WEIGHTS


def candidates(
    pairs: Sequence[Pair], lexicon: Lexicon, links: KnownLinks, left_out: Ints | None = None
) -> Iterator[Candidates]:
    """Every possible link of the alignable pairs, a batch at a time.

    `left_out` (pairs,) is the index that each had in training `links`, so that its own links are
    no evidence.
    """
    text = EncodedPairs(pairs, lexicon.languages, lexicon.ids)
    phrase_ids = links.encode(text.phrases)
    for batch in text.batches(text.alignable()):
        known = links.are_linked(
            phrase_ids[batch.source.phrases],
            phrase_ids[batch.target.phrases],
            None if left_out is None else left_out[batch.pairs],
        )
        source_sizes = _per_phrase(batch.source, batch.source.present)[:, None]
        target_sizes = _per_phrase(batch.target, batch.target.present)[None]
        named = {
            "bias": np.ones(known.shape, np.float32),
            **_from_units(batch, lexicon, known),
            **_from_shape(batch, source_sizes, target_sizes),
        }
        features = np.empty((len(LINK_WEIGHTS), *known.shape), np.float32)
        for plane, name in zip(features, LINK_WEIGHTS, strict=True):
            plane[...] = named[name]
        cells = np.flatnonzero(source_sizes * target_sizes)
        source, target, column = np.unravel_index(cells, known.shape)
        chosen = features.reshape(len(features), -1).take(cells, axis=1)
        yield Candidates(batch.pairs[column], source, target, chosen)


def _from_units(batch: PairBatch, lexicon: Lexicon, known: Flags) -> dict[str, Floats]:
    """Features (S, T, B) from the word alignment. `known` (S, T, B) marks the known links."""
    _, source, target = batch
    _, width, size = known.shape
    cell_of = (source.phrase_of * width * size)[:, None] + (
        target.phrase_of * size + np.arange(size)
    )

    def by_phrases(values: Floats | Flags) -> Floats:
        sums = np.bincount(cell_of.ravel(), values.ravel(), known.size)
        return sums.astype(np.float32).reshape(known.shape)

    forward, backward = lexicon.align(batch)
    agreed = np.sqrt(forward.posterior * backward.posterior)
    strength = np.sqrt(forward.emission * backward.emission)
    # IBM model 1, which ignores order, finds the units that moved too far for the HMM.
    anywhere = forward.emission / (forward.emission.sum(axis=0) + forward.frequency / 10)
    anywhere *= backward.emission / (
        backward.emission.sum(axis=1, keepdims=True) + backward.frequency / 10
    )
    # Particles such as 的 find a partner anywhere, which seldom makes a link.
    rarity = 1 / (1 + 100 * backward.frequency) * (1 / (1 + 100 * forward.frequency))
    # In the sausage of a phrase, its units also match those of its known translations.
    matches = (source.spellings[:, None] == target.spellings) | known.take(cell_of)
    matches &= source.present[:, None] & target.present
    return {
        **_from_mass(by_phrases(agreed)),
        "rare_mass": np.log(by_phrases(agreed * rarity) + 0.03),
        "attested_mass": np.minimum(by_phrases(agreed * strength / (strength + 0.02)), 1),
        "unordered_mass": np.minimum(by_phrases(anywhere), 1),
        "sausage_lcs": np.minimum(by_phrases(on_longest_subsequence(matches)), 1),
        "in_dictionary": known.astype(np.float32),
    }


def _from_mass(mass: Floats) -> dict[str, Floats]:
    """A link against its rivals. `mass` (S, T, B) is how many units the two HMMs align in it."""
    of_source, of_target = mass.sum(axis=1, keepdims=True), mass.sum(axis=0, keepdims=True)
    source_elsewhere = np.log(of_source - mass + 0.1)
    target_elsewhere = np.log(of_target - mass + 0.1)
    around = np.zeros((mass.shape[0] + 2, mass.shape[1] + 2, mass.shape[2]), np.float32)
    around[1:-1, 1:-1] = np.minimum(mass, 1)
    return {
        "mass": np.log(mass + 0.01),
        "share": mass / (np.maximum(of_source, of_target) + 0.001),
        "less_elsewhere": np.minimum(source_elsewhere, target_elsewhere),
        "more_elsewhere": np.maximum(source_elsewhere, target_elsewhere),
        "source_neighbour": np.maximum(around[:-2, 1:-1], around[2:, 1:-1]),
        "target_neighbour": np.maximum(around[1:-1, :-2], around[1:-1, 2:]),
    }


def _from_shape(batch: PairBatch, source_sizes: Floats, target_sizes: Floats) -> dict[str, Floats]:
    """Features that broadcast to (S, T, B), from phrase lengths (S, 1, B) and (1, T, B)."""
    _, source, target = batch
    source_mark = _per_phrase(source, source.present & ~source.is_mark)[:, None] == 0
    target_mark = _per_phrase(target, target.present & ~target.is_mark)[None] == 0
    source_middle = (source_sizes.cumsum(axis=0) - source_sizes / 2) / source_sizes.sum(axis=0)
    target_middle = (target_sizes.cumsum(axis=1) - target_sizes / 2) / target_sizes.sum(axis=1)
    return {
        "source_size": np.log(np.maximum(source_sizes, 1)),
        "target_size": np.log(np.maximum(target_sizes, 1)),
        "distance": abs(source_middle - target_middle),
        "one_mark": (source_mark ^ target_mark).astype(np.float32),
        "two_marks": (source_mark & target_mark).astype(np.float32),
    }


def _per_phrase(side: BatchSide, counted: Flags) -> Floats:
    """How many of each phrase's units are `counted` (I, B): (S, B)."""
    size = side.phrases.shape[1]
    cells = (side.phrase_of * size + np.arange(size))[counted]
    return np.bincount(cells, minlength=side.phrases.size).astype(np.float32).reshape(-1, size)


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
