"""What people decided against the classifier's prediction, applied where the same phrases meet.

The classifier cannot learn from one correction that 敢有 goes with 嗎, so it is remembered. Whether
`the` goes with `la` depends on the sentence, though. So a corpus keeps a record of how decisions
fared in later reviews, and they overrule the classifier only while most of them hold.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alignment_app.aligner.classifier import LinkScores, likely
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import is_romanized, plain, spaced
from corpus_app.text.units import is_punctuation

# A source phrase and a target phrase that stand in one pair.
PhrasePair = tuple[str, str]
# Source phrase → target phrase → whether they were linked when they last met.
Decisions = dict[str, dict[str, bool]]

# A decision is remembered when the classifier gave it less than this probability.
_EXPECTED = 0.9
# The record starts as if so many decisions had failed, and held: most, and those on short words.
_PRIOR_RECORD = (2, 6), (6, 2)
_SHORT_WORD = 3
_SAME_SENTENCE = 0.999
# By how many pairs the opposite decision must lead for a correction to be taken as a slip.
_OUTVOTED = 3


class Corrections(NamedTuple):
    decisions: Decisions
    # The links of whole pairs, for what decisions cannot say: which of two commas is meant.
    sentences: dict[str, list[Link]]
    # By `_kind`, how often a decision that went against the classifier then failed, and held.
    record: Sequence[Sequence[int]] = _PRIOR_RECORD

    @classmethod
    def train(cls, reviewed: Sequence[Pair], predicted: Sequence[LinkScores]) -> "Corrections":
        """From reviewed pairs, oldest first, and the classifier's scores for each."""
        learned = cls({}, {})._after(reviewed, predicted)
        decisions = learned.decisions
        lead: Counter[PhrasePair] = Counter()
        for pair in reviewed:
            for (source, target), cells in _occurrences(pair, decisions):
                lead[source, target] += 1 if _has(pair, cells) != decisions[source][target] else -1
        for (source, target), votes in lead.items():
            if votes >= _OUTVOTED:
                del decisions[source][target]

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
        return self._after(recent, predicted)._replace(sentences=self.sentences | sentences)

    def apply(self, pair: Pair, scores: LinkScores) -> LinkScores:
        if self.sentences and (links := self.sentences.get(_sentence_key(pair))) is not None:
            return dict.fromkeys([(s, t) for s, t in links], _SAME_SENTENCE)
        for (source, target), cells in _occurrences(pair, self.decisions):
            failed, held = self.record[_kind(source, target)]
            if held <= failed:
                continue
            trust = held / (failed + held)
            if self.decisions[source][target]:
                best = _most_plausible(pair, cells, scores)
                scores = scores | {best: max(scores.get(best, 0), trust)}
            else:
                scores = scores | {c: min(scores[c], 1 - trust) for c in cells if c in scores}
        return scores

    def _after(self, pairs: Sequence[Pair], predicted: Sequence[LinkScores]) -> "Corrections":
        """Go through reviews in order, testing the decisions so far on each, and then updating."""
        decisions, record = dict(self.decisions), list(map(list, self.record))
        for pair, scores in zip(pairs, predicted, strict=True):
            for (source, target), cells in _occurrences(pair, decisions):
                decided = decisions[source][target]
                if decided != any(scores.get(cell, 0) > 0.5 for cell in cells):
                    record[_kind(source, target)][decided == _has(pair, cells)] += 1
            for source, target in _surprises(pair, scores):
                decisions[source] = decisions.get(source, {}) | {target: False}
            for (source, target), cells in _occurrences(pair, decisions):
                if decisions[source][target] != (linked := _has(pair, cells)):
                    decisions[source] = decisions[source] | {target: linked}
        return Corrections(decisions, self.sentences, record)


def relevant_pairs(pairs: Sequence[Pair], recent: Iterable[Pair]) -> list[Pair]:
    """The recent pairs that can change a proposal for `pairs`: the rest need no aligning."""
    sources = {plain(phrase) for pair in pairs for phrase in pair.source}
    targets = {plain(phrase) for pair in pairs for phrase in pair.target}
    marks = set(filter(is_punctuation, sources | targets))
    found = []
    for pair in recent:
        source = sources.intersection(map(plain, pair.source))
        target = targets.intersection(map(plain, pair.target))
        if source and target and (not source | target <= marks or sources.issuperset(pair.source)):
            found.append(pair)
    return found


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


def _kind(*phrases: str) -> int:
    """1 with a short word in letters, which is mostly an article or a preposition. Otherwise 0."""
    return int(any(len(phrase) <= _SHORT_WORD and is_romanized(phrase) for phrase in phrases))


def _has(pair: Pair, cells: list[Link]) -> bool:
    return any(cell in pair.links for cell in cells)


def _most_plausible(pair: Pair, cells: list[Link], scores: LinkScores) -> Link:
    """Where a phrase is repeated: the likeliest place, or else the nearest to the diagonal."""
    slope = len(pair.target) / len(pair.source)
    return max(cells, key=lambda cell: (scores.get(cell, 0), -abs(cell[0] * slope - cell[1])))


def _sentence_key(pair: Pair) -> str:
    return f"{spaced(pair.source)}\t{spaced(pair.target)}"
