"""The dictionary as a table with one row a translation, which exports and releases share."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from corpus_app.text.pairs import entry_label
from translate_app.dictionary.classes import classify

HEADER = "source", "target", "count", "class", "probability"

Row = tuple[str, str, int, str, float]


class Dictionary(NamedTuple):
    """One direction of a dictionary."""

    # For each headword's key, how often each key translates it.
    counts: Mapping[str, Mapping[str, int]]
    # The spelling of each key: of the headwords, and of the translations.
    headwords: Mapping[str, str]
    translations: Mapping[str, str]

    def without(self, headwords: Set[str], translations: Set[str]) -> "Dictionary":
        kept = (
            (key, {other: n for other, n in counts.items() if other not in translations})
            for key, counts in self.counts.items()
            if key not in headwords
        )
        return self._replace(counts={key: counts for key, counts in kept if counts})

    def rows(self) -> Iterator[Row]:
        """Commonest first. The probability is that of the translation, given the entry."""
        totals = {key: sum(counts.values()) for key, counts in self.counts.items()}
        for key, total in _commonest_first(totals):
            source = entry_label(self.headwords[key])
            entry_class = classify(key, list(self.counts[key])).value
            for other, count in _commonest_first(self.counts[key]):
                target = entry_label(self.translations.get(other, other))
                yield source, target, count, entry_class, round(count / total, 4)


def _commonest_first(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
