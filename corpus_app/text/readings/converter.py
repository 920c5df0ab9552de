"""Proposing readings for Han and Han-lô text, and Han for romanized text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice, pairwise
from typing import NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.storage import Storable
from corpus_app.text.readings.joining import join_han, join_romanized
from corpus_app.text.readings.lexicon import Index
from corpus_app.text.readings.matching import without_flags
from corpus_app.text.readings.model import Analysis, Choices, Model
from corpus_app.text.readings.spelling import Script, respell
from corpus_app.text.readings.symbols import (
    HAN,
    JOINERS,
    NEUTRAL,
    NUMBER,
    SILENT,
    SPACE,
    SYLLABLE,
    Lines,
    kind_of,
)

_LINES_AT_ONCE = 500


class ProposedWord(NamedTuple):
    """A word, `units(line)[start:end]`, and the reading or the Han that is proposed for it."""

    start: int
    end: int
    text: str
    counts: tuple[int, ...]  # syllables for each unit, as in `matching.Word`
    confidence: float  # that every syllable or character is right


@dataclass
class Converter(Storable):
    model: Model

    @classmethod
    def train(
        cls, sentences: Iterable[tuple[str, str]] = (), word_list: Iterable[tuple[str, str]] = ()
    ) -> Self:
        """Both hold (text, reading), in any romanization. What does not match is ignored.

        Sentences come oldest first. A listed word may have several readings, divided by `/`.
        """
        return cls(Model.train(sentences, word_list))

    def propose_readings(
        self, texts: Iterable[str], script: Script = "tailo", *, digits: bool = False
    ) -> list[list[ProposedWord]]:
        """The words of each line. An unknown character stands for itself, with confidence 0."""
        proposals = []
        for lines in self._batches(texts):
            read = self.model.read(lines)
            syllables = self._syllables(lines, read, script, digits)
            joined = [
                JOINERS[gap].strip() + syllable if syllable else ""
                for gap, syllable in zip(read.gaps.tolist(), syllables, strict=True)
            ]
            proposals += _words(lines, joined, read.gaps, read.sounds.confidence)
        return proposals

    def propose_han(self, texts: Iterable[str]) -> list[list[ProposedWord]]:
        """The words of each line, as its hyphens give them, in the corpus's characters."""
        proposals = []
        for lines in self._batches(texts):
            choices, gaps = self.model.write(lines)
            written = self._characters(lines, choices)
            for place in np.flatnonzero(gaps != SPACE).tolist():
                if kind_of(written[place - 1]) == kind_of(written[place]) == SYLLABLE:
                    written[place] = JOINERS[gaps[place]] + written[place]
            proposals += _words(lines, written, gaps, choices.confidence)
        return proposals

    def romanize(
        self, texts: Iterable[str], script: Script = "tailo", *, digits: bool = False
    ) -> list[str]:
        """Each line as running text, with word hyphens and Western punctuation."""
        converted = []
        for lines in self._batches(map(without_flags, texts)):
            read = self.model.read(lines)
            converted += join_romanized(
                lines, self._syllables(lines, read, script, digits), read.gaps
            )
        return converted

    def to_han(self, texts: Iterable[str]) -> list[str]:
        """Each line as running text. What the corpus writes in letters stays in letters."""
        converted = []
        for lines in self._batches(map(without_flags, texts)):
            converted += join_han(lines, self._characters(lines, self.model.write(lines)[0]))
        return converted

    def likely_readings(
        self, text: str, start: int, end: int, script: Script = "tailo", *, limit: int = 8
    ) -> list[str]:
        """Readings of `units(text)[start:end]` in this context, best first."""
        lines = self.model.lines([text])
        read = self.model.read(lines, keep_all=True)

        def spelled(place: int, sound: int) -> str:
            syllable = self._syllable(
                lines, place, sound, read.is_name[place], script, digits=False
            )
            return JOINERS[read.gaps[place]] + syllable if syllable else ""

        places = range(1, len(lines.units) - 1)[start:end]
        sources = self.model.standard[lines.symbols[places]]
        return _likeliest(places, read.sounds, self.model.by_writing, sources, spelled, limit)

    def likely_han(self, text: str, start: int, end: int, *, limit: int = 8) -> list[str]:
        """Ways to write `units(text)[start:end]` in this context, best first."""
        lines = self.model.lines([text])
        choices, _ = self.model.write(lines, keep_all=True)

        def written(place: int, label: int) -> str:
            unit = self._character(lines, place, label)
            return unit if kind_of(unit) == HAN else lines.between[place] + unit

        places = range(1, len(lines.units) - 1)[start:end]
        sources = lines.symbols[places]
        return _likeliest(places, choices, self.model.by_sound, sources, written, limit)

    def _batches(self, texts: Iterable[str]) -> Iterator[Lines]:
        rest = iter(texts)
        while batch := list(islice(rest, _LINES_AT_ONCE)):
            yield self.model.lines(batch)

    def _syllables(self, lines: Lines, read: Analysis, script: Script, digits: bool) -> list[str]:
        sounds = enumerate(zip(read.sounds.best.tolist(), read.is_name.tolist(), strict=True))
        return [self._syllable(lines, at, *sound, script, digits) for at, sound in sounds]

    def _syllable(
        self, lines: Lines, place: int, sound: int, is_name: bool, script: Script, digits: bool
    ) -> str:
        unit, name = lines.units[place], self.model.names[sound]
        if kind_of(unit) != HAN:
            return respell(unit, script, digits)
        if sound <= SILENT or kind_of(name) == HAN:
            return "" if sound == SILENT else unit
        return respell(name.capitalize() if is_name else name, script, digits)

    def _characters(self, lines: Lines, choices: Choices) -> list[str]:
        return [self._character(lines, *chosen) for chosen in enumerate(choices.best.tolist())]

    def _character(self, lines: Lines, place: int, label: int) -> str:
        unit, name = lines.units[place], self.model.names[label]
        return name if kind_of(unit) == SYLLABLE and kind_of(name) == HAN else unit


