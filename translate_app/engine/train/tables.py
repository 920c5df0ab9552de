"""Everything that the default method learns from a bitext, but for its weights."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, factorize, hash_spans, span_sums
from corpus_app.learning.heap import trim_heap
from translate_app.engine.decode.discontinuous import GappedSource
from translate_app.engine.text.tokens import EncodedText, Separator
from translate_app.engine.text.trie import EOS, UNKNOWN
from translate_app.engine.train.bitext import Bitext
from translate_app.engine.train.context import ContextModel
from translate_app.engine.train.mtus import Mtus, find_mtus
from translate_app.engine.train.ngrams import NgramModels, kneser_ney, phrase_bigrams, stack_models
from translate_app.engine.train.phrase_table import PhraseTable, build_table

UNIT_ORDER, JOINT_ORDER = 5, 4
# Most sequences occur once, and each that is kept takes memory for good. So one that occurred just
# once is kept only if it is among this many of the latest units, or is a reviewed group.
LATEST_UNITS = 600_000


class Tables(NamedTuple):
    phrase_table: PhraseTable
    models: NgramModels
    contexts: tuple[ContextModel, ...]  # of all the pairs and, in a mixed bitext, of the own ones
    patterns: list[GappedSource]
    # The rest is the training text, which the entries point into.
    mtus: Ints  # (source positions,)
    units: Ints  # (target positions,), as are the next three
    alignment: Ints
    is_copy: Flags
    phrase_of: Ints  # the index of the phrase that the unit is in
    phrase_ids: Ints  # (target phrases,) the same for phrases with the same units
    phrase_starts: Ints  # (target phrases + 1,)


def build_tables(bitext: Bitext) -> Tables:
    latest = max(0, len(bitext.source.ids) - LATEST_UNITS)
    trim_heap()
    mtus = find_mtus(bitext)
    trim_heap()
    firsts = [latest, max(latest, bitext.first_own[0])][: 1 + bitext.is_mixed]
    contexts = tuple(ContextModel.train(bitext, mtus, first) for first in firsts)
    trim_heap()
    table = build_table(bitext, mtus, latest)
    trim_heap()
    phrase_of, phrase_ids, starts = _phrases(bitext.target)
    models = _models(bitext, mtus, phrase_ids, starts)
    trim_heap()
    text = (
        mtus.ids,
        bitext.target.ids,
        bitext.alignment,
        bitext.is_copy,
        phrase_of,
        phrase_ids,
        starts,
    )
    return Tables(table, models, contexts, _patterns(bitext, table), *text)


def _models(bitext: Bitext, mtus: Mtus, phrase_ids: Ints, starts: Ints) -> NgramModels:
    """The n-gram models of `weights.MODELS`, of which only a mixed bitext has the last two.

    The arrays are as in `Tables`.
    """

    def model(tokens: Ints, vocabulary: int, order: int) -> tuple[NgramModels, Floats]:
        return kneser_ney(tokens, vocabulary, order, len(tokens) - LATEST_UNITS)

    first = bitext.first
    joint_model = model(mtus.ids[first:], len(mtus.targets), JOINT_ORDER)[0]
    unit_model, by_units = model(bitext.target.ids[first:], len(bitext.vocabulary), UNIT_ORDER)
    by_phrase = span_sums(by_units, starts[first:-1] - first, starts[first + 1 :] - first)
    bigrams = phrase_bigrams(phrase_ids[first:], int(phrase_ids.max()) + 1, by_phrase)
    models = [unit_model, joint_model, bigrams]
    if bitext.is_mixed:
        in_source, in_target = bitext.first_own
        models.append(model(bitext.target.ids[in_target:], len(bitext.vocabulary), UNIT_ORDER)[0])
        models.append(model(mtus.ids[in_source:], len(mtus.targets), JOINT_ORDER)[0])
    trim_heap()
    return stack_models(models)


def _phrases(target: EncodedText) -> tuple[Ints, Ints, Ints]:
    """The last three arrays of `Tables`."""
    opens = target.separators == Separator.PHRASE
    bounds = np.flatnonzero(np.append(opens, True)).astype(np.int32)
    ids = factorize(hash_spans(target.ids, bounds[:-1], bounds[1:]))[1] + UNKNOWN + 1
    ids[target.ids[bounds[:-1]] == EOS] = EOS
    return np.cumsum(opens, dtype=np.int32) - 1, ids, bounds


def _patterns(bitext: Bitext, table: PhraseTable) -> list[GappedSource]:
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
            found.append(
                GappedSource(examples[(before, after), targets], list(before), list(after))
            )
    return sorted(found, key=lambda pattern: -len(pattern.before) - len(pattern.after))
