"""The aligner as the rest of the product sees it. docs/alignment.md gives the method."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.candidates import WORTH_A_LOOK, Candidates, candidates
from alignment_app.aligner.classifier import LinkClassifier, LinkScores, likely
from alignment_app.aligner.corrections import Corrections, relevant_pairs
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import Evidence, evidence
from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.network import Network, built_in
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import concatenated
from corpus_app.learning.glossary import Glossary
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Link, Pair

_PAIRS_AT_ONCE = 20_000
# A few weights gain nothing from more possible links than this.
_CELLS_TO_FIT = 200_000
_FOLDS = 4
# How often a plain LCS link is right, a little below what short pairs measure.
_LCS_PRECISION = 0.95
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
        network: Network | None = None,
    ) -> "Aligner":
        """Learn from the text of all pairs and the links of `reviewed`, given oldest first."""
        terms = [Pair([source], [target]) for source, target in glossary]
        aligner = cls(
            Lexicon.train(languages, [*unreviewed, *reviewed, *terms]),
            KnownLinks.train(reviewed, glossary),
            LinkClassifier.untrained(network or built_in()),
            Corrections({}, {}),
        )
        cells = sum(len(pair.source) * len(pair.target) for pair in reviewed)
        stride = 1 + cells // _CELLS_TO_FIT
        folds = held_out_evidence(reviewed, aligner.lexicon, glossary, stride)
        if found := list(map(aligner._candidates, folds)):
            classifier = aligner.classifier.train(reviewed, concatenated(found))
            aligner = replace(aligner, classifier=classifier)
        judged = aligner._held_out_scores(reviewed, glossary)
        predicted = [aligner._or_lcs(pair, judged.get(n)) for n, pair in enumerate(reviewed)]
        return replace(aligner, corrections=Corrections.train(reviewed, predicted))

    def propose(self, pairs: Sequence[Pair], recent: Sequence[Pair] = ()) -> list[Proposal]:
        """`recent` holds the pairs that people have confirmed since training, oldest first."""
        recent = relevant_pairs(pairs, recent) if recent else []
        predicted = self._predicted([*recent, *pairs])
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

        Each is judged by the corpus's text and other pairs' links. The pairs need not be those of
        the training. One that is too long for more than LCS is never doubted.
        """
        found = []
        for position, scores in self._held_out_scores(reviewed, glossary).items():
            links, suggested = set(reviewed[position].links), likely(scores)
            disputed = links.symmetric_difference(suggested)
            # Of a link that the screen left out, little is known.
            against = (abs((link in links) - scores.get(link, WORTH_A_LOOK)) for link in disputed)
            score = max(against, default=0)
            if score >= _DOUBTFUL:
                found.append(Doubt(position, float(score), suggested))
        return sorted(found, key=lambda doubt: (-doubt.score, doubt.position))

    def _predicted(self, pairs: Sequence[Pair]) -> Iterator[LinkScores]:
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = pairs[start : start + _PAIRS_AT_ONCE]
            scores = self._scores(evidence(chunk, self.lexicon, self.known_links))
            yield from (self._or_lcs(pair, scores.get(n)) for n, pair in enumerate(chunk))

    def _held_out_scores(
        self, reviewed: Sequence[Pair], glossary: Glossary
    ) -> dict[int, LinkScores]:
        judge = replace(self, classifier=self.classifier.without_offsets())
        return judge._scores(held_out_evidence(reviewed, self.lexicon, glossary))

    def _scores(self, batches: Iterable[Evidence]) -> dict[int, LinkScores]:
        """By the index of each pair, but for those with a side that is empty or too long."""
        scores: dict[int, LinkScores] = {}
        for batch in batches:
            found = self.classifier.link_scores(self._candidates(batch))
            scores |= {pair: found.get(pair, {}) for pair in batch.pairs.tolist()}
        return scores

    def _candidates(self, batch: Evidence) -> Candidates:
        return candidates(batch, self.classifier.network.screen)

    def _or_lcs(self, pair: Pair, scores: LinkScores | None) -> LinkScores:
        if scores is not None:
            return scores
        first, second = map(profile_of, self.lexicon.languages)
        return dict.fromkeys(lcs_links(pair.source, pair.target, (first, second)), _LCS_PRECISION)


def held_out_evidence(
    reviewed: Sequence[Pair], lexicon: Lexicon, glossary: Glossary = (), stride: int = 1
) -> Iterator[Evidence]:
    """For one reviewed pair in `stride`, with known links from the other folds only."""
    for fold in range(_FOLDS):
        indices = np.arange(fold, len(reviewed), _FOLDS * stride)
        if len(indices):
            others = [pair for n, pair in enumerate(reviewed) if n % _FOLDS != fold]
            known = KnownLinks.train(others, glossary)
            for batch in evidence([reviewed[n] for n in indices], lexicon, known):
                yield batch._replace(pairs=indices[batch.pairs])


def _proposal(pair: Pair, scores: LinkScores, confidence: float) -> Proposal:
    if not (pair.source and pair.target):
        # It has no link to get wrong, but it lacks its translation.
        return Proposal([], [], 0.0, [])
    links = likely(scores)
    near_misses = [item for item in scores.items() if _NEAR_MISS <= item[1] <= 0.5]
    return Proposal(links, [scores[link] for link in links], confidence, sorted(near_misses))
