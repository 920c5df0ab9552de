"""From pairs and a glossary to all that a translator has learned."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.batches import MAX_UNITS
from corpus_app.learning.arrays import Floats
from corpus_app.learning.glossary import Glossary
from corpus_app.text.languages import Profile, profile_of
from corpus_app.text.pairs import Pair, groups
from corpus_app.text.phrases import tidy
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.decode.default import DefaultModel
from translate_app.engine.decode.lattice import with_weights_applied
from translate_app.engine.decode.separators import train_separators
from translate_app.engine.decode.translation_memory import TranslationMemory
from translate_app.engine.text.rendering import Style
from translate_app.engine.text.tokens import phrase_bounds, tokenize
from translate_app.engine.train.alignment import align_units
from translate_app.engine.train.bitext import Bitext, Rank, make_bitext
from translate_app.engine.train.dictionary import PhraseDictionary, usable
from translate_app.engine.train.groups import unbroken
from translate_app.engine.train.heap import empty_caches
from translate_app.engine.train.tables import build_tables
from translate_app.engine.train.tuning import held_out, tune
from translate_app.engine.weights import FIXED_WEIGHTS, SHARED_WEIGHTS

# A smaller corpus keeps the fixed weights, and so retrains in a second or two.
FEWEST_TO_TUNE = 3000
_MOST_HELD_OUT = 2000
# Each slice that is held out needs tables of its own, so a large corpus has only one.
_MOST_SLICES, _PAIRS_IN_ALL_SLICES = 3, 45_000
_SAMPLE = 1000


class Components(NamedTuple):
    """One direction."""

    default: DefaultModel
    memory: TranslationMemory
    dictionary: PhraseDictionary
    by_clause: bool  # the corpus was cut at every sentence mark, so input should be too


class TranslatorTrainer:
    """Does the work that both directions share, so that each can be made and stored in turn.

    `languages` has the tags of the two sides. The rest may be empty, as may a side of a pair. Give
    pairs oldest first. `proposed` pairs carry automatic links. Side 0 translates from source to
    target, and side 1 back.

    `reference` and `starter` pairs are outside text. They teach the default method alone, and are
    never tuned on. A glossary's terms rank below reference text, and above the starter pairs.
    """

    def __init__(
        self,
        languages: Sequence[str],
        reviewed: Sequence[Pair],
        proposed: Sequence[Pair] = (),
        glossary: Glossary = (),
        reference: Sequence[Pair] = (),
        starter: Sequence[Pair] = (),
    ) -> None:
        self._languages = languages
        self._terms = usable([Pair([tidy(s)], [tidy(t)], [(0, 0)]) for s, t in glossary])
        self._proposed, self._reviewed = usable(proposed), usable(reviewed)
        # Units are aligned afresh, so proposed links serve the paper's methods alone. What comes
        # last weighs most, and is the first to be tuned on.
        texts = (pair._replace(links=()) for pair in self._proposed)
        own = _alignable(chain(texts, self._reviewed))
        self._sentences, self._reference = own, _alignable(usable(reference), own)
        # Reference text must be weighed against the corpus, so it may make up two thirds of the
        # pairs that tuning waits for.
        self._is_tuned = len(own) + min(len(self._reference), 2 * len(own)) >= FEWEST_TO_TUNE
        # Without tuning, much reference text of another kind would drown the starter pairs.
        starter_rank = Rank.STAND_IN if self._reference and not self._is_tuned else Rank.STARTER
        ranked = {
            starter_rank: _alignable(usable(starter), own),
            Rank.TERM: _alignable(self._terms),
            Rank.REFERENCE: self._reference,
            Rank.OWN: own,
        }
        self._examples = [pair for rank in sorted(ranked) for pair in ranked[rank]]
        self._ranks = [rank for rank in sorted(ranked) for _ in ranked[rank]]
        self._alignments = align_units(languages, self._examples)

    def train(self, side: int) -> Components:
        pairs, profile = self._proposed + self._reviewed, profile_of(self._languages[side])
        sample = _sample(pairs or self._reference, side)
        by_clause = 10 * sum(len(cut_sentences(p.source, profile)) > 1 for p in sample) < len(
            sample
        )
        # First, while memory is free for the many small objects that it counts.
        dictionary = PhraseDictionary.train(_from(side, self._terms + pairs), profile)
        default = self._default(side)
        memory = TranslationMemory.train(_from(side, self._reviewed), profile)
        return Components(default, memory, dictionary, by_clause)

    def bitext(self, side: int) -> Bitext:
        pairs, profile = _from(side, self._examples), profile_of(self._languages[side])
        return make_bitext(pairs, self._ranks, self._alignments[side], profile)

    def style(self, side: int) -> Style:
        targets = [
            tokenize(pair.target) for pair in _sample(self._sentences or self._examples, side)
        ]
        return Style.train(self._languages[1 - side], targets)

    def _default(self, side: int) -> DefaultModel:
        bitext, style = self.bitext(side), self.style(side)
        empty_caches()
        weights = self._tuned_weights(bitext, profile_of(self._languages[side]), style)
        separator_model, words = train_separators(bitext), bitext.vocabulary.words
        tables, weights = with_weights_applied(build_tables(bitext), weights)
        return DefaultModel(
            self._languages[side], words, bitext.synthetic, style, tables, separator_model, weights
        )

    def _tuned_weights(self, bitext: Bitext, profile: Profile, style: Style) -> Floats:
        """(2, features): for unspaced input and for spaced."""
        if not self._is_tuned:
            return np.array(2 * [SHARED_WEIGHTS if Rank.STAND_IN in self._ranks else FIXED_WEIGHTS])
        own = len(self._sentences)
        size, total = min(_MOST_HELD_OUT, own // 5), len(self._examples)
        slices = []
        for number in range(min(_MOST_SLICES, max(1, _PAIRS_IN_ALL_SLICES // own))):
            end = total - number * size
            slices.append(held_out(bitext, slice(end - size, end), profile, style))
        # Scaled down, the weights choose the same best path but sample more others to learn from.
        start = 0.4 * (SHARED_WEIGHTS if bitext.is_mixed else FIXED_WEIGHTS)
        return np.array([tune(start, [*chain(*data)]) for data in zip(*slices, strict=True)])


def _from(side: int, pairs: Iterable[Pair]) -> Iterable[Pair]:
    """One at a time, because a turned copy of a large corpus would take much memory."""
    return map(Pair.turned, pairs) if side else pairs


def _sample(pairs: Sequence[Pair], side: int) -> list[Pair]:
    return list(_from(side, pairs[:: 1 + len(pairs) // _SAMPLE]))


def _alignable(pairs: Iterable[Pair], later: Iterable[Pair] = ()) -> list[Pair]:
    """A pair that is too long to align gives its groups instead.

    Of pairs that are the same only the last stays, and none if it is among the `later` ones, or
    tuning would be tested on what it knows.
    """
    found: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        for piece in [pair] if _fits(pair) else filter(_fits, _groups_of(pair)):
            found.pop(key := _texts(piece), None)
            found[key] = piece
    for pair in later if found else ():
        found.pop(_texts(pair), None)
    return list(found.values())


def _texts(pair: Pair) -> tuple[str, str]:
    return "".join(pair.source), "".join(pair.target)


def _groups_of(pair: Pair) -> Iterator[Pair]:
    for a, b, c, d in filter(None, map(unbroken, groups(pair.links))):
        yield Pair(pair.source[a:b], pair.target[c:d], list(product(range(b - a), range(d - c))))


def _fits(pair: Pair) -> bool:
    # No unit is shorter than a character, so few sentences need to be tokenized.
    return all(
        sum(map(len, side)) <= MAX_UNITS or phrase_bounds(side)[-1] <= MAX_UNITS
        for side in pair[:2]
    )
