"""The translator for one direction: what the rest of the project uses of this package."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from corpus_app.text.arrays import Arrays, pack_json, unpack_json
from corpus_app.text.pairs import GAP, Pair, entry_key, groups
from corpus_app.text.phrases import plain, split_at_spaces, tidy
from translate_app.engine.results import Choice, Method, Segment, Translation

__all__ = ["Choice", "Method", "Segment", "Translation", "Translator", "train_both"]

Glossary = Sequence[tuple[str, str]]
UNSEEN_BIGRAM = 1e-7


class Translator:
    """Translates in one direction. It never changes once made, so threads can share it."""

    def __init__(
        self, entries: dict[str, dict[str, int]], bigrams: dict[str, dict[str, int]]
    ) -> None:
        self._entries = entries
        self._bigrams = bigrams
        self._followers = {phrase: sum(after.values()) for phrase, after in bigrams.items()}
        self._targets: Counter[str] = Counter()
        for targets in entries.values():
            self._targets.update(targets)
        self._longest = max((source.count(" ") + 1 for source in entries), default=1)

    @classmethod
    def train(
        cls, reviewed: Sequence[Pair], proposed: Sequence[Pair] = (), glossary: Glossary = ()
    ) -> "Translator":
        """Learn from source to target. Any of the three may be empty, as may a side of a pair.

        `proposed` pairs carry automatic links; `glossary` holds (source, target) terms.
        """
        entries: dict[str, Counter[str]] = {}
        bigrams: dict[str, Counter[str]] = {}
        terms = [Pair([source], [target], [(0, 0)]) for source, target in glossary]
        for pair in [*reviewed, *proposed, *terms]:
            for group in groups(pair.links):
                source = entry_key(pair.source, group.source)
                target = entry_key(pair.target, group.target)
                if GAP not in source and GAP not in target:
                    entries.setdefault(source, Counter())[target] += 1
            for before, after in pairwise(["", *map(plain, pair.target), ""]):
                bigrams.setdefault(before, Counter())[after] += 1
        return cls(dict(entries), dict(bigrams))

    def translate(self, line: str, method: Method = Method.DEFAULT) -> Translation:
        """Translate one line, which may be a paragraph: spaced or not, Han, mixed or romanized."""
        phrases = split_at_spaces(tidy(line))
        # At each position, the best path for each last phrase: (unknowns, cost, steps).
        best: list[dict[str, tuple[int, float, tuple[tuple[str, str], ...]]]]
        best = [{"": (0, 0.0, ())}, *({} for _ in phrases)]
        for start in range(len(phrases)):
            for end in range(start + 1, min(start + self._longest, len(phrases)) + 1):
                source = " ".join(phrases[start:end])
                known = self._entries.get(source)
                for target in known or ([source] if end == start + 1 else []):
                    emission = -math.log(known[target] / self._targets[target]) if known else 0
                    words = target.split()
                    for last, (unknowns, cost, steps) in best[start].items():
                        cost += emission + self._cost([last, *words], method)
                        path = (unknowns + (not known), cost, (*steps, (source, target)))
                        best[end][words[-1]] = min(path, best[end].get(words[-1], path))
        *_, steps = min(
            (unknowns, cost + self._cost([last, ""], method), steps)
            for last, (unknowns, cost, steps) in best[-1].items()
        )
        segments = [self._segment(n, *step) for n, step in enumerate(steps)]
        text = "".join(segment.separator + segment.target for segment in segments)
        return Translation(text, segments, not any(s.is_unknown for s in segments), False)

    def translate_lines(
        self, lines: Iterable[str], method: Method = Method.DEFAULT
    ) -> Iterator[str]:
        """The text of `translate` for each line, made faster by leaving out the rest."""
        return (self.translate(line, method).text for line in lines)

    def to_arrays(self) -> Arrays:
        return {"tables": pack_json([self._entries, self._bigrams])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Translator":
        return cls(*unpack_json(arrays["tables"]))

    def _cost(self, phrases: list[str], method: Method) -> float:
        if method == Method.SAUSAGE_PLAIN:
            return 0
        cost = 0.0
        for before, after in pairwise(phrases):
            count = self._bigrams.get(before, {}).get(after)
            cost -= math.log(count / self._followers[before] if count else UNSEEN_BIGRAM)
        return cost

    def _segment(self, position: int, source: str, target: str) -> Segment:
        counts = Counter(self._entries.get(source, {target: 1}))
        choices = [Choice(text, n / counts.total()) for text, n in counts.most_common()]
        space = " " if position else ""
        is_unknown = source not in self._entries
        return Segment(source, target, choices, is_unknown, space, space, position, position)


def train_both(
    reviewed: Sequence[Pair], proposed: Sequence[Pair] = (), glossary: Glossary = ()
) -> tuple[Translator, Translator]:
    """The translators from source to target and back. They share work, so prefer this."""
    return Translator.train(reviewed, proposed, glossary), Translator.train(
        [pair.turned() for pair in reviewed],
        [pair.turned() for pair in proposed],
        [(target, source) for source, target in glossary],
    )
