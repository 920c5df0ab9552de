"""Sentences in another script, phrase for phrase, so that their links still hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_app.models import Audience, Corpus
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings import spelling
from corpus_app.text.readings.joining import NARROW
from corpus_app.text.readings.matching import syllable_spans, without_flags
from corpus_app.text.readings.writing import Writing, foreign_places
from corpus_app.text.units import is_han, is_punctuation, unit_spans
from corpus_app.text.words import LayerWord, has_han
from corpus_app.words.layer import Sentence, by_phrase, in_han, words_of


class Rewritten(NamedTuple):
    phrases: Phrases
    is_proposed: bool  # a model chose some of it; otherwise it was given, or only respelled


def rewritten(
    corpus: Corpus, side: int, sentences: Sequence[Sentence], to: Writing, audience: Audience
) -> list[Rewritten]:
    """`side` is Taiwanese. Given readings come before proposed ones."""
    if to.script == "han" or to.script == "hanlo":
        written = [[*map(without_flags, sentence.phrases)] for sentence in sentences]
        found = in_han(corpus, side, written, audience)
        return [
            Rewritten(sentence.phrases if new == old else new, new != old)
            for sentence, old, new in zip(sentences, written, found, strict=True)
        ]
    with_han = {n: s for n, s in enumerate(sentences) if has_han("".join(s.phrases))}
    read = words_of(corpus, side, [*with_han.values()], audience) if with_han else []
    words = dict(zip(with_han, read, strict=True))
    return [
        _romanized(sentence.phrases, words.get(number, []), to.script, to.digits)
        for number, sentence in enumerate(sentences)
    ]


def _romanized(
    phrases: Phrases, words: Sequence[LayerWord], script: spelling.Script, digits: bool
) -> Rewritten:
    text = " ".join(phrases)
    readings = dict(unit for word in words for unit in _unit_readings(word, script, digits))
    foreign, pieces = foreign_places(text), []
    done, wants_space = 0, False
    for place, (start, end) in enumerate(unit_spans(text)):
        unit, before = text[start:end], text[done:start]
        if place in readings:
            pieces.append(readings[place])
        else:
            if (wants_space or is_han(unit)) and not is_punctuation(unit):
                before = before or " "
            spelled = unit if place in foreign else spelling.respell(unit, script, digits)
            pieces.append(before + NARROW.get(unit, spelled))
        done, wants_space = end, is_han(unit) or unit in NARROW
    found = []
    for old, new in zip(phrases, by_phrase(pieces, phrases), strict=True):
        # Where a boundary cuts a word, it takes the hyphen's place.
        new = new if new.startswith("--") or old.startswith("-") else new.removeprefix("-")
        # A phrase that a contraction swallows has no syllable, but must still be there.
        found.append(new or old)
    return Rewritten(found, any(word.is_proposed for word in words))


def _unit_readings(
    word: LayerWord, script: spelling.Script, digits: bool
) -> Iterator[tuple[int, str]]:
    """Each unit's place, and its syllables with the space or hyphens before them."""
    if word.reading.lstrip("-") in ("", word.written):
        return
    reading = spelling.convert(without_flags(word.reading), script, digits=digits)
    reading = "--" + reading.lstrip("-") if reading.startswith("-") else " " + reading
    ends, done = [0, *(end for _, end in syllable_spans(reading))], 0
    for place, count in enumerate(word.counts, word.start):
        yield place, reading[ends[done] : ends[done + count]]
        done += count
