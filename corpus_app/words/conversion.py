"""Lines of a corpus's first language, from any script into Tâi-lô, POJ or Han."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_app.models import Audience, Corpus
from corpus_app.text.errors import InputError
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import tidy
from corpus_app.text.readings import spelling
from corpus_app.text.readings.converter import ProposedWord
from corpus_app.text.readings.writing import Target
from corpus_app.text.units import unit_spans
from corpus_app.text.words import has_han
from corpus_app.words.training import converter_for


class ConvertedWord(NamedTuple):
    written: str
    text: str
    is_proposed: bool  # false where it was only respelled, or left as it is
    confidence: float


def check_is_taiwanese(corpus: Corpus) -> None:
    if corpus.profiles[0] is not TAIWANESE:
        raise InputError(
            "Only Taiwanese can be converted, and this corpus's first language is %(language)s.",
            language=corpus.source_name,
        )


def convert_lines(
    corpus: Corpus, lines: Sequence[str], to: Target, audience: Audience, *, digits: bool = False
) -> list[str]:
    """A line without Han goes into Tâi-lô or POJ exactly: only its syllables are respelled."""
    if to == "han":
        return converter_for(corpus, audience).to_han(map(tidy, lines))
    with_han = [line for line in dict.fromkeys(lines) if has_han(line)]
    read = {}
    if with_han:
        found = converter_for(corpus, audience).romanize(map(tidy, with_han), to, digits=digits)
        read = dict(zip(with_han, found, strict=True))
    return [read.get(line) or spelling.convert(line, to, digits=digits) for line in lines]


def convert_words(
    corpus: Corpus, lines: Sequence[str], to: Target, audience: Audience, *, digits: bool = False
) -> list[list[ConvertedWord]]:
    """The words of each tidy line, without its punctuation."""
    converter = converter_for(corpus, audience)
    if to == "han":
        found = converter.propose_han(lines)
    else:
        found = converter.propose_readings(lines, to, digits=digits)
    return [list(_words(*line, to)) for line in zip(lines, found, strict=True)]


def _words(line: str, proposals: list[ProposedWord], to: Target) -> Iterator[ConvertedWord]:
    spans = unit_spans(line)
    for word in proposals:
        written = line[spans[word.start][0] : spans[word.end - 1][1]]
        if to == "han":
            is_proposed = any(spelling.parse(line[a:b]) for a, b in spans[word.start : word.end])
        else:
            is_proposed = has_han(written)
        yield ConvertedWord(written, word.text, is_proposed, word.confidence)
