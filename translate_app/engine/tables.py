"""Everything that the default method learns from a bitext, but for its weights."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext, tag
from translate_app.engine.classifier import mix
from translate_app.engine.context import ContextModel, train_context
from translate_app.engine.discontinuous import Pattern
from translate_app.engine.ngrams import Automata, kneser_ney, phrase_bigrams, together
from translate_app.engine.phrase_table import PhraseTable, build_table
from translate_app.engine.ragged import Flags, Ints, span_sums
from translate_app.engine.reading import Gap, Text
from translate_app.engine.trie import EDGE, UNKNOWN

UNIT_ORDER, JOINT_ORDER = 5, 4


class Tables(NamedTuple):
    entries: PhraseTable
    models: Automata
    context: ContextModel
    patterns: list[Pattern]
    # What the entries point into. By source position:
    tags: Ints
    # And by target position:
    units: Ints
    owners: Ints
    is_copy: Flags
    # The phrase that the unit is in, as a place in the two arrays below.
    phrase_of: Ints
    phrase_ids: Ints
    # One value more: where the last phrase ends.
    phrase_starts: Ints


def build_tables(bitext: Bitext) -> Tables:
    tags, first = tag(bitext), bitext.first
    entries = build_table(bitext, tags)
    unit_model, by_units = kneser_ney(bitext.target.ids[first:], len(bitext.vocabulary), UNIT_ORDER)
    joint_model, _ = kneser_ney(tags.ids[first:], len(tags.targets), JOINT_ORDER)
    phrase_of, phrase_ids, starts = _phrases(bitext.target)
    by_phrase = span_sums(by_units, starts[first:-1] - first, starts[first + 1 :] - first)
    bigrams = phrase_bigrams(phrase_ids[first:], phrase_ids.max() + 1, by_phrase)
    return Tables(
        entries,
        together([unit_model, joint_model, bigrams]),
        train_context(bitext, tags),
        _patterns(bitext, entries),
        tags.ids.astype(np.int32),
        bitext.target.ids.astype(np.int32),
        bitext.owners.astype(np.int32),
        bitext.is_copy,
        *(array.astype(np.int32) for array in (phrase_of, phrase_ids, starts)),
    )


def _phrases(target: Text) -> tuple[Ints, Ints, Ints]:
    opens = target.gaps == Gap.PHRASE
    starts, phrase_of = np.flatnonzero(opens), np.cumsum(opens) - 1
    codes = np.add.reduceat(mix(target.ids, np.arange(len(opens)) - starts[phrase_of]), starts)
    ids = np.unique(codes, return_inverse=True)[1] + UNKNOWN + 1
    ids[target.ids[starts] == EDGE] = EDGE
    return phrase_of, ids, np.append(starts, len(opens))


def _patterns(bitext: Bitext, entries: PhraseTable) -> list[Pattern]:
    """For each discontinuous source, its commonest translation, if that has a gap too."""
    source, target = bitext.source.ids.tolist(), bitext.target.ids.tolist()
    counts: dict[tuple[tuple[int, ...], ...], Counter[tuple[tuple[int, ...], ...]]] = {}
    examples = {}
    for number, halves in enumerate(bitext.discontinuous.tolist()):
        sources = tuple(tuple(source[start:end]) for start, end, _, _ in halves)
        targets = tuple(tuple(target[start:end]) for _, _, start, end in halves)
        counts.setdefault(sources, Counter())[targets] += 1
        examples[sources, targets] = int(entries.first_entry[-1]) + 2 * number
    unbroken = Counter(tuple(source[a:b]) for a, b, _, _ in bitext.confirmed.tolist())
    found = []
    for (before, after), translations in counts.items():
        [(targets, count)] = translations.most_common(1)
        if after or count >= unbroken[before]:
            found.append(Pattern(examples[(before, after), targets], list(before), list(after)))
    return sorted(found, key=lambda pattern: -len(pattern.before) - len(pattern.after))
