"""The evidence for and against a link, for every source phrase against every target phrase.

The built-in network takes features in the order that they have here, so fit it again after any
change: `python -m benchmarks.alignment_weights DATA`.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.dictionary import KnownLinks, phrase_hashes
from alignment_app.aligner.similarity import ComparedPair, similarities
from alignment_app.aligner.subsequence import on_longest_subsequence
from corpus_app.learning.alignment.batches import ALIKE, BatchSide, EncodedPairs, PairBatch
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import Flags, Floats, Ints
from corpus_app.text.pairs import Pair

_BRACKETS_AND_QUOTES = "Ps", "Pe", "Pi", "Pf"


class PhraseEvidence(NamedTuple):
    """One side of a batch."""

    features: Floats  # (features, S, B), 0 in the padding
    sizes: Floats  # (S, B) in units
    hashes: Ints  # (S, B) of the text


class Evidence(NamedTuple):
    pairs: Ints  # (B,) the index of each pair
    links: list[Floats]  # features of a link, each (S, T, B)
    source: PhraseEvidence
    target: PhraseEvidence
    has_encoder: bool  # its features are then among those of the links


def evidence(pairs: Sequence[Pair], lexicon: Lexicon, known: KnownLinks) -> Iterator[Evidence]:
    """For the alignable pairs, a batch at a time."""
    text = EncodedPairs(pairs, lexicon.languages, lexicon.ids)
    hashes = phrase_hashes(text.phrases)
    ids = known.encode(hashes)
    written = np.array([np.log(list(map(len, text.phrases))), list(map(_encloses, text.phrases))])
    alignable = text.alignable()
    is_compared = np.array([isinstance(pair, ComparedPair) for pair in pairs], bool)[alignable]
    for batch in chain(*map(text.batches, (alignable[~is_compared], alignable[is_compared]))):
        similarity = similarities(batch, pairs)
        sides = batch.source, batch.target
        own_ids = [ids[side.phrases] for side in sides]
        times_linked = known.counts.get(own_ids[0][:, None], own_ids[1][None])
        masses, of_units = _from_units(batch, lexicon, times_linked > 0, similarity)
        described, marks, shares = [], [], []
        for n, side in enumerate(sides):
            sizes, means = _unit_means(side, lexicon, n)
            seen, *uses = known.uses[n].take(own_ids[n], axis=1)
            features = [
                np.ones_like(sizes),
                *means,
                np.log(np.maximum(sizes, 1)),
                masses[0].sum(axis=1 - n) / np.maximum(sizes, 1),  # the share that is aligned
                *written.take(side.phrases, axis=1),
                seen / (seen + 2),
                *(times / (seen + 1) for times in uses),
            ]
            stacked = np.array(features, np.float32) * (sizes > 0)
            described.append(PhraseEvidence(stacked, sizes, hashes[side.phrases]))
            marks.append(means[0] == 1)
            shares.append(times_linked / (seen[:, None] + 1 if n == 0 else seen + 1))
        source, target = described
        links = [
            *of_units,
            *_from_masses(masses, source.sizes[:, None], target.sizes),
            np.minimum(times_linked, 1),
            *shares,
            abs(_middles(source.sizes)[:, None] - _middles(target.sizes)),
            (marks[0][:, None] ^ marks[1]).astype(np.float32),
            (marks[0][:, None] & marks[1]).astype(np.float32),
        ]
        yield Evidence(batch.pairs, links, source, target, similarity is not None)


def _from_units(
    batch: PairBatch, lexicon: Lexicon, is_known: Flags, similarity: Floats | None
) -> tuple[list[Floats], list[Floats]]:
    """Masses and features, each (S, T, B) like `is_known`, from the word alignment.

    A mass counts the units that are aligned in a link: by both HMMs, and then by each.
    """
    source, target = batch.source, batch.target
    _, width, size = is_known.shape
    cell_of = (source.phrase_of * width * size)[:, None] + (
        target.phrase_of * size + np.arange(size)
    )

    def by_phrases(values: Floats | Flags) -> Floats:
        sums = np.bincount(cell_of.ravel(), values.ravel(), is_known.size)
        return sums.astype(np.float32).reshape(is_known.shape)

    # The encoder steers the HMMs too. Units with a cosine of 0.2 are neither alike nor unlike.
    bias = None if similarity is None else np.exp(8 * (similarity - 0.2))
    forward, backward = lexicon.align(batch, bias)
    agreed = np.sqrt(forward.posterior * backward.posterior)
    strength = np.sqrt(forward.emission * backward.emission)
    # How much likelier two units are together than by chance: pointwise mutual information.
    association = np.log(strength / np.sqrt(forward.frequency * backward.frequency) + 0.001)
    # IBM model 1, which ignores order, finds the units that moved too far for the HMM.
    anywhere = forward.emission / (forward.emission.sum(axis=0) + forward.frequency / 10)
    anywhere *= backward.emission / (
        backward.emission.sum(axis=1, keepdims=True) + backward.frequency / 10
    )
    # Particles such as 的 find a partner anywhere, which seldom makes a link.
    rarity = 1 / (1 + 100 * backward.frequency) * (1 / (1 + 100 * forward.frequency))
    # In the sausage of a phrase, its units also match those of its known translations.
    is_present = source.present[:, None] & target.present
    matches = ((batch.likeness == ALIKE) | is_known.take(cell_of)) & is_present
    masses = list(map(by_phrases, (agreed, forward.posterior, backward.posterior)))
    features = [
        np.log(by_phrases(agreed * rarity) + 0.03),
        np.minimum(by_phrases(agreed * strength / (strength + 0.02)), 1),
        by_phrases(agreed * association) / (3 * masses[0] + 0.3),
        np.log1p(by_phrases(np.maximum(association - 1.5, 0))),
        np.minimum(by_phrases(anywhere), 1),
        np.minimum(by_phrases(batch.likeness * is_present * rarity) / ALIKE, 1),
        np.minimum(by_phrases(on_longest_subsequence(matches)), 1),
    ]
    if similarity is not None:
        features += _from_encoder(similarity, is_present, agreed, by_phrases)
    return masses, features


def _from_encoder(
    similarity: Floats,
    is_present: Flags,
    agreed: Floats,
    by_phrases: Callable[[Floats | Flags], Floats],
) -> list[Floats]:
    """Features (S, T, B) from arrays (I, J, B), with softmaxes as in Dou and Neubig (2021)."""
    found = [
        3 * by_phrases(similarity * is_present) / np.maximum(by_phrases(is_present), 1),
        3 * by_phrases(similarity * agreed) / (by_phrases(agreed) + 0.1),
    ]
    for sharpness in 8, 25:
        odds = np.exp(sharpness * similarity) * is_present
        forward, backward = (odds / (odds.sum(axis=n, keepdims=True) + 1e-9) for n in (0, 1))
        found += [np.log(by_phrases(each) + 0.01) for each in (forward, backward)]
        found.append(np.minimum(by_phrases(np.sqrt(forward * backward)), 1))
    return found


def _from_masses(masses: list[Floats], source_sizes: Floats, target_sizes: Floats) -> list[Floats]:
    """A link against its rivals and neighbours. Every array broadcasts to (S, T, B)."""
    mass, forward, backward = masses
    of_source, of_target = mass.sum(axis=1, keepdims=True), mass.sum(axis=0, keepdims=True)
    elsewhere = np.log(of_source - mass + 0.1), np.log(of_target - mass + 0.1)
    around = np.zeros((mass.shape[0] + 2, mass.shape[1] + 2, mass.shape[2]), np.float32)
    around[1:-1, 1:-1] = np.minimum(mass, 1)
    return [
        *(np.log(each + 0.01) for each in masses),
        around[1:-1, 1:-1],
        forward / np.maximum(target_sizes, 1),
        backward / np.maximum(source_sizes, 1),
        mass / (np.maximum(of_source, of_target) + 0.001),
        np.minimum(*elsewhere),
        np.maximum(*elsewhere),
        np.maximum(around[:-2, 1:-1], around[2:, 1:-1]),
        np.maximum(around[1:-1, :-2], around[1:-1, 2:]),
    ]


def _unit_means(side: BatchSide, lexicon: Lexicon, number: int) -> tuple[Floats, list[Floats]]:
    """Each phrase's size, and how far its units are marks, frequent and unseen: each (S, B)."""
    size = side.phrases.shape[1]
    cells = (side.phrase_of * size + np.arange(size))[side.present]
    units = side.units[side.present]

    def sums(values: Floats | Flags | None) -> Floats:
        return np.bincount(cells, values, side.phrases.size).astype(np.float32).reshape(-1, size)

    sizes = sums(None)
    columns = (
        side.is_mark[side.present],
        np.log(lexicon.frequency(number, units)) / 3,
        1 / (1 + lexicon.occurrences[number].take(units)),
    )
    return sizes, [sums(column) / np.maximum(sizes, 1) for column in columns]


def _middles(sizes: Floats) -> Floats:
    """Where each phrase stands in its sentence, from 0 to 1, given their `sizes` (S, B)."""
    return np.asarray((sizes.cumsum(axis=0) - sizes / 2) / sizes.sum(axis=0))


def _encloses(phrase: str) -> bool:
    """Quotation marks and brackets are often on one side only."""
    return phrase[0] in "\"'" or unicodedata.category(phrase[0]) in _BRACKETS_AND_QUOTES