def _words(
    lines: Lines, parts: list[str], gaps: Ints, confidence: Floats
) -> list[list[ProposedWord]]:
    """Group the units of each line into words. `parts` holds each unit's share of the text."""
    is_spoken = lines.kinds >= NUMBER
    starts = np.flatnonzero(~(is_spoken & np.roll(is_spoken, 1) & (gaps != SPACE)))
    of_words = np.multiply.reduceat(confidence, starts).tolist()
    found: list[list[ProposedWord]] = []
    first, counts = 0, [1 if part else 0 for part in parts]
    for (start, end), sure in zip(pairwise(starts.tolist()), of_words, strict=False):
        if not lines.units[start]:
            found.append([])
            first = start + 1
        elif is_spoken[start]:
            text = "".join(parts[start:end])
            if gaps[start] != NEUTRAL:
                text = text.removeprefix("-")
            word_counts = tuple(counts[start:end])
            found[-1].append(ProposedWord(start - first, end - first, text, word_counts, sure))
    return found


def _likeliest(
    places: range,
    choices: Choices,
    index: Index,
    sources: Ints,
    show: Callable[[int, int], str],
    limit: int,
) -> list[str]:
    """The best labels of these places, then those of known words, then other combinations."""
    options = []
    for place in places:
        own = choices.owners == place
        scores = zip(choices.labels[own].tolist(), np.log(choices.probabilities[own]), strict=True)
        options.append(dict(scores) or {int(choices.best[place]): 0.0})

    def score(labels: tuple[int, ...]) -> float:
        return sum(
            scores.get(label, -np.inf) for scores, label in zip(options, labels, strict=False)
        )

    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for option in options:
        longer = (
            (so_far + more, (*labels, label))
            for so_far, labels in beam
            for label, more in option.items()
        )
        beam = nlargest(limit, longer)
    combined = [labels for _, labels in beam]
    ranked = [*combined[:1], *sorted(index.labels_of(sources), key=score, reverse=True), *combined]
    shown = ("".join(map(show, places, labels)).strip() for labels in ranked)
    texts = (text if text.startswith("--") else text.removeprefix("-") for text in shown)
    return list(dict.fromkeys(filter(None, texts)))[:limit]
