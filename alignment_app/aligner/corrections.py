"""What people decided against the classifier's advice, applied where the same phrases meet.

Seventeen weights cannot learn from one correction that 敢有 goes with 嗎, so it is remembered.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alignment_app.aligner.classifier import Chances, likely
from corpus_app.text.arrays import Arrays, pack_json, unpack_json
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import plain, spaced
from corpus_app.text.units import is_punctuation

# A source phrase and a target phrase that stand in one pair.
Meeting = tuple[str, str]
# Source phrase → target phrase → whether they were linked when they last met.
Verdicts = dict[str, dict[str, bool]]

# A decision is remembered when the classifier gave it less than this chance.
_EXPECTED = 0.9
# The least chance that a remembered decision gets in another sentence, and in its own.
_ELSEWHERE, _SAME_SENTENCE = 0.75, 0.999
# By how many pairs the opposite decision must lead for a correction to be taken as a slip.
_OUTVOTED = 3


class Corrections(NamedTuple):
    verdicts: Verdicts
    # The links of whole pairs, for what verdicts cannot say: which of two commas is meant.
    sentences: dict[str, list[Link]]

    @classmethod
    def learn(cls, reviewed: Sequence[Pair], advice: Sequence[Chances]) -> "Corrections":
        """From reviewed pairs, oldest first, and the classifier's chances for each."""
        verdicts = _latest_verdicts({}, reviewed, advice)
        lead: Counter[Meeting] = Counter()
        for pair in reviewed:
            for (source, target), linked in _decisions(pair, verdicts):
                lead[source, target] += 1 if linked != verdicts[source][target] else -1
        for (source, target), votes in lead.items():
            if votes >= _OUTVOTED:
                del verdicts[source][target]

        learned = cls(verdicts, {})
        latest = {_sentence_key(pair): n for n, pair in enumerate(reviewed)}
        for key, n in latest.items():
            links = sorted(reviewed[n].links)
            if any(likely(c) != links for c in (advice[n], learned.apply(reviewed[n], advice[n]))):
                learned.sentences[key] = links
        return learned

    def followed_by(self, recent: Sequence[Pair], advice: Sequence[Chances]) -> "Corrections":
        """With newer decisions on top. Nothing outvotes these."""
        sentences = {_sentence_key(pair): list(pair.links) for pair in recent}
        return Corrections(
            _latest_verdicts(self.verdicts, recent, advice), self.sentences | sentences
        )

    def apply(self, pair: Pair, chances: Chances) -> Chances:
        if self.sentences and (links := self.sentences.get(_sentence_key(pair))) is not None:
            return dict.fromkeys(links, _SAME_SENTENCE)
        for (source, target), cells in _meetings(pair, self.verdicts):
            if self.verdicts[source][target]:
                best = _most_plausible(pair, cells, chances)
                chances = chances | {best: max(chances.get(best, 0), _ELSEWHERE)}
            else:
                lowered = {c: min(chances[c], 1 - _ELSEWHERE) for c in cells if c in chances}
                chances = chances | lowered
        return chances

    def to_arrays(self) -> Arrays:
        return {"corrections": pack_json(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Corrections":
        verdicts, sentences = unpack_json(arrays["corrections"])
        return cls(verdicts, {key: list(map(tuple, links)) for key, links in sentences.items()})


def bearing_on(pairs: Sequence[Pair], recent: Iterable[Pair]) -> list[Pair]:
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


def _latest_verdicts(
    earlier: Verdicts, pairs: Sequence[Pair], advice: Sequence[Chances]
) -> Verdicts:
    """The last word on each meeting that has ever been decided against expectation."""
    verdicts = dict(earlier)
    for pair, chances in zip(pairs, advice, strict=True):
        for source, target in _surprises(pair, chances):
            verdicts[source] = verdicts.get(source, {}) | {target: False}
    for pair in pairs:
        for (source, target), linked in _decisions(pair, verdicts):
            if verdicts[source][target] != linked:
                verdicts[source] = verdicts[source] | {target: linked}
    return verdicts


def _surprises(pair: Pair, chances: Chances) -> Iterator[Meeting]:
    links = set(pair.links)
    added = [link for link in pair.links if chances.get(link, 0) < _EXPECTED]
    removed = [link for link, p in chances.items() if 1 - p < _EXPECTED and link not in links]
    for s, t in added + removed:
        # Marks meet in every pair, and whether they are linked depends on the sentence.
        if not (is_punctuation(pair.source[s]) and is_punctuation(pair.target[t])):
            yield plain(pair.source[s]), plain(pair.target[t])


def _meetings(pair: Pair, verdicts: Verdicts) -> Iterable[tuple[Meeting, list[Link]]]:
    """The meetings in a pair that have a verdict, each with the places where it occurs."""
    found: dict[Meeting, list[Link]] = {}
    for s, source in enumerate(map(plain, pair.source)):
        if judged := verdicts.get(source):
            for t, target in enumerate(map(plain, pair.target)):
                if target in judged:
                    found.setdefault((source, target), []).append((s, t))
    return found.items()


def _decisions(pair: Pair, verdicts: Verdicts) -> list[tuple[Meeting, bool]]:
    links = set(pair.links)
    return [(meeting, not links.isdisjoint(cells)) for meeting, cells in _meetings(pair, verdicts)]


def _most_plausible(pair: Pair, cells: list[Link], chances: Chances) -> Link:
    """Where a phrase is repeated: the likeliest place, or else the nearest to the diagonal."""
    slope = len(pair.target) / len(pair.source)
    return max(cells, key=lambda cell: (chances.get(cell, 0), -abs(cell[0] * slope - cell[1])))


def _sentence_key(pair: Pair) -> str:
    return f"{spaced(pair.source)}\t{spaced(pair.target)}"
