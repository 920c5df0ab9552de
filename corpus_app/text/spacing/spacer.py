"""The spacer of one corpus: it learns from spaced text and cuts new text into phrases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, zip_longest
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.spacing.decisions import ScoredGaps, choose_cuts, score_gaps, with_other_side
from corpus_app.text.spacing.model import BoundaryModel, SpacedStretch
from corpus_app.text.spacing.symbols import (
    Stretch,
    phrase_stretches,
    shows_spacing,
    split_stretches,
)
from corpus_app.text.units import pieces

# Bounds the time and memory of training, for spaced and for unspaced pairs each.
_MOST_EXAMPLES = 100_000
# The seed's weight falls from this to nothing as the corpus gains so many spaced stretches.
_SEED_WEIGHT = 0.5
_SEED_GONE_AT = 8000
# The seed is cut finer than LangGeh's four characters or so. This leans to longer phrases, and is
# halved once the corpus has so many spaced stretches to show its own habit.
_COLD_CUT_BIAS = -1.5
_COLD_HALVED_AT = 30
# Few enough for a batch's features to stay in the processor's cache.
_BATCH_CHARACTERS = 8000
# For each text, its stretches and the punctuation between them.
_Parts = list[list[Stretch | str]]


class Example(NamedTuple):
    """One sentence pair of the corpus, as training input.

    A side `is_spaced` when its author or an annotator chose the phrases. Any other side, raw or
    spaced automatically, is read as running text: how it is cut into phrases makes no difference.
    """

    source: Phrases
    target: Phrases
    source_is_spaced: bool
    target_is_spaced: bool
    reading: str = ""  # of the source, as given

    def texts(self) -> tuple[str, str]:
        """Each side as the spacer takes it, with the spaces that a person chose and no others."""
        return (
            " ".join(self.source) if self.source_is_spaced else running_text(self.source),
            " ".join(self.target) if self.target_is_spaced else running_text(self.target),
        )


class GapProbabilities(NamedTuple):
    """For each side, that a boundary belongs after each of `units(" ".join(phrases))` but the last.

    A gap that a rule settles, and every gap of a side that a person spaced, has 0 or 1.
    """

    source: Floats  # (units - 1,)
    target: Floats
    confidence: float  # that the spacing of both sides, as it stands, needs no change


@dataclass(frozen=True)
class Spacer(Storable):
    languages: Sequence[str]  # the tags of the two sides
    model: BoundaryModel

    @classmethod
    def train(
        cls,
        languages: Sequence[str],
        examples: Sequence[Example],
        seed: Sequence[Pair] = (),
        terms: tuple[Iterable[str], Iterable[str]] = ((), ()),
    ) -> "Spacer":
        """Learn from a corpus, the spaced `seed` pairs, and known phrases of each side.

        Of a very large corpus the last examples are used, so put those that matter most last.
        `terms` are phrases from outside the examples, such as a glossary's.
        """
        profiles = list(map(profile_of, languages))
        with_spacing = [e for e in examples if e.source_is_spaced or e.target_is_spaced]
        without = [e for e in examples if not (e.source_is_spaced or e.target_is_spaced)]
        spaced: list[SpacedStretch] = []
        unspaced: list[str] = []
        chosen = with_spacing[-_MOST_EXAMPLES:] + without[-_MOST_EXAMPLES:]
        for number, example in enumerate(chosen):
            for side, (phrases, is_spaced) in enumerate(
                zip(example[:2], example[2:4], strict=True)
            ):
                stretches = phrase_stretches(phrases, profiles[side], is_spaced=is_spaced)
                if is_spaced and shows_spacing(stretches):
                    spaced += [SpacedStretch(stretch, side, number) for stretch in stretches]
                else:
                    unspaced += stretches
        bias = 0.0
        if seed and (weight := _SEED_WEIGHT * (1 - len(spaced) / _SEED_GONE_AT)) > 0:
            bias = _COLD_CUT_BIAS / (1 + len(spaced) / _COLD_HALVED_AT)
            spaced += [
                SpacedStretch(stretch, side, number, weight, is_seed=True)
                for number, pair in enumerate(seed, len(with_spacing))
                for side, phrases in enumerate((pair.source, pair.target))
                for stretch in phrase_stretches(phrases, profiles[side], is_spaced=True)
            ]
        known = {
            stretch
            for profile, phrases in zip(profiles, terms, strict=True)
            for phrase in phrases
            for stretch in phrase_stretches([phrase], profile, is_spaced=True)
        }
        model = BoundaryModel.train(spaced, unspaced, sorted(known))
        model.network.output_bias[-1] += bias
        return cls(languages, model)

    def space(
        self, texts: Sequence[str], side: int, others: Sequence[str] | None = None
    ) -> list[list[str]]:
        """The phrases of each tidy text. `side` is 0 for the source and 1 for the target.

        `others` holds the other side of each pair, with its spaces if an author gave any.
        """
        if others is not None and len(others) != len(texts):
            raise ValueError(f"There are {len(texts)} texts but {len(others)} other sides.")
        found: list[list[str]] = []
        for batch in _batches(texts):
            parts, gaps = self._scored(texts[batch], side)
            if others is not None:
                gaps = with_other_side(gaps, self._scored(others[batch], 1 - side)[1])
            found += _cut(parts, gaps)
        return found

    def space_both(
        self, sources: Sequence[str], targets: Sequence[str], readings: Sequence[str] = ()
    ) -> Iterator[tuple[list[str], list[str]]]:
        """What `space` gives for each side beside the other, in half the time.

        No word of a source's given reading is cut.
        """
        for batch in _batches(sources):
            source_parts, source = self._scored(sources[batch], 0, readings[batch])
            target_parts, target = self._scored(targets[batch], 1)
            yield from zip(
                _cut(source_parts, with_other_side(source, target)),
                _cut(target_parts, with_other_side(target, source)),
                strict=True,
            )

    def gap_probabilities(self, examples: Sequence[Example]) -> Iterator[GapProbabilities]:
        """How likely each gap is to be a boundary, whatever an automatic side has there now."""
        texts = [example.texts() for example in examples]
        sources, targets = [text for text, _ in texts], [text for _, text in texts]
        for batch in _batches(sources):
            own = examples[batch]
            source_parts, source = self._scored(sources[batch], 0, [e.reading for e in own])
            target_parts, target = self._scored(targets[batch], 1)
            by_side = (
                _by_offset(source_parts, with_other_side(source, target)),
                _by_offset(target_parts, with_other_side(target, source)),
            )
            for example, *found in zip(own, *by_side, strict=True):
                first, second = map(_at_units, example[:2], example[2:4], found)
                yield GapProbabilities(first[0], second[0], first[1] * second[1])

    def _scored(
        self, texts: Sequence[str], side: int, readings: Sequence[str] = ()
    ) -> tuple[_Parts, ScoredGaps]:
        profile = profile_of(self.languages[side])
        parts = [
            split_stretches(text, profile, reading)
            for text, reading in zip_longest(texts, readings, fillvalue="")
        ]
        return parts, score_gaps(self.model, parts, side)


def _batches(texts: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= _BATCH_CHARACTERS or end == len(texts):
            yield slice(start, end)
            start, size = end, 0


def _cut(texts: _Parts, gaps: ScoredGaps) -> list[list[str]]:
    # With the edge rows gone, the distance from one cut to the next is a phrase's length.
    cuts = np.flatnonzero(choose_cuts(gaps)[~gaps.rows.is_edge])
    lengths = iter(np.diff(cuts, prepend=-1).tolist())
    return [_phrases(text, lengths) for text in texts]


def _by_offset(texts: _Parts, gaps: ScoredGaps) -> Iterator[dict[int, float]]:
    """For each text, the probability of a cut after so many characters other than spaces."""
    probabilities = iter(gaps.probabilities[~gaps.rows.is_edge].tolist())
    for text in texts:
        slices = [p for part in text for p in ([part] if isinstance(part, str) else part.pieces)]
        own = [
            probability
            for part in text
            for probability in (
                [1.0] if isinstance(part, str) else islice(probabilities, len(part.pieces))
            )
        ]
        yield dict(zip(_ends(slices), own, strict=True))


def _at_units(phrases: Phrases, is_spaced: bool, found: dict[int, float]) -> tuple[Floats, float]:
    """One side's probabilities (units - 1,), and the chance that its spacing is right."""
    gaps, cuts = _ends(pieces(" ".join(phrases)))[:-1], set(_ends(phrases))
    is_cut = [gap in cuts for gap in gaps]
    probabilities = np.array(is_cut if is_spaced else [found.get(gap, 0) for gap in gaps], float)
    return probabilities, float(np.where(is_cut, probabilities, 1 - probabilities).prod())


def _ends(slices: Iterable[str]) -> list[int]:
    return list(accumulate(len(text) - text.count(" ") for text in slices))


def _phrases(text: list[Stretch | str], lengths: Iterator[int]) -> list[str]:
    phrases = []
    for part in text:
        if isinstance(part, str):
            phrases.append(part)
            continue
        end = 0
        while end < len(part.pieces):
            start, end = end, end + next(lengths)
            phrases.append("".join(part.pieces[start:end]).strip())
    return phrases
