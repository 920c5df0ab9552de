"""The paper's two methods: a path through the known translations of each phrase."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from corpus_app.text.pairs import Pair, groups
from corpus_app.text.phrases import Phrases, is_romanized, plain
from corpus_app.text.romanization import unit_key
from corpus_app.text.units import pieces, units
from translate_app.engine.decoder import Lattice, Search, decode
from translate_app.engine.discontinuous import is_run
from translate_app.engine.ngrams import floored_bigrams
from translate_app.engine.ragged import Ints, bounds_of
from translate_app.engine.reading import Line, Vocabulary, size_of
from translate_app.engine.trie import EDGE, UNKNOWN
from translate_app.engine.writing import Part, Style, phrase_words

# Lower than any path of known phrases can score, so a phrase is copied only if it must be.
_COPYING = -1e4
_LONGEST_MATCH = 16

# By the key of some source phrases: each translation, as numbers of phrases, with its count.
Entries = dict[str, list[tuple[list[int], int]]]


def count_entries(pairs: Sequence[Pair]) -> tuple[list[str], Entries, Ints]:
    """The target phrases, the dictionary, and the target text as numbers of phrases."""
    targets = [_uncapitalized(pair.target) for pair in pairs]
    # One spelling stands for a phrase, however the spaces inside it were typed.
    spellings = {plain(phrase): phrase for target in targets for phrase in target}
    vocabulary = Vocabulary(spellings)
    counts: dict[str, Counter[tuple[int, ...]]] = {}
    for pair, target in zip(pairs, targets, strict=True):
        keys, ids = [*map(phrase_key, pair.source)], [vocabulary.ids[plain(p)] for p in target]
        for source, linked in groups(pair.links):
            if is_run(source) and is_run(linked):
                key = "\t".join(keys[source[0] : source[-1] + 1])
                if key not in counts:
                    counts[key] = Counter()
                counts[key][tuple(ids[linked[0] : linked[-1] + 1])] += 1
    entries = {
        key: [([*ids], n) for ids, n in found.most_common()] for key, found in counts.items()
    }
    text = vocabulary.encode([*map(plain, target)] for target in targets if target)
    return [spellings.get(word, word) for word in vocabulary.words], entries, text.astype(np.int32)


class Sausages:
    def __init__(self, phrases: list[str], entries: Entries, text: Ints, style: Style) -> None:
        self._phrases, self._entries, self._style = phrases, entries, style
        self._bigrams = floored_bigrams(text.astype(np.int64), len(phrases))
        self._longest = max((key.count("\t") + 1 for key in entries), default=1)
        self._target_counts: Counter[tuple[int, ...]] = Counter()
        for translations in entries.values():
            for ids, count in translations:
                self._target_counts[tuple(ids)] += count

    def choices(self, key: str) -> dict[str, float]:
        """The translations of some phrases, with their relative frequencies."""
        found = self._entries.get(key, [])
        total = sum(count for _, count in found)
        return {
            self._style.phrase(phrase_words([self._phrases[n] for n in ids])): count / total
            for ids, count in found
        }

    def translate(self, line: Line, *, with_bigrams: bool, with_choices: bool) -> list[Part]:
        """The path with the highest product of Pr(source | target), and of bigrams if asked."""
        phrases = self._cut(line)
        keys = [*map(phrase_key, phrases)]
        arcs: list[tuple[int, int, float, list[int]]] = []
        for end in range(1, len(keys) + 1):
            for start in range(max(0, end - self._longest), end):
                for ids, count in self._entries.get("\t".join(keys[start:end]), []):
                    arcs.append(
                        (start, end, math.log(count / self._target_counts[tuple(ids)]), ids)
                    )
            if keys[end - 1] not in self._entries:
                arcs.append((end - 1, end, _COPYING, [UNKNOWN]))
        arcs.append((len(keys), len(keys) + 1, 0.0, [EDGE]))

        origins, ends, scores, targets = zip(*arcs, strict=True)
        arriving = np.bincount(ends)
        lattice = Lattice(
            bounds_of(arriving),
            np.array(origins),
            np.array(scores),
            bounds_of(np.array([len(ids) for ids in targets]))[None],
            np.array([n for ids in targets for n in ids], np.int32),
        )
        # The last arc of a path settles its state, so this beam loses no path.
        search = Search(beam=int(arriving.max()), margin=math.inf, draws=0)
        weight = np.array([float(with_bigrams)])
        path = decode(lattice, 0, len(keys) + 1, self._bigrams, weight, search).arcs[:-1]

        places = list(accumulate((size_of([phrase]) for phrase in phrases), initial=0))
        parts = []
        for start, end, _, ids in (arcs[arc] for arc in path):
            is_unknown = ids == [UNKNOWN]
            words = phrase_words(
                phrases[start:end] if is_unknown else [self._phrases[n] for n in ids]
            )
            choices = self.choices("\t".join(keys[start:end])) if with_choices else {}
            parts.append(Part(places[start], places[end], words, choices, is_unknown))
        return parts

    def _cut(self, line: Line) -> list[str]:
        """The phrases of the input. Where its spaces mark none, the longest known ones."""
        if line.sentence.is_romanized and any("·" in stretch for stretch in line.phrases):
            return [phrase for stretch in line.phrases for phrase in stretch.split()]
        if line.is_spaced and not line.sentence.is_romanized:
            return line.phrases
        return [phrase for stretch in line.phrases for phrase in self._longest_matches(stretch)]

    def _longest_matches(self, stretch: str) -> list[str]:
        if phrase_key(stretch) in self._entries:
            return [stretch]
        slices, keys = pieces(stretch), [unit_key(unit) for unit in units(stretch)]
        cuts, start = {0, len(keys)}, 0
        while start < len(keys):
            ends = range(min(start + _LONGEST_MATCH, len(keys)), start, -1)
            end = next((end for end in ends if " ".join(keys[start:end]) in self._entries), None)
            if end:
                cuts |= {start, end}
            start = end or start + 1
        cuts -= {
            cut for cut in cuts if 0 < cut < len(keys) and _is_in_a_code(*slices[cut - 1 : cut + 1])
        }
        return ["".join(slices[start:end]).strip() for start, end in pairwise(sorted(cuts))]


def _is_in_a_code(before: str, after: str) -> bool:
    """Whether two units touch within a name or an address, such as `Node.js` or `a@b.org`."""
    edge = before[-1] + after[0]
    return edge.isascii() and not set(edge) & set(" -")


@lru_cache(maxsize=1 << 16)
def phrase_key(phrase: str) -> str:
    """Spaces part the units of a key, and tabs its phrases."""
    return " ".join(map(unit_key, units(phrase)))


def _uncapitalized(phrases: Phrases) -> Phrases:
    """Without the capital that opens a romanized sentence, which is no part of its phrase."""
    if phrases and phrases[0][:2].istitle() and is_romanized("".join(phrases)):
        return [phrases[0][0].lower() + phrases[0][1:], *phrases[1:]]
    return phrases
