"""Turning sentences with readings, and word lists, into arrays to learn from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import regex

from corpus_app.learning.arrays import (
    Flags,
    Ints,
    bounds_of,
    concatenated,
    hash_rows,
    hash_spans,
    ranges,
)
from corpus_app.text.readings import starter
from corpus_app.text.readings.lexicon import LISTED, ReadingLexicon
from corpus_app.text.readings.matching import Word, match, syllable_spans
from corpus_app.text.readings.symbols import (
    HAN,
    HYPHEN,
    JOINERS,
    NEUTRAL,
    OTHER,
    SILENT,
    SPACE,
    SYLLABLE,
    Lines,
    SymbolTable,
    kind_of,
    name_of,
)
from corpus_app.text.words import has_han

_JOINED_SYLLABLE = regex.compile("-*[^- ]+")
_VARIANT_SEPARATOR = regex.compile("[/／、(（)）]")
# What each kind of listing is worth, beside one use in the corpus.
_COMMON_WORD = 3.0
# The common words stand in for a corpus's counts, so they are worth half once it has so many units.
_UNITS_TO_HALVE = 5000
_RARE_READING = 0.005
# The share of a listing's worth that goes to each reading after the first.
_VARIANT = 0.2


class Examples(NamedTuple):
    """Matched sentences, laid out as in `Lines`."""

    kinds: Ints
    written: Ints
    written_gaps: Ints
    sounds: Ints  # a class where the unit has no syllable of its own
    gaps: Ints  # in the reading
    is_capital: Flags

    @classmethod
    def of(cls, matched: list[tuple[str, list[Word]]], vocabulary: SymbolTable) -> "Examples":
        lines = Lines.of((text for text, _ in matched), vocabulary.__getitem__)
        sounds = np.where(lines.kinds < HAN, lines.kinds, OTHER)
        gaps, is_capital = np.full(len(sounds), SPACE), np.zeros(len(sounds), bool)
        known: dict[tuple[str, tuple[int, ...]], list[tuple[int, int, bool]]] = {}
        starts, sizes, rows = [], [], []
        for edge, (_, words) in zip(lines.bounds(), matched, strict=False):
            for word in words:
                if word[2:] not in known:
                    known[word[2:]] = list(_sounds_of(word, vocabulary))
                starts.append(edge + 1 + word.start)
                sizes.append(word.end - word.start)
                rows += known[word[2:]]
        at = ranges(np.array(starts, int), np.array(sizes, int))
        heard, gaps[at], is_capital[at] = np.array(rows, int).reshape(-1, 3).T
        sounds[at] = np.where(lines.kinds[at] < HAN, sounds[at], heard)
        return cls(lines.kinds, lines.symbols, lines.gaps, sounds, gaps, is_capital)

    def word_spans(self) -> tuple[Ints, Ints]:
        """Where each word starts, and its size. A `--` starts a word, as `--ah` follows any."""
        is_spoken = (self.kinds >= HAN) & (self.sounds >= SILENT)
        goes_on = is_spoken & np.roll(is_spoken, 1) & (self.gaps == HYPHEN)
        starts = np.flatnonzero(is_spoken & ~goes_on)
        return starts, np.flatnonzero(is_spoken & ~np.roll(goes_on, -1)) + 1 - starts


def _sounds_of(word: Word, vocabulary: SymbolTable) -> Iterator[tuple[int, int, bool]]:
    """For each unit of a word: its sound, the gap before it, and whether it has a capital."""
    spans, done = syllable_spans(word.reading), 0
    for count in word.counts:
        if not count:
            yield SILENT, HYPHEN, False
            continue
        syllable, before = word.reading[slice(*spans[done])], word.reading[: spans[done][0]]
        gap = NEUTRAL if before.endswith(("--", "0")) else HYPHEN if done else SPACE
        is_plain = count == 1 and kind_of(syllable) == SYLLABLE
        yield vocabulary[name_of(syllable)] if is_plain else OTHER, gap, syllable[0].isupper()
        done += count


def match_sentences(sentences: Iterable[tuple[str, str]], vocabulary: SymbolTable) -> Examples:
    """Left out are repeats, those that do not match, and those with no Han to learn from."""
    with_han = (pair for pair in dict.fromkeys(sentences) if has_han(pair[0]))
    matches = ((text, match(text, reading)) for text, reading in with_han)
    return Examples.of([(text, words) for text, words in matches if words], vocabulary)


def build_lexicon(
    corpus: Examples, word_list: Iterable[tuple[str, str]], vocabulary: SymbolTable
) -> tuple[ReadingLexicon, Ints]:
    """The lexicon, and the entry of each of the corpus's `word_spans`."""
    usual, variants = [], []
    for word, readings in word_list:
        first, *others = _VARIANT_SEPARATOR.split(readings)
        usual.append((word, first))
        variants += [(word, reading) for reading in others]
    common = _COMMON_WORD / (1 + len(corpus.kinds) / _UNITS_TO_HALVE)
    parts = [
        _entries(corpus, listed=0, counts=1),
        _entries(match_sentences(usual, vocabulary), listed=LISTED),
        _entries(match_sentences(variants, vocabulary), listed=LISTED * _VARIANT),
        _starter_entries(starter.COMMON_WORDS, common, vocabulary),
        _starter_entries(starter.starter_words(), LISTED, vocabulary),
        _starter_entries(starter.starter_characters(), _RARE_READING, vocabulary),
    ]
    lexicon, entry_of = _merged(concatenated(parts))
    return lexicon, entry_of[: len(parts[0].sizes)]


