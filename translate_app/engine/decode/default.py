"""The default method: translating sentences with trained tables and weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, rows_of
from corpus_app.learning.maxent import MaxEnt
from corpus_app.text.languages import profile_of
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.decode.discontinuous import Arcs
from translate_app.engine.decode.lattice import (
    Input,
    Options,
    find_options,
    inside_names,
    output_of,
)
from translate_app.engine.decode.search import BeamSettings
from translate_app.engine.decode.separators import choose_separators
from translate_app.engine.text.rendering import Style, Token
from translate_app.engine.text.tokens import (
    EncodedText,
    Separator,
    UnitKind,
    UnitSequence,
    Vocabulary,
    kinds_of,
    with_eos,
)
from translate_app.engine.text.trie import EOS, UNKNOWN, match_trie
from translate_app.engine.text.words import find_words
from translate_app.engine.train.tables import Tables

SEARCH = BeamSettings(beam=12, margin=8.0, samples=0)
# What an arc loses for giving a blocked translation, and how many searches may look for another.
_BLOCKED, _MOST_SEARCHES = 1e4, 100


class Derivation(NamedTuple):
    """One translation of a sentence, with the path that made it."""

    tokens: list[Token]
    alignment: list[int]  # for each of those, the unit of the sentence that it translates
    # For each arc: the units where it starts and ends, how many tokens it gives, and 1 for the
    # first half of a discontinuous entry, -1 for the second, or else 0.
    steps: list[list[int]]


@dataclass
class DefaultModel:
    language: str  # of the source
    vocabulary: list[str]
    last_key: int  # the ids up to this one are the keys of source units
    style: Style
    tables: Tables
    separator_model: MaxEnt
    weights: Floats  # (2, features) for unspaced input, and for spaced

    def __post_init__(self) -> None:
        self._encode, self._kinds = Vocabulary(self.vocabulary).encode, kinds_of(self.vocabulary)
        self.profile = profile_of(self.language)

    def unknown(self, sentence: UnitSequence) -> list[bool]:
        """Which units were in no training source. Numbers and marks need no translation."""
        is_word = ~np.isin(
            kinds_of(sentence.units), [UnitKind.MARK, UnitKind.SYMBOL, UnitKind.NUMBER]
        )
        return list((is_word & (self._source_ids([sentence])[1:-1] == UNKNOWN)).tolist())

    def translate(
        self, sentences: Sequence[UnitSequence], is_spaced: bool, samples: int, blocks: Blocks
    ) -> list[list[Derivation]]:
        """For each sentence its best translation, and then `samples` more at random."""
        units = with_eos((sentence.units for sentence in sentences), "")
        separators = with_eos((sentence.separators for sentence in sentences), Separator.PHRASE)
        text = EncodedText(self._source_ids(sentences), np.array(separators))
        copies = self._encode(sentence.units for sentence in sentences)
        words = find_words(units, (self.profile, self.style.profile))
        given = Input(text, copies, kinds_of(units), words, is_spaced, not self.style.is_romanized)
        options, search = find_options(self.tables, given), SEARCH._replace(samples=samples)
        for number, sentence in enumerate(sentences):
            if spans := list(blocks.spans(sentence.units)):
                own = options._replace(nodes=options.nodes[number : number + 2])
                self._avoid(blocks, spans, sentence, own, given, units)
        found = options.decode(self.tables, self.weights[int(is_spaced)], search)
        # The first arc of all stands for the EOS before the first sentence.
        arcs = np.concatenate([[0], *(paths.arcs for paths in found)])
        derivations = self._derivations(given, units, rows_of(options.arcs, arcs))
        return [derivations[n : n + samples + 1] for n in range(0, len(derivations), samples + 1)]

    def has_entry(self, source: UnitSequence) -> tuple[bool, bool]:
        """Whether the phrase table has these units as one source, and a confirmed entry for it."""
        trie, first_entry, entries = self.tables.phrase_table
        ids = self._source_ids([source])[1:-1]
        starts, ends, nodes = match_trie(trie, ids)
        if UNKNOWN in ids or ends[-1] - starts[-1] < len(ids):
            return False, False
        first, last = first_entry[nodes[-1] : nodes[-1] + 2]
        return True, bool(entries.is_confirmed[first:last].any())

    def leaning(self, sentence: UnitSequence) -> float:
        """The log odds, from how common its Han units are, that it is in the target language."""
        ids = self._encode([sentence.units])[1:-1]
        return float(self._leanings[ids[self._kinds[ids] == UnitKind.HAN]].sum())

    @cached_property
    def _leanings(self) -> Floats:
        """(vocabulary,)"""
        sources = self.tables.contexts[0].first_mtu.searchsorted(self.tables.mtus, "right") - 1
        source, target = (
            np.log((np.bincount(ids, minlength=len(self.vocabulary)) + 1) / len(ids))
            for ids in (sources, self.tables.units)
        )
        return np.asarray(target - source)

    def _avoid(
        self,
        blocks: Blocks,
        spans: list[tuple[int, int]],
        sentence: UnitSequence,
        options: Options,
        given: Input,
        units: list[str],
    ) -> None:
        """Lower the scores in one sentence's `options` until its best path breaks no block.

        Leaving out the blocked entry would not do: shorter or longer ones can spell the same.
        """
        is_copy = self.tables.phrase_table.entries.is_identical[options.arcs.entry]
        for _ in range(_MOST_SEARCHES):
            [path] = options.decode(self.tables, self.weights[int(given.is_spaced)], SEARCH)
            [best] = self._derivations(given, units, rows_of(options.arcs, np.append(0, path.arcs)))
            starts, ends, sizes, _halves = np.array(best.steps).T
            texts, aligned = np.array([t for _, t in best.tokens]), np.array(best.alignment)
            guilty = []
            for start, end in spans:
                touches = (starts < end) & (ends > start)
                made = texts[(start <= aligned) & (aligned < end)], texts[np.repeat(touches, sizes)]
                source = " ".join(sentence.units[start:end])
                if any(blocks.forbids(source, " ".join(target)) for target in made):
                    # The longest arc, and a copy last, since that is the last resort.
                    blame = touches * (ends - starts + len(units) * ~is_copy[path.arcs[:-1]])
                    guilty.append(path.arcs[blame.argmax()])
            if not guilty:
                return
            options.lattice.score[guilty] -= _BLOCKED

    def _source_ids(self, sentences: Sequence[UnitSequence]) -> Ints:
        ids = self._encode(sentence.keys(self.profile) for sentence in sentences)
        return np.where(ids <= self.last_key, ids, UNKNOWN)

    def _derivations(self, given: Input, units: list[str], arcs: Arcs) -> list[Derivation]:
        """The derivations of paths that are laid end to end."""
        bounds, ids, alignment, is_copy = output = output_of(self.tables, given, arcs)
        # A copy keeps the spelling of the input. A known mark takes that of the translations.
        is_inside = inside_names(given)
        is_name = is_inside | np.roll(is_inside, -1) | (given.kinds >= UnitKind.NUMBER)
        is_verbatim = is_copy & (is_name | (given.text.ids == UNKNOWN))[alignment]
        kinds = np.where(is_verbatim, given.kinds[alignment], self._kinds[ids])
        separators = choose_separators(self.separator_model, given, output, kinds)
        columns = (column.tolist() for column in (separators, ids, alignment, is_verbatim))
        tokens = [
            (separator, units[aligned] if verbatim else self.vocabulary[unit])
            for separator, unit, aligned, verbatim in zip(*columns, strict=True)
        ]

        starts, ends = arcs.origin >> 1, arcs.destination >> 1
        steps = np.stack([starts, ends, np.diff(bounds), arcs.origin % 2 - arcs.destination % 2], 1)
        is_last = (given.text.ids[starts] == EOS) & (ends > starts)
        derivations = []
        for first, last in pairwise(np.flatnonzero(is_last).tolist()):
            origin, written = starts[first + 1], slice(bounds[first + 1], bounds[last])
            path = (steps[first + 1 : last] - [origin, origin, 0, 0]).tolist()
            aligned = (alignment[written] - origin).tolist()
            derivations.append(Derivation(tokens[written], aligned, path))
        return derivations
