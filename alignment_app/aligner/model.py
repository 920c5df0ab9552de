"""The aligner as the rest of the product sees it. docs/alignment.md gives the method."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from alignment_app.aligner.candidates import WORTH_A_LOOK, candidates
from alignment_app.aligner.classifier import LinkClassifier, LinkScores, likely, pair_features
from alignment_app.aligner.corrections import Corrections, relevant_pairs
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import Evidence, evidence
from alignment_app.aligner.held_out import held_out_evidence
from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.network import Network, built_in
from alignment_app.aligner.similarity import ComparedPair
from alignment_app.aligner.starter import starter_lexicon
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import concatenated
from corpus_app.learning.glossary import Glossary
from corpus_app.learning.optimize import sigmoid
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Link, Pair

_PAIRS_AT_ONCE = 20_000
# A few weights gain nothing from more possible links than this.
_CELLS_TO_FIT = 200_000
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
    classifiers: tuple[LinkClassifier, ...]  # without the encoder, and with it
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
        text = [*unreviewed, *reviewed]
        lexicon = Lexicon.train(languages, text + terms, starter_lexicon(languages, len(text)))
        # The classifier for pairs that the encoder has not reached learns from all, without it.
        plain = [Pair(*pair) for pair in reviewed]
        aided = [pair for pair in reviewed if isinstance(pair, ComparedPair)]
        classifiers = (
            _adjusted(built_in(has_encoder=False), plain, lexicon, glossary),
            _adjusted(built_in(has_encoder=True), aided, lexicon, glossary),
        )
        aligner = cls(
            lexicon, KnownLinks.train(reviewed, glossary), classifiers, Corrections({}, {})
        )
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
            has_encoder = [isinstance(pair, ComparedPair) for pair in chunk]
            features = pair_features(scores)
            plain, aided = (sigmoid(each.pair_weights @ features) for each in self.classifiers)
            proposals += map(_proposal, chunk, scores, np.where(has_encoder, aided, plain).tolist())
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
        judge = replace(self, classifiers=tuple(c.without_offsets() for c in self.classifiers))
        return judge._scores(held_out_evidence(reviewed, self.lexicon, glossary))

    def _scores(self, batches: Iterable[Evidence]) -> dict[int, LinkScores]:
        """By the index of each pair, but for those with a side that is empty or too long."""
        scores: dict[int, LinkScores] = {}
        for batch in batches:
            classifier = self.classifiers[batch.has_encoder]
            found = classifier.link_scores(candidates(batch, classifier.network.screen))
            scores |= {pair: found.get(pair, {}) for pair in batch.pairs.tolist()}
        return scores

    def _or_lcs(self, pair: Pair, scores: LinkScores | None) -> LinkScores:
        if scores is not None:
            return scores
        first, second = map(profile_of, self.lexicon.languages)
        return dict.fromkeys(lcs_links(pair.source, pair.target, (first, second)), _LCS_PRECISION)


def _adjusted(
    network: Network, reviewed: Sequence[Pair], lexicon: Lexicon, glossary: Glossary
) -> LinkClassifier:
    classifier = LinkClassifier.untrained(network)
    stride = 1 + sum(len(pair.source) * len(pair.target) for pair in reviewed) // _CELLS_TO_FIT
    batches = held_out_evidence(reviewed, lexicon, glossary, stride)
    found = [candidates(batch, network.screen) for batch in batches]
    return classifier.train(reviewed, concatenated(found)) if found else classifier


def _proposal(pair: Pair, scores: LinkScores, confidence: float) -> Proposal:
    if not (pair.source and pair.target):
        # It has no link to get wrong, but it lacks its translation.
        return Proposal([], [], 0.0, [])
    links = likely(scores)
    near_misses = [item for item in scores.items() if _NEAR_MISS <= item[1] <= 0.5]
    return Proposal(links, [scores[link] for link in links], confidence, sorted(near_misses))
