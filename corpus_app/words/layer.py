"""The words of many sentences at once: given ones first, then as spelled, then as proposed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, Self

import regex

from corpus_app.formats.records import Spacing
from corpus_app.models import Audience, Corpus, SentencePair
from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.converter import ProposedWord
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import LETTER, pieces, unit_spans, units
from corpus_app.text.words import LayerWord, given_words, has_han
from corpus_app.words.training import converter_for, segmenter_for, text_of

_LETTER = regex.compile(LETTER, regex.V1)


class Sentence(NamedTuple):
    """One side of a pair, with its given reading. A line of plain text is `Sentence([line])`."""

    phrases: Phrases
    reading: str = ""
    spacing: str = Spacing.AUTHOR

    @classmethod
    def of(cls, pair: SentencePair, side: int) -> Self:
        if side:
            return cls(pair.target, "", pair.target_spacing)
        return cls(pair.source, pair.reading, pair.source_spacing)


def words_of(
    corpus: Corpus, side: int, sentences: Sequence[Sentence], audience: Audience
) -> list[list[LayerWord]]:
    """Each sentence's words, in order. A reading that does not match its text gives none."""
    texts = [" ".join(sentence.phrases) for sentence in sentences]
    profile = corpus.profiles[side]
    given = [_given(text, s.reading, profile) for text, s in zip(texts, sentences, strict=True)]
    proposed = _proposed(corpus, side, sentences, audience)
    in_characters = _pieces_in_han(corpus, side, texts, audience)
    return [list(_layered(*own)) for own in zip(texts, given, proposed, in_characters, strict=True)]


def in_han(
    corpus: Corpus, side: int, sentences: Sequence[Phrases], audience: Audience
) -> list[Phrases]:
    """The same phrases, one for one, with romanized Taiwanese written in Han.

    A sentence that has none comes back as it is, and no model is loaded for it.
    """
    texts = [" ".join(phrases) for phrases in sentences]
    found = list(sentences)
    for number, han in enumerate(_pieces_in_han(corpus, side, texts, audience)):
        if han:
            ends = accumulate((len(units(phrase)) for phrase in sentences[number]), initial=0)
            found[number] = ["".join(han[start:end]).strip() for start, end in pairwise(ends)]
    return found


def proposed_readings(
    corpus: Corpus, sentences: Sequence[Sentence], audience: Audience
) -> list[str]:
    """Each source sentence's whole reading in Tâi-lô, or "" if it has no Han still to be read."""
    texts = [s.reading or text_of(s.phrases, s.spacing) for s in sentences]
    unread = {number: text for number, text in enumerate(texts) if has_han(text)}
    if corpus.profiles[0] is not TAIWANESE or not unread:
        return [""] * len(texts)
    read = dict(zip(unread, converter_for(corpus, audience).romanize(unread.values()), strict=True))
    return [read.get(number, "") for number in range(len(texts))]


def _given(text: str, reading: str, profile: Profile) -> list[ProposedWord]:
    return [ProposedWord(*word, 1.0, 1.0) for word in given_words(text, reading, profile) or ()]


def _proposed(
    corpus: Corpus, side: int, sentences: Sequence[Sentence], audience: Audience
) -> list[list[ProposedWord]]:
    texts = [_with_same_units(sentence) for sentence in sentences]
    if corpus.profiles[side] is TAIWANESE:
        return converter_for(corpus, audience).propose_readings(texts)
    return [
        [ProposedWord(start, end, "", (0,) * (end - start), 1.0, 1.0) for start, end in spans]
        for spans in segmenter_for(corpus, side, audience).segment(texts)
    ]


def _with_same_units(sentence: Sentence) -> str:
    """Its `text_of`, unless closing up a space would make one unit of two, as in `Ａ Ｂ`."""
    text, spaced = text_of(sentence.phrases, sentence.spacing), " ".join(sentence.phrases)
    return text if text == spaced or units(text) == units(spaced) else spaced


def _pieces_in_han(
    corpus: Corpus, side: int, texts: Sequence[str], audience: Audience
) -> list[list[str]]:
    """Each text in Han, one piece for each unit. Empty where it has no romanized Taiwanese."""
    found: list[list[str]] = [[] for _ in texts]
    if corpus.profiles[side] is TAIWANESE:
        romanized = {n: t for n, t in enumerate(texts) if _is_romanized(t)}
        if romanized:
            converted = converter_for(corpus, audience).to_han(romanized.values())
            for (number, text), han in zip(romanized.items(), map(pieces, converted), strict=True):
                found[number] = han if len(han) == len(units(text)) else []
    return found


def _is_romanized(text: str) -> bool:
    return _LETTER.search(text) is not None and any(map(parse, units(text)))


def _layered(
    text: str, given: list[ProposedWord], proposed: list[ProposedWord], han: list[str]
) -> Iterator[LayerWord]:
    spans = unit_spans(text)
    taken = {place for word in given for place in range(word.start, word.end)}
    rest = [part for word in proposed for part in _outside(word, taken)]
    for start, end, reading, counts, confidence, _ in sorted(given + rest):
        written = text[spans[start][0] : spans[end - 1][1]]
        is_proposed = start not in taken and has_han(written)
        if reading and start not in taken and not is_proposed:
            reading, confidence = "--" * reading.startswith("--") + written, 1.0
        in_characters = "".join(han[start:end]).strip(" -") or written
        yield LayerWord(
            start, end, written, reading, counts, in_characters, is_proposed, confidence
        )


def _outside(word: ProposedWord, taken: set[int]) -> Iterator[ProposedWord]:
    """The parts of a proposed word that no given word covers."""
    for is_taken, run in groupby(range(word.start, word.end), taken.__contains__):
        places = [place - word.start for place in run]
        if is_taken:
            continue
        if len(places) == len(word.counts):
            yield word
            continue
        first, end = places[0], places[-1] + 1
        own = syllable_spans(word.text)[sum(word.counts[:first]) : sum(word.counts[:end])]
        yield word._replace(
            start=word.start + first,
            end=word.start + end,
            text=word.text[own[0][0] : own[-1][1]] if own else "",
            counts=word.counts[first:end],
        )
