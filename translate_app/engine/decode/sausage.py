"""The paper's two methods: a path through the known translations of each phrase."""

import math
from collections.abc import Iterator
from copy import copy
from functools import cache, partial
from itertools import pairwise

import numpy as np

from corpus_app.learning.arrays import Ints, bounds_of
from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import pieces, units
from translate_app.engine.decode.blocks import NO_BLOCKS, Blocks
from translate_app.engine.decode.search import BeamSettings, Lattice, decode
from translate_app.engine.text.rendering import Style, TranslatedSpan, phrase_tokens
from translate_app.engine.text.tokens import InputLine, phrase_bounds, phrase_key, phrases_key
from translate_app.engine.text.trie import EOS, UNKNOWN
from translate_app.engine.train.dictionary import PhraseDictionary, PhraseEntry
from translate_app.engine.train.ngrams import NgramModels, floored_bigrams

# Lower than any path of known phrases can score, so a phrase is copied only if it must be.
_COPYING = -1e4
_LONGEST_MATCH = 16


class Sausages:
    def __init__(self, dictionary: PhraseDictionary, profile: Profile, style: Style) -> None:
        self._dictionaries, self._profile, self._style = [dictionary], profile, style
        # Counted when first needed, which the default method never does.
        self._bigrams = cache(partial(_bigrams_of, dictionary.target_text))

    def with_recent(self, dictionary: PhraseDictionary) -> "Sausages":
        """With more translations, whose bigrams count as unseen."""
        layered = copy(self)
        layered._dictionaries = [self._dictionaries[0], dictionary]
        return layered

    def choices(self, phrases: Phrases) -> dict[str, float]:
        """The translations of some phrases, with their relative frequencies."""
        found = self._translations(phrases_key(phrases, self._profile))
        total = sum(entry.times for entry in found)
        return {
            self._style.phrase(phrase_tokens(entry.phrases)): entry.times / total for entry in found
        }

    def translate(
        self, line: InputLine, blocks: Blocks, *, with_bigrams: bool, with_choices: bool
    ) -> list[TranslatedSpan]:
        """The path with the highest product of Pr(source | target), and of bigrams if asked."""
        phrases = self._cut(line)
        arcs = [
            *self._arcs(phrases, blocks),
            (len(phrases), len(phrases) + 1, 0.0, PhraseEntry([], [EOS], 0, 0)),
        ]
        origins, ends, scores, entries = zip(*arcs, strict=True)
        targets = [entry.ids for entry in entries]
        arriving = np.bincount(ends)
        lattice = Lattice(
            bounds_of(arriving),
            np.array(origins),
            np.array(scores),
            bounds_of([len(ids) for ids in targets])[None],
            np.array([n for ids in targets for n in ids], np.int32),
        )
        # The last arc of a path settles its state, so this beam loses no path.
        search = BeamSettings(beam=int(arriving.max()), margin=math.inf, samples=0)
        weight = np.array([float(with_bigrams)])
        path = decode(lattice, 0, len(phrases) + 1, self._bigrams(), weight, search).arcs[:-1]

        places, parts = phrase_bounds(phrases), []
        for start, end, _, entry in (arcs[arc] for arc in path):
            choices = self.choices(phrases[start:end]) if with_choices else {}
            tokens, is_unknown = phrase_tokens(entry.phrases), not entry.times
            parts.append(TranslatedSpan(places[start], places[end], tokens, choices, is_unknown))
        return parts

    def covers(self, line: InputLine) -> bool:
        """Whether some path has only known phrases."""
        phrases, reached = self._cut(line), {0}
        for start, end, _, entry in self._arcs(phrases, NO_BLOCKS):
            if start in reached and entry.times:
                reached.add(end)
        return len(phrases) in reached

    def _arcs(
        self, phrases: list[str], blocks: Blocks
    ) -> Iterator[tuple[int, int, float, PhraseEntry]]:
        """The start, end, score and entry of each, in the order of their ends."""
        keys = [phrase_key(phrase, self._profile) for phrase in phrases]
        longest = max(dictionary.longest for dictionary in self._dictionaries)
        for end in range(1, len(keys) + 1):
            for start in range(max(0, end - longest), end):
                is_known = False
                for entry in self._translations("\t".join(keys[start:end])):
                    if not blocks.forbids(" ".join(phrases[start:end]), " ".join(entry.phrases)):
                        is_known = True
                        yield start, end, math.log(entry.times / entry.target_times), entry
            # The last of those was the phrase alone.
            if not is_known:
                yield end - 1, end, _COPYING, PhraseEntry([phrases[end - 1]], [UNKNOWN], 0, 0)

    def _translations(self, key: str) -> list[PhraseEntry]:
        found = self._dictionaries[0].translations(key)
        for recent in self._dictionaries[1:]:
            known = [entry.phrases for entry in found]
            new = (entry for entry in recent.translations(key) if entry.phrases not in known)
            found += [entry._replace(ids=[UNKNOWN] * len(entry.ids)) for entry in new]
        return found

    def _is_known(self, key: str) -> bool:
        return any(dictionary.entries.has(key) for dictionary in self._dictionaries)

    def _cut(self, line: InputLine) -> list[str]:
        """The phrases of the input. Where its spaces mark none, the longest known ones."""
        if line.sentence.is_romanized and any("·" in stretch for stretch in line.phrases):
            return [phrase for stretch in line.phrases for phrase in stretch.split()]
        if line.is_spaced and not line.sentence.is_romanized:
            return line.phrases
        return [phrase for stretch in line.phrases for phrase in self._longest_matches(stretch)]

    def _longest_matches(self, stretch: str) -> list[str]:
        is_known = self._is_known
        if is_known(phrase_key(stretch, self._profile)):
            return [stretch]
        slices, keys = pieces(stretch), [self._profile.unit_key(unit) for unit in units(stretch)]
        cuts, start = {0, len(keys)}, 0
        while start < len(keys):
            ends = range(min(start + _LONGEST_MATCH, len(keys)), start, -1)
            end = next((end for end in ends if is_known(" ".join(keys[start:end]))), None)
            if end:
                cuts |= {start, end}
            start = end or start + 1
        cuts -= {
            cut for cut in cuts if 0 < cut < len(keys) and _is_in_a_code(*slices[cut - 1 : cut + 1])
        }
        return ["".join(slices[start:end]).strip() for start, end in pairwise(sorted(cuts))]


def _bigrams_of(text: Ints) -> NgramModels:
    return floored_bigrams(text, max(UNKNOWN, int(text.max())) + 1)


def _is_in_a_code(before: str, after: str) -> bool:
    """Whether two units touch within a name or an address, such as `Node.js` or `a@b.org`."""
    touching = before[-1] + after[0]
    return touching.isascii() and not set(touching) & set(" -")
