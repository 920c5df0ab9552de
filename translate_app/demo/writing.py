"""A Taiwanese translation in the script that its reader chose, and its reading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_app.formats.records import Spacing
from corpus_app.text.readings.writing import Writing
from corpus_app.words.layer import Sentence
from corpus_app.words.rewriting import rewritten
from translate_app.engine.results import Segment
from translate_app.engine.text.rendering import as_prose
from translate_app.engine.text.tokens import Separator
from translate_app.translator.store import CorpusTranslator


class Spelled(NamedTuple):
    """A segment in some script."""

    separator: str
    texts: dict[str, str]  # for each of its choices, as the translator wrote it


def as_written(segments: Sequence[Segment]) -> list[Spelled]:
    return [Spelled(s.separator, {text: text for text, _ in s.choices}) for s in segments]


def spelled(
    translator: CorpusTranslator, segments: Sequence[Segment], to: Writing
) -> list[Spelled]:
    """The segments of one line. The choices that were taken are read together, the rest alone."""
    others = list({text: None for s in segments for text, _ in s.choices if text != s.target})
    lines = [[segment.target for segment in segments], *([text] for text in others)]
    taken, *alone = _rewritten(translator, lines, to)
    by_text = {text: new for text, [new] in zip(others, alone, strict=True)}
    is_han = to.script == "han"
    between = as_prose(((Separator.WORD, text) for text in taken if text), spaces_han=True)
    return [
        Spelled(
            segment.separator.strip("-") if is_han else next(between) if new else "",
            {text: new if text == segment.target else by_text[text] for text, _ in segment.choices},
        )
        for segment, new in zip(segments, taken, strict=True)
    ]


def _rewritten(
    translator: CorpusTranslator, lines: list[list[str]], to: Writing
) -> Iterator[list[str]]:
    """Phrase for phrase. A phrase may be empty."""
    sentences = [Sentence([*filter(None, line)], "", Spacing.AUTOMATIC) for line in lines]
    found = rewritten(translator.corpus, 1 - translator.side, sentences, to, translator.audience)
    for line, (phrases, _) in zip(lines, found, strict=True):
        new = iter(phrases)
        yield [text and next(new) for text in line]
