"""Everything that the default method learns from a bitext, but for its weights."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from translate_app.engine.bitext import Bitext
from translate_app.engine.codes import numbered, span_codes
from translate_app.engine.context import ContextModel, train_context
from translate_app.engine.discontinuous import Pattern
from translate_app.engine.ngrams import Automata, kneser_ney, phrase_bigrams, together
from translate_app.engine.phrase_table import PhraseTable, build_table
from translate_app.engine.ragged import Flags, Floats, Ints, span_sums
from translate_app.engine.reading import Gap, Text
from translate_app.engine.tags import Tags, tag
from translate_app.engine.train.memory import trim_heap
from translate_app.engine.trie import EDGE, UNKNOWN

UNIT_ORDER, JOINT_ORDER = 5, 4
# Most sequences occur once, and each that is kept takes memory for good. So one that occurred just
# once is kept only if it is among this many of the latest units, or is a reviewed group.
LATEST_UNITS = 600_000


class Tables(NamedTuple):
    phrase_table: PhraseTable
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
    latest = max(0, len(bitext.source.ids) - LATEST_UNITS)
    trim_heap()
    tags = tag(bitext)
    trim_heap()
    context = train_context(bitext, tags, latest)
    trim_heap()
    table = build_table(bitext, tags, latest)
    trim_heap()
    phrase_of, phrase_ids, starts = _phrases(bitext.target)
    models = _models(bitext, tags, phrase_ids, starts)
    trim_heap()
    return Tables(
        table,
        models,
        context,
        _patterns(bitext, table),
        *(tags.ids, bitext.target.ids, bitext.owners, bitext.is_copy),
        *(phrase_of, phrase_ids, starts),
    )


def _models(bitext: Bitext, tags: Tags, phrase_ids: Ints, starts: Ints) -> Automata:
    def model(tokens: Ints, vocabulary: int, order: int) -> tuple[Automata, Floats]:
        return kneser_ney(tokens, vocabulary, order, len(tokens) - LATEST_UNITS)

    first = bitext.first
    joint_model = model(tags.ids[first:], len(tags.targets), JOINT_ORDER)[0]
    unit_model, by_units = model(bitext.target.ids[first:], len(bitext.vocabulary), UNIT_ORDER)
    by_phrase = span_sums(by_units, starts[first:-1] - first, starts[first + 1 :] - first)
    bigrams = phrase_bigrams(phrase_ids[first:], int(phrase_ids.max()) + 1, by_phrase)
    trim_heap()
    return together([unit_model, joint_model, bigrams])


def _phrases(target: Text) -> tuple[Ints, Ints, Ints]:
    opens = target.gaps == Gap.PHRASE
    bounds = np.flatnonzero(np.append(opens, True)).astype(np.int32)
    ids = numbered(span_codes(target.ids, bounds[:-1], bounds[1:]))[1] + UNKNOWN + 1
    ids[target.ids[bounds[:-1]] == EDGE] = EDGE
    return np.cumsum(opens, dtype=np.int32) - 1, ids, bounds


def _patterns(bitext: Bitext, table: PhraseTable) -> list[Pattern]:
    """For each discontinuous source, its commonest translation, if that has a gap too."""
    source, target = bitext.source.ids, bitext.target.ids
    counts: dict[tuple[tuple[int, ...], ...], Counter[tuple[tuple[int, ...], ...]]] = {}
    examples = {}
    for number, halves in enumerate(bitext.discontinuous.tolist()):
        sources = tuple(tuple(source[start:end].tolist()) for start, end, _, _ in halves)
        targets = tuple(tuple(target[start:end].tolist()) for _, _, start, end in halves)
        counts.setdefault(sources, Counter())[targets] += 1
        examples[sources, targets] = int(table.first_entry[-1]) + 2 * number
    # The sources that were confirmed with no gap in their translation, if they might be rivals.
    rivals = bitext.confirmed[np.isin(source[bitext.confirmed[:, 0]], [s[0][0] for s in counts])]
    unbroken = Counter(tuple(source[start:end].tolist()) for start, end, _, _ in rivals)
    found = []
    for (before, after), translations in counts.items():
        [(targets, count)] = translations.most_common(1)
        if after or count >= unbroken[before]:
            found.append(Pattern(examples[(before, after), targets], list(before), list(after)))
    return sorted(found, key=lambda pattern: -len(pattern.before) - len(pattern.after))
