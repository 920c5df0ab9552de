"""Reviewed sentences, which are given their reviewed translation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from corpus_app.text.pairs import Group, Pair, groups
from corpus_app.text.phrases import Phrases
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.reading import size_of
from translate_app.engine.sausage import phrase_key
from translate_app.engine.writing import Part, phrase_words


class Memory(NamedTuple):
    # Plain lists, once they have been stored.
    pairs: Sequence[Pair]
    # From the key of a sentence to its pair.
    places: dict[str, int]
    # The most clauses in a sentence.
    longest: int

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Memory":
        """Of two translations of one sentence, the later stands."""
        places = {}
        for place, pair in enumerate(pairs):
            # Spacing can tell two readings apart, so a sentence is kept with it and without.
            key = _key(pair.source)
            places[key.replace("\t", " ")] = places[key + "\t"] = place
        return cls(
            list(pairs), places, max((len(cut_sentences(p.source)) for p in pairs), default=0)
        )

    def recall(self, clauses: Sequence[Phrases]) -> Iterator[tuple[int, Pair | None]]:
        """Runs of clauses: how many units each has, and the reviewed pair if there is one."""
        keys = [_key(clause) for clause in clauses] if self.places else []
        start = 0
        while start < len(clauses):
            for end in range(min(start + self.longest, len(clauses)), start, -1):
                key = "\t".join(keys[start:end])
                place = self.places.get(key + "\t", self.places.get(key.replace("\t", " ")))
                if place is not None:
                    pair = Pair(*self.pairs[place])
                    break
            else:
                end, pair = start + 1, None
            yield sum(map(size_of, clauses[start:end])), pair
            start = end


def reviewed_parts(pair: Pair, choices: Callable[[str], Mapping[str, float]] | None) -> list[Part]:
    """A part for each run of a group's phrases."""
    places = list(accumulate((size_of([phrase]) for phrase in pair.source), initial=0))
    found = groups(pair.links) or [Group((*range(len(pair.source)),), (*range(len(pair.target)),))]
    source_group = {s: source[0] for source, _ in found for s in source}
    target_group = {t: source[0] for source, target in found for t in target}
    source_runs = {
        run[0]: (run[-1] + 1, group)
        for group, grouped in groupby(range(len(pair.source)), lambda s: source_group.get(s, s))
        for run in [list(grouped)]
    }

    parts: list[Part] = []
    group = min(source_group.values())
    # A phrase with no counterpart goes with the group before it.
    owners = [group := target_group.get(t, group) for t in range(len(pair.target))]
    for group, run in groupby(zip(owners, pair.target, strict=True), lambda item: item[0]):
        words = phrase_words([phrase for _, phrase in run])
        end, _ = source_runs.pop(group, (group, group))
        sausage = choices(_key(pair.source[group:end])) if choices else {}
        parts.append(Part(places[group], places[end], words, sausage, is_reviewed=True))
    for first, (end, group) in source_runs.items():
        silent = Part(places[first], places[end], [], is_reviewed=True, continues=places[group])
        later = (n for n, part in enumerate(parts) if part.start > silent.start)
        parts.insert(next(later, len(parts)), silent)
    return parts


def _key(phrases: Phrases) -> str:
    return "\t".join(map(phrase_key, phrases))
