"""Reviewed sentences, which are given their reviewed translation."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from corpus_app.learning.packed import PackedDict
from corpus_app.text.languages import Profile
from corpus_app.text.pairs import Group, Pair, groups
from corpus_app.text.phrases import Phrases
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.text.rendering import TranslatedSpan, phrase_tokens
from translate_app.engine.text.tokens import phrase_bounds, phrases_key, tokenize


class TranslationMemory(NamedTuple):
    pairs: PackedDict  # by the keys of their sources
    longest: int  # the most clauses in a sentence

    @classmethod
    def train(cls, pairs: Iterable[Pair], profile: Profile) -> "TranslationMemory":
        """Of two translations of one sentence, the later stands."""
        sizes = {0}

        def keyed(pair: Pair) -> tuple[tuple[str, str], Pair]:
            sizes.add(len(cut_sentences(pair.source, profile)))
            return _sentence_keys(phrases_key(pair.source, profile)), pair

        return cls(PackedDict.of(map(keyed, pairs)), max(sizes))

    def find(self, key: str) -> Pair | None:
        found = self.pairs.get(key)
        return Pair(*found) if found else None


def recall(
    find: Callable[[str], Pair | None],
    longest: int,
    clauses: Sequence[Phrases],
    profile: Profile,
    blocks: Blocks,
) -> Iterator[tuple[int, Pair | None]]:
    """Runs of up to `longest` clauses: how many units each has, and its reviewed pair if any."""
    keys = [phrases_key(clause, profile) for clause in clauses] if longest else []
    start = 0
    while start < len(clauses):
        for end in range(min(start + longest, len(clauses)), start, -1):
            spaced, unspaced = _sentence_keys("\t".join(keys[start:end]))
            pair = find(spaced) or find(unspaced)
            if pair and not _is_blocked(pair, blocks):
                break
        else:
            end, pair = start + 1, None
        yield sum(phrase_bounds(clause)[-1] for clause in clauses[start:end]), pair
        start = end


def reviewed_parts(
    pair: Pair, choices: Callable[[Phrases], Mapping[str, float]] | None
) -> list[TranslatedSpan]:
    """A part for each run of a group's phrases."""
    places = phrase_bounds(pair.source)
    found = groups(pair.links) or [Group((*range(len(pair.source)),), (*range(len(pair.target)),))]
    source_group = {s: source[0] for source, _ in found for s in source}
    target_group = {t: source[0] for source, target in found for t in target}
    source_runs = {
        run[0]: (run[-1] + 1, group)
        for group, grouped in groupby(range(len(pair.source)), lambda s: source_group.get(s, s))
        for run in [list(grouped)]
    }

    parts: list[TranslatedSpan] = []
    group = min(source_group.values())
    # A phrase with no counterpart goes with the group before it.
    group_of = [group := target_group.get(t, group) for t in range(len(pair.target))]
    for group, run in groupby(zip(group_of, pair.target, strict=True), lambda item: item[0]):
        tokens = phrase_tokens([phrase for _, phrase in run])
        end, _ = source_runs.pop(group, (group, group))
        sausage = choices(pair.source[group:end]) if choices else {}
        parts.append(TranslatedSpan(places[group], places[end], tokens, sausage, is_reviewed=True))
    for first, (end, group) in source_runs.items():
        silent = TranslatedSpan(
            places[first], places[end], [], is_reviewed=True, continues=places[group]
        )
        later = (n for n, part in enumerate(parts) if part.start > silent.start)
        parts.insert(next(later, len(parts)), silent)
    return parts


def _is_blocked(pair: Pair, blocks: Blocks) -> bool:
    """As a whole, or in any of its parts."""
    units = tokenize(pair.source).units
    if not any(blocks.spans(units)):
        return False
    parts = [
        (units[part.start : part.end], [text for _, text in part.tokens])
        for part in reviewed_parts(pair, None)
    ]
    return any(blocks.forbids(" ".join(s), " ".join(t)) for s, t in [pair[:2], *parts])


def _sentence_keys(key: str) -> tuple[str, str]:
    """Spacing can tell two meanings apart, so a sentence is kept with it and without."""
    return key + "\t", key.replace("\t", " ")
