"""The default method's lattice, built for many sentences at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, bounds_of, ranges, rows_of, span_sums
from translate_app.engine.decode.discontinuous import Arcs, with_detours
from translate_app.engine.decode.search import BeamSettings, Lattice, Paths, decode
from translate_app.engine.text.tokens import EncodedText, Separator, UnitKind
from translate_app.engine.text.trie import UNKNOWN, match_trie
from translate_app.engine.text.words import Words
from translate_app.engine.train.tables import Tables
from translate_app.engine.weights import INPUT_FEATURES, MODELS

# What a reviewed or glossary entry gains for each unit. These are not tuned, because people
# expect what they confirmed to be used. An entry that fills whole phrases of the input always
# wins. Elsewhere it may straddle two words by accident, so it is only favoured.
_WHOLE_BONUS, _MATCH_BONUS = 50.0, 4.0


class Input(NamedTuple):
    """Sentences that are all spaced, or all not."""

    text: EncodedText  # here a unit that no training source had is UNKNOWN
    copies: Ints  # (positions,) the unit's id as a target unit, for when it is copied
    kinds: Ints  # (positions,)
    words: Words
    is_spaced: bool
    keeps_numerals: bool  # Han numerals stay as they are, unlike in a romanized translation


class Options(NamedTuple):
    """The translation options of an input: all the entries that match it, as a lattice."""

    arcs: Arcs
    lattice: Lattice  # its scores are the bonuses alone, to which `decode` adds the features
    features: Floats  # (arcs, features)
    nodes: Ints  # (sentences + 1,) the first node of each sentence, then the last of all

    def decode(self, tables: Tables, weights: Floats, search: BeamSettings) -> Iterator[Paths]:
        """The paths through each sentence in turn. `weights` is (models + features,)."""
        scores = self.features @ weights[len(MODELS) :].astype(np.float32)
        lattice = self.lattice._replace(score=self.lattice.score + scores)
        of_models = weights[: len(tables.models.roots)]
        for start, end in pairwise(self.nodes.tolist()):
            yield decode(lattice, start, end, tables.models, of_models, search)


class TargetUnits(NamedTuple):
    """The target units of some arcs, end to end."""

    bounds: Ints  # (arcs + 1,)
    units: Ints  # (units,)
    alignment: Ints  # (units,) the aligned position in the input
    is_copy: Flags  # (units,)


def find_options(tables: Tables, given: Input) -> Options:
    text, arcs = given.text, _arcs(tables, given)
    entries = rows_of(tables.phrase_table.entries, arcs.entry)
    start, end = arcs.origin >> 1, arcs.destination >> 1
    spans = entries.spans
    mtu_bounds = bounds_of(end - start)
    mtus = tables.mtus[ranges(spans[:, 0], end - start)]
    columns: dict[str, Floats | Flags] = {}
    for name, context in zip(("context", "own_context"), tables.contexts, strict=False):
        scores, offsets = context.scores(text, given.is_spaced)
        by_mtu = scores[offsets[ranges(start, end - start)] + mtus]
        columns[name] = span_sums(by_mtu, mtu_bounds[:-1], mtu_bounds[1:])

    output = output_of(tables, given, arcs)
    columns |= _word_features(given.words, start, end, output)

    own = entries.features.shape[1]
    features = np.zeros((len(start), own + len(INPUT_FEATURES)), np.float32)
    features[:, :own] = entries.features
    breaks = np.append(text.breaks(), True)
    is_whole = breaks[start] & breaks[end]
    if given.is_spaced:
        at_break = entries.at_break.astype(np.float32)
        fits = np.where(np.stack([breaks[start], breaks[end]], axis=1), at_break, 1 - at_break)
        columns["whole"], columns["cut"] = is_whole, ~breaks[end]
        columns["straddle"] = ~is_whole & (span_sums(breaks, start + 1, end) > 0)
        columns["break_fit"] = np.log(fits[:, 0] * fits[:, 1])
    for name, column in columns.items():
        features[:, own + INPUT_FEATURES.index(name)] = column

    words = span_sums(given.kinds != UnitKind.MARK, start, end)
    # One unit alone says little, unless nothing much else is known of it.
    is_half = arcs.entry >= tables.phrase_table.first_entry[-1]
    evidence = words - 1 + is_half + entries.rare_source
    bonus = _WHOLE_BONUS * words * is_whole + _MATCH_BONUS * np.maximum(evidence, 0)
    phrase_bounds, phrases = _phrases(tables, spans[:, 2], spans[:, 3])
    shifts = np.cumsum([[0], [len(output.units)], [len(mtus)]], axis=0)
    lattice = Lattice(
        bounds_of(np.bincount(arcs.destination, minlength=2 * len(text.ids) + 2)),
        arcs.origin,
        bonus * entries.is_confirmed,
        # The own models read the same units and MTUs as the first two.
        (np.stack([output.bounds, mtu_bounds, phrase_bounds]) + shifts)[[0, 1, 2, 0, 1]],
        np.concatenate([output.units, mtus, phrases], dtype=np.int32),
    )
    return Options(arcs, lattice, features, 2 * text.eos_positions() + 3)


def _word_features(
    words: Words, start: Ints, end: Ints, output: TargetUnits
) -> dict[str, Floats | Flags]:
    """How the arcs from `start` to `end`, each (arcs,), treat the listed words of the input."""
    copies = span_sums(output.is_copy, output.bounds[:-1], output.bounds[1:])
    change = 1 - copies / np.maximum(np.diff(output.bounds), end - start).clip(min=1)
    goes_on = np.append(words.goes_on, False)
    return {
        "ends_in_word": goes_on[end],
        "changes_start": change * goes_on[end],
        "changes_end": change * goes_on[start],
        "changes_shared": change * span_sums(words.is_shared, start, end),
        "changes_unshared": change * span_sums(words.is_unshared, start, end),
        "changes_idiom": change * span_sums(words.is_idiom, start, end),
    }


def with_weights_applied(tables: Tables, weights: Floats) -> tuple[Tables, Floats]:
    """The same scores from far smaller tables. `weights` is (sets of weights, features).

    Each entry keeps one weighted sum for each set, in place of all its features.
    """
    entries, sets = tables.phrase_table.entries, len(weights)
    of_models, of_entries, of_input = np.split(weights, [len(MODELS), -len(INPUT_FEATURES)], axis=1)
    # In parts, because the product makes a wider copy of the features.
    parts = np.array_split(entries.features, 20)
    sums = np.concatenate([part @ of_entries.T for part in parts], dtype=np.float16)
    table = tables.phrase_table._replace(entries=entries._replace(features=sums))
    return tables._replace(phrase_table=table), np.hstack([of_models, np.eye(sets), of_input])


def output_of(tables: Tables, given: Input, arcs: Arcs) -> TargetUnits:
    source_start, _, target_start, target_end = tables.phrase_table.entries.spans[arcs.entry].T
    sizes = target_end - target_start
    places = ranges(target_start, sizes)
    start, end = np.repeat(arcs.origin >> 1, sizes), np.repeat(arcs.destination >> 1, sizes)
    alignment = tables.alignment[places] - np.repeat(source_start, sizes) + start
    # Part of a discontinuous entry may belong to the other half.
    is_copy = tables.is_copy[places] & (start <= alignment) & (alignment < end)
    alignment = np.minimum(np.maximum(alignment, start), end - 1)
    units = tables.units[places]
    units = np.where(units == UNKNOWN, given.copies[alignment], units)
    return TargetUnits(bounds_of(sizes), units, alignment, is_copy)


def _arcs(tables: Tables, given: Input) -> Arcs:
    (trie, first_entry, entries), text = tables.phrase_table, given.text
    start, end, node = match_trie(trie, text.ids)
    order = np.argsort(end, kind="stable")
    first = first_entry[node[order]]
    sizes = first_entry[node[order] + 1] - first
    rows, entry = np.repeat(order, sizes), ranges(first, sizes)
    start, end = start[rows], end[rows]
    # An arc that takes only a part of a number or a name must copy it.
    is_inside = np.append(inside_names(given), False)
    is_kept = entries.is_identical[entry] | ~(is_inside[start] | is_inside[end])
    arcs = Arcs(2 * start[is_kept] + 1, 2 * end[is_kept] + 1, entry[is_kept])
    if not tables.patterns:
        return arcs
    may_cut = ~is_inside[:-1] & (text.breaks() | (not given.is_spaced))
    return with_detours(arcs, tables.patterns, text.ids, may_cut, given.kinds == UnitKind.MARK)


def inside_names(given: Input) -> Flags:
    """(positions,): the unit continues something like `三十五`, `COVID-19` or a new `e-mail`."""
    (ids, separators), kinds = given.text, given.kinds
    is_code, is_numeral, is_new = (
        kinds >= UnitKind.SYMBOL,
        kinds == UnitKind.HAN_NUMERAL,
        ids == UNKNOWN,
    )
    in_number = is_numeral & np.roll(is_numeral, 1) & given.keeps_numerals
    is_tied = (separators == Separator.NONE) | (
        (separators == Separator.HYPHEN) & (is_new | np.roll(is_new, 1))
    )
    return np.asarray(is_tied & (in_number | (is_code & np.roll(is_code, 1))))


def _phrases(tables: Tables, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The phrase ids in n target spans, after their bounds (n + 1,). A part of one is UNKNOWN."""
    first = tables.phrase_of.take(start, mode="clip")
    sizes = np.where(end > start, tables.phrase_of[end - 1] + 1 - first, 0)
    places = ranges(first, sizes)
    is_whole = tables.phrase_starts[places] >= np.repeat(start, sizes)
    is_whole &= tables.phrase_starts[places + 1] <= np.repeat(end, sizes)
    return bounds_of(sizes), np.where(is_whole, tables.phrase_ids[places], UNKNOWN)
