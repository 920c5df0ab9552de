"""The aligner as the rest of the product sees it. docs/alignment.md gives the method."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.classifier import LinkClassifier, LinkScores, likely
from alignment_app.aligner.corrections import Corrections, relevant_pairs
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import candidates
from alignment_app.aligner.lcs import lcs_links
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.glossary import Glossary
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation

_PAIRS_AT_ONCE = 20_000
# A few weights gain nothing from more possible links than this.
_CELLS_TO_FIT = 200_000
# How firmly the built-in weights hold against a corpus's own reviewed pairs.
_L2 = 5.0
# How often a plain LCS link is right, a little below what short pairs measure.
_LCS_PRECISION = 0.95
# The same for a phrase that the classifier left unlinked, when it did so on both sides.
_LEFTOVER_PRECISION = 0.8
_NEAR_MISS = 0.1
_DOUBTFUL = 0.7


class Proposal(NamedTuple):
    links: list[Link]
    link_confidence: list[float]  # the probability that each link is right
    confidence: float  # the probability that the pair needs no edit
    near_misses: list[tuple[Link, float]]  # not proposed, but worth a look


class Doubt(NamedTuple):
    """A reviewed pair that disagrees with the rest of the corpus."""

    position: int  # among the pairs that were checked
    score: float  # from 0 to 1: how strongly the aligner disagrees with the most disputed link
    suggested: list[Link]


@dataclass(frozen=True)
class Aligner(Storable):
    """Never changed by use, so threads may share one."""

    lexicon: Lexicon
    known_links: KnownLinks
    classifier: LinkClassifier
    corrections: Corrections

    @classmethod
    def train(
        cls,
        languages: Sequence[str],
        unreviewed: Iterable[Pair],
        reviewed: Sequence[Pair],
        glossary: Glossary = (),
    ) -> "Aligner":
        """Learn from the text of all pairs and the links of `reviewed`, given oldest first."""
        terms = [Pair([source], [target]) for source, target in glossary]
        lexicon = Lexicon.train(languages, [*unreviewed, *reviewed, *terms])
        known_links = KnownLinks.train(reviewed, glossary)
        cells = sum(len(pair.source) * len(pair.target) for pair in reviewed)
        stride = 1 + cells // _CELLS_TO_FIT
        sample, indices = reviewed[::stride], np.arange(0, len(reviewed), stride)
        found = list(candidates(sample, lexicon, known_links, indices))
        classifier = LinkClassifier().train(sample, found, _L2)

        aligner = cls(lexicon, known_links, classifier, Corrections({}, {}))
        predicted = list(
            map(aligner._with_lcs, reviewed, aligner._link_scores(reviewed, leave_out=True))
        )
        return replace(aligner, corrections=Corrections.train(reviewed, predicted))

    def propose(self, pairs: Sequence[Pair], recent: Sequence[Pair] = ()) -> list[Proposal]:
        """`recent` holds the pairs that people have confirmed since training, oldest first."""
        recent = relevant_pairs(pairs, recent) if recent else []
        together = [*recent, *pairs]
        predicted = map(self._with_lcs, together, self._link_scores(together))
        corrections = self.corrections
        if recent:
            corrections = corrections.followed_by(recent, [next(predicted) for _ in recent])

        proposals: list[Proposal] = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = pairs[start : start + _PAIRS_AT_ONCE]
            scores = [corrections.apply(pair, next(predicted)) for pair in chunk]
            proposals += map(_proposal, chunk, scores, self.classifier.confidences(scores).tolist())
        return proposals

    def doubts(self, reviewed: Sequence[Pair], glossary: Glossary = ()) -> list[Doubt]:
        """The likely mistakes among reviewed pairs, worst first.

        Each is judged by the corpus's text and the other pairs' links. The pairs need not be
        those of the training. One that is too long for more than LCS is never doubted.
        """
        judge = replace(self, known_links=KnownLinks.train(reviewed, glossary))
        found = []
        for position, predicted in enumerate(judge._link_scores(reviewed, leave_out=True)):
            if predicted is None:
                continue
            scores = self._with_lcs(reviewed[position], predicted)
            links, suggested = set(reviewed[position].links), likely(scores)
            disputed = links.symmetric_difference(suggested)
            score = max(
                (abs((link in links) - scores.get(link, 0)) for link in disputed), default=0
            )
            if score >= _DOUBTFUL:
                found.append(Doubt(position, float(score), suggested))
        return sorted(found, key=lambda doubt: -doubt.score)

    def _link_scores(
        self, pairs: Sequence[Pair], *, leave_out: bool = False
    ) -> Iterator[LinkScores | None]:
        """The classifier's view of each pair, or None where a side is empty or too long.

        `leave_out` is for the pairs that `known_links` was trained on: none counts for itself.
        """
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = pairs[start : start + _PAIRS_AT_ONCE]
            indices = start + np.arange(len(chunk)) if leave_out else None
            found = candidates(chunk, self.lexicon, self.known_links, indices)
            yield from map(self.classifier.link_scores(found).get, range(len(chunk)))

    def _with_lcs(self, pair: Pair, scores: LinkScores | None) -> LinkScores:
        """Let LCS decide what the classifier cannot: a whole pair, or phrases that it left over."""
        links = likely(scores or {})
        linked = sources, targets = {s for s, _ in links}, {t for _, t in links}
        if scores is not None and not all(map(_has_unlinked_words, pair[:2], linked)):
            return scores
        first, second = map(profile_of, self.lexicon.languages)
        lcs = lcs_links(pair.source, pair.target, (first, second))
        added = [(s, t) for s, t in lcs if s not in sources or t not in targets]
        precision = _LCS_PRECISION if scores is None else _LEFTOVER_PRECISION
        return (scores or {}) | dict.fromkeys(added, precision)


def _has_unlinked_words(phrases: Phrases, linked: set[int]) -> bool:
    """Unlinked marks are no sign of trouble: a corpus may choose never to link them."""
    return len(linked) < len(phrases) and any(
        n not in linked and not is_punctuation(phrase) for n, phrase in enumerate(phrases)
    )


def _proposal(pair: Pair, scores: LinkScores, confidence: float) -> Proposal:
    if not (pair.source and pair.target):
        # It has no link to get wrong, but it lacks its translation.
        return Proposal([], [], 0.0, [])
    links = likely(scores)
    near_misses = [item for item in scores.items() if _NEAR_MISS <= item[1] <= 0.5]
    return Proposal(links, [scores[link] for link in links], confidence, sorted(near_misses))
