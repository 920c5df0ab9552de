"""Cutting a translation by the default method into parts that a person can point at."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from translate_app.engine.model import Reading
from translate_app.engine.reading import Gap, Sentence, phrase_key
from translate_app.engine.writing import Part, Style

# How much of a sausage's probability comes from the dictionary, and not from drawn translations.
_DICTIONARY_SHARE = 0.2


def cut_parts(
    reading: Reading, sentence: Sentence, is_spaced: bool, unknown: list[bool]
) -> list[Part]:
    """A part for each phrase: of the input if it is spaced, and otherwise of the output.

    Unknown units and the halves of a discontinuous entry are parts of their own.
    """
    words, size = reading.words, len(sentence.units)
    cuts = {(0, 0), (size, len(words))}
    written, opened = 0, 0
    continues = {}
    for start, end, count, half in reading.steps:
        if half:
            cuts |= {(start, written), (end, written + count)}
            if half == 1:
                opened = start
            else:
                continues[start, written] = opened
        else:
            for place, word in _clean_cuts(
                start, end, written, reading.owners[written : written + count]
            ):
                is_written = 0 < word < len(words)
                at_phrase = is_written and (
                    sentence.gaps[place] >= Gap.WORD
                    if is_spaced
                    else words[word][0] == Gap.PHRASE and reading.owners[word] <= place
                )
                if at_phrase or (place and unknown[place] != unknown[place - 1]):
                    cuts.add((place, word))
        written += count
    return [
        Part(
            start,
            end,
            words[first:last],
            {},
            any(unknown[start:end]),
            continues=continues.get((start, first)),
        )
        for (start, first), (end, last) in pairwise(sorted(cuts))
    ]


def with_choices(
    parts: Sequence[Part],
    readings: Sequence[Reading],
    sentence: Sentence,
    style: Style,
    dictionary: Callable[[str], Mapping[str, float]],
) -> Iterator[Part]:
    """A part's choices are what the readings made of its units, and what the dictionary has."""
    part_of = [n for n, part in enumerate(parts) for _ in range(part.start, part.end)]
    counts: list[Counter[tuple[str, ...]]] = [Counter() for _ in parts]
    examples = {tuple(text for _, text in part.words): part.words for part in parts}
    for part, count in zip(parts, counts, strict=True):
        count[tuple(text for _, text in part.words)] += 1
    for words, owners, _ in readings:
        made: dict[int, list[tuple[int, str]]] = {}
        for word, owner in zip(words, owners, strict=True):
            made.setdefault(part_of[owner], []).append(word)
        for number, part_words in made.items():
            # Readings that differ only in spacing are one choice.
            texts = tuple(text for _, text in part_words)
            counts[number][texts] += 1
            examples.setdefault(texts, part_words)

    for part, count in zip(parts, counts, strict=True):
        known = dictionary(" ".join(map(phrase_key, sentence.units[part.start : part.end])))
        share = (1 - _DICTIONARY_SHARE * bool(known)) / count.total()
        own = tuple(text for _, text in part.words)
        choices = {
            style.phrase(part.words if texts == own else examples[texts]): n * share
            for texts, n in count.items()
        }
        spelled = {phrase_key(text): text for text in choices}
        for text, chance in known.items():
            text = spelled.get(phrase_key(text), text)
            choices[text] = choices.get(text, 0) + _DICTIONARY_SHARE * chance
        yield part._replace(choices=choices)


def _clean_cuts(start: int, end: int, written: int, owners: list[int]) -> Iterator[tuple[int, int]]:
    """Where an arc can be cut so that no word is parted from its owner: (unit, word)."""
    for place in range(start, end):
        before = sum(owner < place for owner in owners)
        if all(owner < place for owner in owners[:before]):
            yield place, written + before
