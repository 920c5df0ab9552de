"""What people decided against the classifier's prediction, applied where the same phrases meet.

Seventeen weights cannot train from one correction that 敢有 goes with 嗎, so it is remembered.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alignment_app.aligner.classifier import LinkScores, likely
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import plain, spaced
from corpus_app.text.units import is_punctuation

# A source phrase and a target phrase that stand in one pair.
PhrasePair = tuple[str, str]
# Source phrase → target phrase → whether they were linked when they last met.
Decisions = dict[str, dict[str, bool]]

# A decision is remembered when the classifier gave it less than this probability.
_EXPECTED = 0.9
# The least probability that a remembered decision gets in another sentence, and in its own.
_ELSEWHERE, _SAME_SENTENCE = 0.75, 0.999
# By how many pairs the opposite decision must lead for a correction to be taken as a slip.
_OUTVOTED = 3


class Corrections(NamedTuple):
    decisions: Decisions
    # The links of whole pairs, for what decisions cannot say: which of two commas is meant.
    sentences: dict[str, list[Link]]

    @classmethod
    def train(cls, reviewed: Sequence[Pair], predicted: Sequence[LinkScores]) -> "Corrections":
        """From reviewed pairs, oldest first, and the classifier's scores for each."""
        decisions = _latest_decisions({}, reviewed, predicted)
        lead: Counter[PhrasePair] = Counter()
        for pair in reviewed:
            for (source, target), linked in _decided_in(pair, decisions):
                lead[source, target] += 1 if linked != decisions[source][target] else -1
        for (source, target), votes in lead.items():
            if votes >= _OUTVOTED:
                del decisions[source][target]

        learned = cls(decisions, {})
        latest = {_sentence_key(pair): n for n, pair in enumerate(reviewed)}
        for key, n in latest.items():
            links = sorted(reviewed[n].links)
            if any(
                likely(c) != links for c in (predicted[n], learned.apply(reviewed[n], predicted[n]))
            ):
                learned.sentences[key] = links
        return learned

    def followed_by(self, recent: Sequence[Pair], predicted: Sequence[LinkScores]) -> "Corrections":
        """With newer decisions on top. Nothing outvotes these."""
        sentences = {_sentence_key(pair): list(pair.links) for pair in recent}
        return Corrections(
            _latest_decisions(self.decisions, recent, predicted), self.sentences | sentences
        )

    def apply(self, pair: Pair, scores: LinkScores) -> LinkScores:
        if self.sentences and (links := self.sentences.get(_sentence_key(pair))) is not None:
            return dict.fromkeys([(s, t) for s, t in links], _SAME_SENTENCE)
        for (source, target), cells in _occurrences(pair, self.decisions):
            if self.decisions[source][target]:
                best = _most_plausible(pair, cells, scores)
                scores = scores | {best: max(scores.get(best, 0), _ELSEWHERE)}
            else:
                lowered = {c: min(scores[c], 1 - _ELSEWHERE) for c in cells if c in scores}
                scores = scores | lowered
        return scores


def relevant_pairs(pairs: Sequence[Pair], recent: Iterable[Pair]) -> list[Pair]:
    """The recent pairs that can change a proposal for `pairs`: the rest need no aligning."""
    sources = {plain(phrase) for pair in pairs for phrase in pair.source}
    targets = {plain(phrase) for pair in pairs for phrase in pair.target}
    found = []
    for pair in recent:
        source = sources.intersection(map(plain, pair.source))
        target = targets.intersection(map(plain, pair.target))
        only_marks = all(map(is_punctuation, source | target))
        if source and target and (not only_marks or sources.issuperset(pair.source)):
            found.append(pair)
    return found


def _latest_decisions(
    earlier: Decisions, pairs: Sequence[Pair], predicted: Sequence[LinkScores]
) -> Decisions:
    """The latest decision on each phrase pair that was ever decided against expectation."""
    decisions = dict(earlier)
    for pair, scores in zip(pairs, predicted, strict=True):
        for source, target in _surprises(pair, scores):
            decisions[source] = decisions.get(source, {}) | {target: False}
    for pair in pairs:
        for (source, target), linked in _decided_in(pair, decisions):
            if decisions[source][target] != linked:
                decisions[source] = decisions[source] | {target: linked}
    return decisions


def _surprises(pair: Pair, scores: LinkScores) -> Iterator[PhrasePair]:
    links = set(pair.links)
    added = [link for link in pair.links if scores.get(link, 0) < _EXPECTED]
    removed = [link for link, p in scores.items() if 1 - p < _EXPECTED and link not in links]
    for s, t in added + removed:
        # Marks meet in every pair, and whether they are linked depends on the sentence.
        if not (is_punctuation(pair.source[s]) and is_punctuation(pair.target[t])):
            yield plain(pair.source[s]), plain(pair.target[t])


def _occurrences(pair: Pair, decisions: Decisions) -> Iterable[tuple[PhrasePair, list[Link]]]:
    """The phrase pairs in `pair` that have a decision, each with the cells where it occurs."""
    found: dict[PhrasePair, list[Link]] = {}
    for s, source in enumerate(map(plain, pair.source)):
        if judged := decisions.get(source):
            for t, target in enumerate(map(plain, pair.target)):
                if target in judged:
                    found.setdefault((source, target), []).append((s, t))
    return found.items()


def _decided_in(pair: Pair, decisions: Decisions) -> list[tuple[PhrasePair, bool]]:
    links = set(pair.links)
    return [
        (phrases, not links.isdisjoint(cells)) for phrases, cells in _occurrences(pair, decisions)
    ]


def _most_plausible(pair: Pair, cells: list[Link], scores: LinkScores) -> Link:
    """Where a phrase is repeated: the likeliest place, or else the nearest to the diagonal."""
    slope = len(pair.target) / len(pair.source)
    return max(cells, key=lambda cell: (scores.get(cell, 0), -abs(cell[0] * slope - cell[1])))


def _sentence_key(pair: Pair) -> str:
    return f"{spaced(pair.source)}\t{spaced(pair.target)}"
