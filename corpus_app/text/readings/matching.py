"""Matching a reading to its text, syllable for syllable, which also cuts the text into words."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.spelling import Syllable, parse
from corpus_app.text.readings.starter import character_readings, standard_characters
from corpus_app.text.units import is_han, is_punctuation, is_syllable, unit_spans, units

# What each step of a match costs. A match stands if it costs little enough for each unit.
_SIMILAR = 0.3
_SPELLED_OUT = 0.2
_CONTRACTION = 0.6
_UNRELATED = 1.0
_ACROSS_WORDS = 0.05
_MOST_PER_UNIT = 0.4
# How many partial matches go on from each unit. A fixed number keeps the search linear.
_BEAM = 12

# Some corpora flag a syllable with a digit before it: 0 if neutral in tone, 1 if borrowed.
_FLAG = regex.compile(r"(?<![0-9A-Za-z])[01](?=[a-z]+[1-9])")
_ENDS_INSIDE_WORD = regex.compile(r"\w[-‐‑]$")
_SENTENCE_MARKS = frozenset("。！？.!?")
_PHONETIC = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Bopomofo}ー]")


class Word(NamedTuple):
    """`units(text)[start:end]`, and their reading as it was written.

    `counts` says how many of the reading's syllables each of those units has: (1, 1) for 食飯,
    (1, 0, 1) for 拍毋見 `phàng-kìnn`, and (3,) for 113 `it-it-sam`.
    """

    start: int
    end: int
    reading: str
    counts: tuple[int, ...]


class _Spelled(NamedTuple):
    """One hyphenated word of a reading. `ones` is its `Word.counts` in the common case."""

    written: str
    syllables: tuple[str, ...]
    ones: tuple[int, ...]
    is_taiwanese: bool


def match(text: str, reading: str) -> list[Word] | None:
    """The words of a text, in order, or None if the reading does not fit it.

    Words cover every unit but punctuation, which is ignored on both sides. Where a number or a
    foreign word is read as several words, they make one `Word`, with spaces in its reading.
    """
    text_units = units(text)
    spelled = [word for run in reading.split() for word in _words_of(run)]
    if not spelled:
        return None
    return _match_in_step(text_units, spelled) or _match_by_search(text_units, spelled)


def split_reading(parts: Sequence[Phrases], reading: str) -> list[str]:
    """Share a reading out over consecutive parts of its text. Only spaces at the cuts are lost.

    Each syllable goes with its character. A cut inside a word leaves the hyphen on the left, or
    `--` on the right. A reading that does not match is cut where it fits the text best.
    """
    texts = [" ".join(phrases) for phrases in parts]
    by_part, spans = [units(text) for text in texts], syllable_spans(reading)
    text_units = [unit for part in by_part for unit in part]
    if words := match(" ".join(texts), reading):
        counts = [0] * len(text_units)
        for word in words:
            counts[word.start : word.end] = word.counts
        before = [0, *accumulate(counts)]
    else:
        before = _roughly_before(text_units, reading)
    cuts = [_cut_before(before[end], reading, spans) for end in accumulate(map(len, by_part[:-1]))]
    return [reading[start:end].strip() for start, end in pairwise([0, *cuts, len(reading)])]


def join_readings(first: str, second: str) -> str:
    """The readings of two parts as one. A word that `split_reading` cut is whole again."""
    is_one_word = _ENDS_INSIDE_WORD.search(first) or second.startswith("--")
    return first + second if is_one_word else f"{first} {second}".strip()


def syllable_spans(reading: str) -> list[tuple[int, int]]:
    """Where the syllables of a reading stand. A number or a foreign word counts as one."""
    spans = unit_spans(_FLAG.sub(" ", reading))
    return [(start, end) for start, end in spans if _kind(reading[start:end]) != "punctuation"]


def without_flags(reading: str) -> str:
    """`lai5-0ah4` as `lai5--ah4`, and `1oo7-1too1` as `oo7-too1`."""
    return _FLAG.sub(lambda flag: "-" if flag[0] == "0" else "", reading)


def is_known_reading(unit: str, syllable: str) -> bool:
    """Whether the unit is read so, tones apart. A character that no list has may be read anyhow."""
    sound = parse(syllable)
    return sound is not None and (not _sounds(unit) or not _distance(unit, sound))


@lru_cache(maxsize=1 << 16)
def _kind(unit: str) -> str:
    return "han" if is_han(unit) else "punctuation" if is_punctuation(unit) else "spelled"


@lru_cache(maxsize=1 << 16)
def _words_of(run: str) -> list[_Spelled]:
    """The words in a part of a reading that has no spaces. Punctuation may still divide it."""
    parts = run.split("-")
    if all(map(parse, parts)):
        return [_Spelled(run, tuple(parts), (1,) * len(parts), True)]
    groups: list[list[tuple[int, int]]] = []
    done = 0
    for start, end in syllable_spans(run):
        joiner = run[done:start].rstrip("01")
        if not groups or not joiner or joiner.strip("-‐‑·"):
            groups.append([])
        groups[-1].append((start, end))
        done = end
    words, done = [], 0
    for spans in groups:
        before = run[done : spans[0][0]].rstrip("01").removesuffix("--")
        syllables = tuple(run[start:end] for start, end in spans)
        written = run[done + len(before) : spans[-1][1]]
        words.append(_Spelled(written, syllables, (1,) * len(spans), all(map(parse, syllables))))
        done = spans[-1][1]
    return words


def _match_in_step(text_units: Sequence[str], spelled: Sequence[_Spelled]) -> list[Word] | None:
    """The common case: a syllable for each character, and any romanized text the same in both."""
    kinds = [*map(_kind, text_units), "end"]
    words, end = [], 0
    for written, syllables, ones, is_taiwanese in spelled:
        start = end
        while kinds[start] == "punctuation":
            start += 1
        end = start + len(ones)
        if not is_taiwanese or kinds[start:end].count("han") != end - start:
            covered = text_units[start:end]
            if len(covered) < len(ones) or not all(map(_may_be_read, covered, syllables)):
                return None
        words.append(Word(start, end, written, ones))
    return words if kinds[end:].count("punctuation") == len(text_units) - end else None


def _may_be_read(unit: str, syllable: str) -> bool:
    sound = parse(syllable)
    return unit == syllable or (sound is not None and (is_han(unit) or parse(unit) == sound))


def _match_by_search(text_units: Sequence[str], spelled: Sequence[_Spelled]) -> list[Word] | None:
    places = [place for place, unit in enumerate(text_units) if _kind(unit) != "punctuation"]
    syllables = [syllable for word in spelled for syllable in word.syllables]
    word_of = [number for number, word in enumerate(spelled) for _ in word.syllables]
    counts = _cheapest_counts([text_units[place] for place in places], syllables, word_of)
    if counts is None:
        return None
    count_at = dict(zip(places, counts, strict=True))
    # Each word's first and last unit, and its first and last word of the reading.
    bounds: list[list[int]] = []
    done = 0
    for place, count in count_at.items():
        if count and (not bounds or word_of[done] != bounds[-1][3]):
            bounds.append([place, place, word_of[done], word_of[done]])
        done += count
        bounds[-1][1], bounds[-1][3] = place, word_of[done - 1]
    return [
        Word(
            start,
            last + 1,
            " ".join(word.written for word in spelled[first_word : last_word + 1]),
            tuple(count_at.get(place, 0) for place in range(start, last + 1)),
        )
        for start, last, first_word, last_word in bounds
    ]


def _cheapest_counts(
    spoken: Sequence[str], syllables: Sequence[str], word_of: Sequence[int]
) -> list[int] | None:
    """How many syllables each unit has, by a beam search over the syllables used so far."""
    # For each unit: syllables used up to its end -> (cost, syllables used before it).
    columns: list[dict[int, tuple[float, int]]] = [{0: (0.0, 0)}]
    for place in range(len(spoken)):
        column: dict[int, tuple[float, int]] = {}
        for so_far, used in nsmallest(_BEAM, ((c, u) for u, (c, _) in columns[-1].items())):
            for count, cost in _steps(spoken, place, syllables, used):
                if used + count > len(syllables):
                    break
                words_crossed = word_of[used + count - 1] - word_of[used] if count else 0
                step = (so_far + cost + _ACROSS_WORDS * words_crossed, used)
                column[used + count] = min(step, column.get(used + count, step))
        columns.append(column)
    used = len(syllables)
    if used not in columns[-1] or columns[-1][used][0] > _MOST_PER_UNIT * len(spoken):
        return None
    counts = []
    for column in reversed(columns[1:]):
        counts.append(used - column[used][1])
        used = column[used][1]
    return counts[::-1]


def _steps(
    spoken: Sequence[str], place: int, syllables: Sequence[str], used: int
) -> Iterator[tuple[int, float]]:
    """The numbers of syllables that a unit may take next, smallest first, and their costs."""
    unit = spoken[place]
    is_phonetic = _PHONETIC.search(unit) is not None
    if place and used:
        if is_phonetic and _PHONETIC.search(spoken[place - 1]):
            yield 0, _SIMILAR
        elif _is_contraction(spoken[place - 1], unit, syllables[used - 1]):
            # The character before has already paid for a syllable that is only similar.
            yield 0, _CONTRACTION - _SIMILAR
    if used == len(syllables):
        return
    if unit.casefold() == syllables[used].casefold():
        yield 1, 0.0
    elif is_phonetic or not (is_han(unit) or parse(unit)) or (unit.isascii() and unit.isupper()):
        # Kana, numbers, foreign words and initials take as many syllables as they need.
        for count in range(1, min(2 * len(unit) + 2, 4 * _BEAM)):
            yield count, _SPELLED_OUT
    elif sound := parse(syllables[used]):
        yield 1, _distance(unit, sound)
    elif is_syllable(syllables[used]):
        yield 1, _UNRELATED


def _sounds(unit: str) -> set[Syllable]:
    if sound := parse(unit):
        return {sound}
    readings = character_readings()
    return readings.get(unit) or readings.get(standard_characters().get(unit, ""), set())


@lru_cache(maxsize=1 << 16)
def _distance(unit: str, sound: Syllable) -> float:
    known = _sounds(unit)
    if any(sound.letters == other.letters for other in known):
        return 0.0
    is_similar = any(sound.letters[0] == o.letters[0] or sound.final == o.final for o in known)
    return _SIMILAR if is_similar or not known else _UNRELATED


def _is_contraction(first: str, second: str, syllable: str) -> bool:
    """Whether a syllable begins like the first of two characters, and is neither one's own.

    If it were, the reading would simply have left the other character out.
    """
    sound = parse(syllable)
    if sound is None or not (is_han(first) and is_han(second)):
        return False
    begins_alike = any(sound.letters[0] == other.letters[0] for other in _sounds(first))
    own = {other.letters for other in _sounds(first) | _sounds(second)}
    return begins_alike and sound.letters not in own


def _roughly_before(text_units: Sequence[str], reading: str) -> list[int]:
    """How many syllables come before each unit and the end, by the fewest edits between the two."""
    spoken = units(_FLAG.sub(" ", reading))
    heard = Counter(sound.letters for sound in map(parse, spoken) if sound)

    def keys(unit: str) -> list[str]:
        if _kind(unit) == "punctuation":
            # A sentence mark counts as three units, so that the marks tend to meet.
            return ["."] * 3 if unit in _SENTENCE_MARKS else [","]
        options = sorted(sound.letters for sound in _sounds(unit))
        return [max(options, key=heard.__getitem__, default=unit.casefold())]

    text_keys, reading_keys = [*map(keys, text_units)], [*map(keys, spoken)]
    flat = [key for group in reading_keys for key in group]
    places = [
        step.dest_start + (0 if step.tag == "delete" else offset)
        for step in Levenshtein.opcodes([key for group in text_keys for key in group], flat)
        for offset in range(step.src_end - step.src_start)
    ] + [len(flat)]
    syllables = [place for place, key in enumerate(flat) if key not in (".", ",")]
    return [bisect_left(syllables, places[at]) for at in [0, *accumulate(map(len, text_keys))]]


def _cut_before(syllable: int, reading: str, spans: Sequence[tuple[int, int]]) -> int:
    """The place to cut among the marks and spaces before a syllable."""
    if syllable in (0, len(spans)):
        return len(reading) if syllable or not spans else 0
    start, end = spans[syllable - 1][1], spans[syllable][0]
    between = reading[start:end].rstrip("01").removesuffix("--")
    openers = [at for at, mark in enumerate(between) if unicodedata.category(mark) in ("Ps", "Pi")]
    spaces = [at for at, mark in enumerate(between) if mark.isspace()]
    return start + (openers[0] if openers else spaces[-1] if spaces else len(between))