def _entries(examples: Examples, listed: float, counts: float = 0) -> ReadingLexicon:
    starts, sizes = examples.word_spans()
    at = ranges(starts, sizes)
    # After punctuation, a capital may only mark the start of a sentence.
    is_name = examples.is_capital[starts] & ((examples.kinds[starts - 1] >= HAN) | (not counts))
    return ReadingLexicon(
        examples.written[at],
        examples.sounds[at],
        examples.gaps[at],
        sizes,
        np.full(len(sizes), listed, float),
        np.full(len(sizes), counts, float),
        is_name,
    )


def _starter_entries(
    words: Iterable[tuple[str, str]], worth: float, vocabulary: SymbolTable
) -> ReadingLexicon:
    """These lists are large and regular, so they skip `match` to keep the first start quick."""
    characters, syllables, sizes, listed, is_name = [], [], [], [], []
    for word, readings in words:
        for number, reading in enumerate(readings.split("/")):
            parts = _JOINED_SYLLABLE.findall(reading)
            if len(parts) == len(word):
                characters.append(word)
                syllables += parts
                sizes.append(len(word))
                listed.append(worth * _VARIANT if number else worth)
                is_name.append(reading[0].isupper())
    sound_of = {part: vocabulary[name_of(part.lstrip("-"))] for part in dict.fromkeys(syllables)}
    return ReadingLexicon(
        np.array([vocabulary[character] for character in "".join(characters)]),
        np.array([sound_of[part] for part in syllables]),
        np.array([JOINERS.index("-" * part.count("-") or " ") for part in syllables]),
        np.array(sizes),
        np.array(listed),
        np.zeros(len(sizes)),
        np.array(is_name),
    )


def _merged(repeats: ReadingLexicon) -> tuple[ReadingLexicon, Ints]:
    """Each entry once, with its uses added up, and the new number of each old entry."""
    bounds = bounds_of(repeats.sizes)
    keys = hash_spans(hash_rows(*repeats[:3]), bounds[:-1], bounds[1:])
    _, firsts, entry_of = np.unique(keys, return_index=True, return_inverse=True)
    at = ranges(bounds[firsts], repeats.sizes[firsts])
    uses = repeats.listed + repeats.counts
    lexicon = ReadingLexicon(
        repeats.written[at].astype(np.int32),
        repeats.sounds[at].astype(np.int32),
        repeats.gaps[at].astype(np.int8),
        repeats.sizes[firsts].astype(np.int32),
        np.bincount(entry_of, repeats.listed).astype(float),
        np.bincount(entry_of, repeats.counts).astype(float),
        np.bincount(entry_of, uses * repeats.is_name) > np.bincount(entry_of, uses) / 3,
    )
    return lexicon, entry_of
