"""The words of many sentences at once: given ones first, then as spelled, then as proposed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, Self

from corpus_app.formats.records import Spacing
from corpus_app.models import Audience, Corpus, ReferencePair, SentencePair
from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.converter import ProposedWord
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.readings.writing import foreign_places, has_syllables
from corpus_app.text.units import pieces, unit_count, unit_spans, units
from corpus_app.text.words import LayerWord, given_words, has_han
from corpus_app.words.training import converter_for, converter_input, segmenter_for


class Sentence(NamedTuple):
    """One side of a pair, with its given reading. A line of plain text is `Sentence([line])`."""

    phrases: Phrases
    reading: str = ""
    spacing: str = Spacing.AUTHOR

    @classmethod
    def of(cls, pair: SentencePair | ReferencePair, side: int) -> Self:
        if side:
            return cls(pair.target, "", pair.target_spacing)
        return cls(pair.source, pair.reading, pair.source_spacing)

    @classmethod
    def both(cls, pair: SentencePair, work: Pair, reading: str) -> tuple[Self, Self]:
        """Of a version of the pair, which need not be saved."""
        source = cls(work.source, reading, pair.source_spacing)
        return source, cls(work.target, "", pair.target_spacing)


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
    corpus: Corpus,
    side: int,
    sentences: Sequence[Phrases],
    audience: Audience,
    keeps: Callable[[str], bool] | None = None,
) -> list[Phrases]:
    """The same phrases, one for one, with romanized Taiwanese written in Han.

    A sentence that has none comes back as it is, and no model is loaded for it. Foreign words
    stay in letters, and so do the units that `keeps` is true of.
    """
    texts = [" ".join(phrases) for phrases in sentences]
    found = list(sentences)
    for number, han in enumerate(_pieces_in_han(corpus, side, texts, audience, keeps)):
        if han:
            found[number] = by_phrase(han, sentences[number])
    return found


def by_phrase(unit_pieces: Sequence[str], phrases: Phrases) -> list[str]:
    """Pieces that stand for the units of some phrases, joined into one text for each phrase."""
    ends = accumulate(map(unit_count, phrases), initial=0)
    return ["".join(unit_pieces[start:end]).strip() for start, end in pairwise(ends)]


def proposed_readings(
    corpus: Corpus, sentences: Sequence[Sentence], audience: Audience
) -> list[str]:
    """Each source sentence's whole reading in Tâi-lô, or "" if it has no Han still to be read."""
    texts = [s.reading or converter_input(s.phrases, s.spacing) for s in sentences]
    unread = {number: text for number, text in enumerate(texts) if has_han(text)}
    if corpus.profiles[0] is not TAIWANESE or not unread:
        return [""] * len(texts)
    read = dict(zip(unread, converter_for(corpus, audience).romanize(unread.values()), strict=True))
    return [read.get(number, "") for number in range(len(texts))]


def _given(text: str, reading: str, profile: Profile) -> list[ProposedWord]:
    return [ProposedWord(*word, 1.0) for word in given_words(text, reading, profile) or ()]


def _proposed(
    corpus: Corpus, side: int, sentences: Sequence[Sentence], audience: Audience
) -> list[list[ProposedWord]]:
    texts = [_with_same_units(sentence) for sentence in sentences]
    if corpus.profiles[side] is TAIWANESE:
        return converter_for(corpus, audience).propose_readings(texts)
    return [
        [ProposedWord(start, end, "", (0,) * (end - start), 1.0) for start, end in spans]
        for spans in segmenter_for(corpus, side, audience).segment(texts)
    ]


def _with_same_units(sentence: Sentence) -> str:
    """Its `converter_input`, unless closing up a space would merge two units, as in `Ａ Ｂ`."""
    text, spaced = converter_input(sentence.phrases, sentence.spacing), " ".join(sentence.phrases)
    return text if text == spaced or units(text) == units(spaced) else spaced


def _pieces_in_han(
    corpus: Corpus,
    side: int,
    texts: Sequence[str],
    audience: Audience,
    keeps: Callable[[str], bool] | None = None,
) -> list[list[str]]:
    """Each text in Han, one piece for each unit. Empty where it has no romanized Taiwanese."""
    found: list[list[str]] = [[] for _ in texts]
    if corpus.profiles[side] is TAIWANESE:
        romanized = {n: t for n, t in enumerate(texts) if has_syllables(t)}
        if romanized:
            converted = converter_for(corpus, audience).to_han(romanized.values())
            for (number, text), han in zip(romanized.items(), converted, strict=True):
                found[number] = _merged(text, units(han), keeps)
    return found


def _merged(text: str, han: list[str], keeps: Callable[[str], bool] | None) -> list[str]:
    """The pieces of the text, with the units of `han` in place of those that may change."""
    written, foreign = units(text), foreign_places(text)
    if len(han) != len(written):
        return []
    changed = {
        place
        for place, (old, new) in enumerate(zip(written, han, strict=True))
        if old != new and place not in foreign and not (keeps and keeps(old))
    }
    found = pieces(text)
    for place in changed:
        found[place] = han[place]
        if place and place - 1 not in changed:
            # No space or hyphen stands before a character.
            found[place - 1] = "".join(found[place - 1].rpartition(written[place - 1])[:2])
    return found


def _layered(
    text: str, given: list[ProposedWord], proposed: list[ProposedWord], han: list[str]
) -> Iterator[LayerWord]:
    spans = unit_spans(text)
    taken = {place for word in given for place in range(word.start, word.end)}
    rest = [part for word in proposed for part in _outside(word, taken)]
    for start, end, reading, counts, confidence in sorted(given + rest):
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
