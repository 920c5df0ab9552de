"""Pairs that were reviewed after a translator was trained, as a small layer over it.

Their sentences and entries take effect at once. What they would teach about units in general, and
their discontinuous entries, wait for the next training.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_app.text.languages import Profile
from corpus_app.text.pairs import Pair
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.decode.default import DefaultModel, Derivation
from translate_app.engine.decode.translation_memory import TranslationMemory
from translate_app.engine.text.rendering import Token
from translate_app.engine.text.tokens import Separator, UnitKind, UnitSequence, kinds_of, tokenize
from translate_app.engine.train.dictionary import PhraseDictionary, entries_of, usable
from translate_app.engine.train.extraction import LONGEST_CONFIRMED


class Match(NamedTuple):
    """Units of a sentence that have a recent translation."""

    start: int
    end: int
    tokens: list[Token]


class RecentWork(NamedTuple):
    size: int  # in pairs
    memory: TranslationMemory
    dictionary: PhraseDictionary
    latest: dict[tuple[str, ...], UnitSequence]  # by the keys of a source's units, its translation
    withdrawn: frozenset[Pair]  # the sides of pairs that are no longer reviewed as they were

    @classmethod
    def of(cls, pairs: Sequence[Pair], withdrawn: Sequence[Pair], profile: Profile) -> "RecentWork":
        """Give `pairs` oldest first. `profile` is the source's."""
        pairs = usable(pairs)
        latest = {
            tuple(tokenize(source).keys(profile)): tokenize(target)
            for pair in pairs
            for source, target in entries_of(pair)
        }
        return cls(
            len(pairs),
            TranslationMemory.train(pairs, profile),
            PhraseDictionary.train(pairs, profile),
            latest,
            frozenset(map(_sides, withdrawn)),
        )

    def find(self, trained: TranslationMemory, key: str) -> Pair | None:
        """Looks a sentence up here, and then among those that were `trained` and still stand."""
        if self.size and (pair := self.memory.find(key)):
            return pair
        pair = trained.find(key)
        return None if pair and _sides(pair) in self.withdrawn else pair

    def matches(
        self, sentence: UnitSequence, model: DefaultModel, blocks: Blocks
    ) -> Iterator[Match]:
        """From left to right, the longest entries that are news to the `model`."""
        keys, start = sentence.keys(model.profile) if self.latest else [], 0
        while start < len(keys):
            for end in range(min(len(keys), start + LONGEST_CONFIRMED), start, -1):
                target = self.latest.get(tuple(keys[start:end]))
                if not target or not _applies(sentence, start, end, model):
                    continue
                if not blocks.forbids(" ".join(sentence.units[start:end]), " ".join(target.units)):
                    yield Match(start, end, list(zip(target.separators, target.units, strict=True)))
                    break
            else:
                end = start + 1
            start = end


def _sides(pair: Pair) -> Pair:
    return Pair(tuple(pair.source), tuple(pair.target))


def _applies(sentence: UnitSequence, start: int, end: int, model: DefaultModel) -> bool:
    """Where training had a reviewed translation too, the model chooses, since it sees the context.

    Inside a phrase, units may stand together by accident. So there the entry must be new to the
    model, and must not cut a number or a name.
    """
    is_seen, is_confirmed = model.has_entry(sentence.part(start, end))
    separators = [*sentence.separators, Separator.PHRASE]
    inner = [place for place in (start, end) if separators[place] < Separator.WORD]
    if not inner:
        return not is_confirmed
    kinds = kinds_of(sentence.units)
    return not is_seen and all(UnitKind.HAN in kinds[place - 1 : place + 1] for place in inner)


def with_match(derivation: Derivation, match: Match) -> Derivation:
    """The match's translation in place of what the derivation made of its units."""
    (tokens, alignment, steps), (start, end, new) = derivation, match
    touched = [n for n, step in enumerate(steps) if step[0] < end and step[1] > start]
    first, last = touched[0], touched[-1] + 1
    if any(half for *_, half in steps[first:last]):
        return derivation
    low, high = (sum(step[2] for step in steps[:n]) for n in (first, last))
    before = [n for n in range(low, high) if alignment[n] < start]
    after = [n for n in range(low, high) if alignment[n] >= end]
    head, tail = [*range(low), *before], [*after, *range(high, len(tokens))]
    following = [tokens[n] for n in tail]
    if following:
        following[0] = Separator.PHRASE, following[0][1]
    spread = [start + n * (end - start) // len(new) for n in range(len(new))]
    merged = [steps[first][0], steps[last - 1][1], len(before) + len(new) + len(after), 0]
    return Derivation(
        [*(tokens[n] for n in head), *new, *following],
        [*(alignment[n] for n in head), *spread, *(alignment[n] for n in tail)],
        [*steps[:first], merged, *steps[last:]],
    )
