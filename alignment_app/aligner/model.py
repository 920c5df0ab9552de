"""The aligner as the rest of the product sees it. docs/alignment.md gives the method."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.classifier import Chances, Classifier, likely
from alignment_app.aligner.corrections import Corrections, bearing_on
from alignment_app.aligner.dictionary import Dictionary, Glossary
from alignment_app.aligner.features import candidates
from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.lexicon import Lexicon
from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation

_PAIRS_AT_ONCE = 20_000
# A few weights gain nothing from more possible links than this.
_CELLS_TO_FIT = 200_000
# How firmly the built-in weights hold against a corpus's own reviewed pairs.
_STIFFNESS = 5.0
# How often a plain LCS link is right, a little below what short pairs measure.
_LCS_PRECISION = 0.95
# The same for a phrase that the classifier left unlinked, when it did so on both sides.
_LEFTOVER_PRECISION = 0.8
_NEAR_MISS = 0.1
_DOUBTFUL = 0.7


class Proposal(NamedTuple):
    links: list[Link]
    # The chance that each link is right.
    link_confidence: list[float]
    # The chance that the pair needs no edit.
    confidence: float
    # Links that are not proposed but are worth a look, with their chances.
    near_misses: list[tuple[Link, float]]


class Doubt(NamedTuple):
    """A reviewed pair that disagrees with the rest of the corpus."""

    # Its place among the pairs that were checked.
    position: int
    # From 0 to 1: how strongly the aligner disagrees with the most disputed link.
    score: float
    suggested: list[Link]


@dataclass(frozen=True)
class Aligner:
    """Never changed by use, so threads may share one."""

    lexicon: Lexicon
    dictionary: Dictionary
    classifier: Classifier
    corrections: Corrections

    @classmethod
    def train(
        cls, unreviewed: Iterable[Pair], reviewed: Sequence[Pair], glossary: Glossary = ()
    ) -> "Aligner":
        """Learn from the text of all pairs and the links of `reviewed`, given oldest first."""
        terms = [Pair([source], [target]) for source, target in glossary]
        lexicon = Lexicon.train([*unreviewed, *reviewed, *terms])
        dictionary = Dictionary.of(reviewed, glossary)
        cells = sum(len(pair.source) * len(pair.target) for pair in reviewed)
        stride = 1 + cells // _CELLS_TO_FIT
        sample, places = reviewed[::stride], np.arange(0, len(reviewed), stride)
        found = list(candidates(sample, lexicon, dictionary, places))
        classifier = Classifier.built_in().fitted(sample, found, _STIFFNESS)

        aligner = cls(lexicon, dictionary, classifier, Corrections({}, {}))
        advice = list(map(_with_lcs, reviewed, aligner._chances(reviewed, leave_out=True)))
        return replace(aligner, corrections=Corrections.learn(reviewed, advice))

    def propose(self, pairs: Sequence[Pair], recent: Sequence[Pair] = ()) -> list[Proposal]:
        """`recent` holds the pairs that people have confirmed since training, oldest first."""
        recent = bearing_on(pairs, recent) if recent else []
        together = [*recent, *pairs]
        advice = map(_with_lcs, together, self._chances(together))
        corrections = self.corrections
        if recent:
            corrections = corrections.followed_by(recent, [next(advice) for _ in recent])

        proposals: list[Proposal] = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = pairs[start : start + _PAIRS_AT_ONCE]
            chances = [corrections.apply(pair, next(advice)) for pair in chunk]
            proposals += map(_proposal, chances, self.classifier.clean_chances(chances))
        return proposals

    def doubts(self, reviewed: Sequence[Pair], glossary: Glossary = ()) -> list[Doubt]:
        """The likely mistakes among reviewed pairs, worst first.

        Each is judged by the corpus's text and the other pairs' links. The pairs need not be
        those of the training. One that is too long for more than LCS is never doubted.
        """
        judge = replace(self, dictionary=Dictionary.of(reviewed, glossary))
        found = []
        for position, advice in enumerate(judge._chances(reviewed, leave_out=True)):
            if advice is None:
                continue
            chances = _with_lcs(reviewed[position], advice)
            links, suggested = set(reviewed[position].links), likely(chances)
            disputed = links.symmetric_difference(suggested)
            score = max(
                (abs((link in links) - chances.get(link, 0)) for link in disputed), default=0
            )
            if score >= _DOUBTFUL:
                found.append(Doubt(position, float(score), suggested))
        return sorted(found, key=lambda doubt: -doubt.score)

    def _chances(
        self, pairs: Sequence[Pair], *, leave_out: bool = False
    ) -> Iterator[Chances | None]:
        """The classifier's view of each pair, or None where a side is empty or too long.

        `leave_out` is for the pairs that the dictionary was made from.
        """
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = pairs[start : start + _PAIRS_AT_ONCE]
            places = start + np.arange(len(chunk)) if leave_out else None
            found = candidates(chunk, self.lexicon, self.dictionary, places)
            yield from map(self.classifier.link_chances(found).get, range(len(chunk)))

    def to_arrays(self) -> Arrays:
        return {
            **self.lexicon.to_arrays(),
            **self.dictionary.to_arrays(),
            **self.classifier._asdict(),
            **self.corrections.to_arrays(),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Aligner":
        return cls(
            Lexicon.from_arrays(arrays),
            Dictionary.from_arrays(arrays),
            Classifier(*(arrays[name] for name in Classifier._fields)),
            Corrections.from_arrays(arrays),
        )


def _with_lcs(pair: Pair, chances: Chances | None) -> Chances:
    """Let LCS decide where the classifier cannot: a whole pair, or phrases that it left over."""
    if chances is None:
        return dict.fromkeys(lcs_links(pair.source, pair.target), _LCS_PRECISION)
    links = likely(chances)
    sources, targets = {s for s, _ in links}, {t for _, t in links}
    if not (_has_loose_words(pair.source, sources) and _has_loose_words(pair.target, targets)):
        return chances
    return chances | {
        (s, t): _LEFTOVER_PRECISION
        for s, t in lcs_links(pair.source, pair.target)
        if s not in sources or t not in targets
    }


def _has_loose_words(phrases: Phrases, linked: set[int]) -> bool:
    """Loose marks are no sign of trouble: a corpus may choose never to link them."""
    return len(linked) < len(phrases) and any(
        n not in linked and not is_punctuation(phrase) for n, phrase in enumerate(phrases)
    )


def _proposal(chances: Chances, confidence: float) -> Proposal:
    links = likely(chances)
    near_misses = [item for item in chances.items() if _NEAR_MISS <= item[1] <= 0.5]
    return Proposal(links, [chances[link] for link in links], confidence, sorted(near_misses))
