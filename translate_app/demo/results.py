"""What the demo page shows for a text: its translation line by line, and the methods compared."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus
from corpus_app.text.errors import InputError
from corpus_app.text.readings.writing import Target, Writing
from corpus_app.text.units import is_punctuation, units
from corpus_app.training.schedule import retrain_soon
from translate_app.demo.writing import Spelled, as_written, spelled
from translate_app.engine.results import Choice, Method, Segment, TranslatedLine
from translate_app.translator.store import CorpusTranslator, translator_for

METHOD_NAMES = {
    Method.DEFAULT: _("Default"),
    Method.SAUSAGE: _("The paper, with bigrams"),
    Method.SAUSAGE_PLAIN: _("The paper, without bigrams"),
}
SCRIPT_NAMES: dict[Target, object] = {"han": _("Han"), "tailo": _("Tâi-lô"), "poj": _("POJ")}
VISITOR_CHARACTERS = 500
MEMBER_CHARACTERS = 3000
_CHOICES_SHOWN = 5


class ShownChoice(NamedTuple):
    text: str  # in the reader's script
    probability: float
    own_text: str  # in the translator's
    reading: str


class Piece(NamedTuple):
    """A segment, with the names by which the page ties its source, choices and output together."""

    name: str
    group: str
    segment: Segment
    # For a part of a discontinuous entry, such as 共 of 共~講: its translation once the entry is
    # broken up by choosing another translation for any of its parts. Otherwise None.
    alone: str | None = None
    choices: Sequence[ShownChoice] = ()
    reading: str = ""
    reading_separator: str = ""

    @property
    def is_punctuation(self) -> bool:
        """A mark that became a mark, or nothing: there is no choice worth showing."""
        found = units(f"{self.segment.source} {self.segment.target}")
        return self.alone is None and all(map(is_punctuation, found))


class ShownLine(NamedTuple):
    translation: TranslatedLine
    # In the order of the output.
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.segment.separator + piece.segment.target for piece in self.pieces)

    @property
    def reading(self) -> str:
        return "".join(piece.reading_separator + piece.reading for piece in self.pieces)

    @property
    def source_pieces(self) -> list[Piece]:
        pieces = (piece for piece in self.pieces if not piece.is_punctuation)
        return sorted(pieces, key=lambda piece: piece.segment.position)


class Result(NamedTuple):
    method: Method
    lines: list[ShownLine]
    is_on_wrong_side: bool

    @property
    def method_name(self) -> str:
        return str(METHOD_NAMES[self.method])

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def reading(self) -> str:
        readings = [line.reading for line in self.lines]
        return "\n".join(readings) if any(readings) else ""

    @property
    def is_complete(self) -> bool:
        return all(line.translation.is_complete for line in self.lines if line.pieces)

    @property
    def is_reviewed(self) -> bool:
        return all(line.translation.is_reviewed for line in self.lines if line.pieces)


def character_limit(corpus: Corpus) -> int:
    return MEMBER_CHARACTERS if corpus.role else VISITOR_CHARACTERS


def served_translator(corpus: Corpus, side: int) -> CorpusTranslator | None:
    """The one that the corpus's reader may use. If there is none, training is asked for."""
    served = translator_for(corpus, side, corpus.audience)
    if served is None:
        retrain_soon(corpus.pk)
    return served


def check_length(corpus: Corpus, text: str) -> None:
    if len(text) > (limit := character_limit(corpus)):
        raise InputError(
            "This text has %(count)s characters, and the limit is %(limit)s. Translate it in"
            " parts.",
            count=f"{len(text):,}",
            limit=f"{limit:,}",
        )


def translate_text(
    translator: CorpusTranslator, text: str, method: Method, script: Target | None = None
) -> Result:
    """A Taiwanese translation is in `script`, or else in the translator's own."""
    lines = []
    for number, translation in enumerate(translator.translate(text.split("\n"), method)):
        pieces = [
            Piece(f"{number}-{n}", f"{number}-{segment.group}", segment)
            for n, segment in enumerate(translation.segments)
        ]
        by_group = defaultdict(list)
        for piece in pieces:
            by_group[piece.group].append(piece)
        parts = {
            part.name: part
            for group in by_group.values()
            if len(group) > 1
            for part in _as_parts(translator, group)
        }
        pieces = [_with_likeliest(parts.get(piece.name, piece)) for piece in pieces]
        lines.append(ShownLine(translation, _in_script(translator, pieces, script)))
    return Result(method, lines, translator.is_on_wrong_side(text))


def _with_likeliest(piece: Piece) -> Piece:
    """The choice that was taken stays too, wherever it ranks."""
    segment = piece.segment
    choices = [
        choice
        for rank, choice in enumerate(segment.choices)
        if rank < _CHOICES_SHOWN or choice.text == segment.target
    ]
    return piece._replace(segment=segment._replace(choices=choices))


def _in_script(
    translator: CorpusTranslator, pieces: list[Piece], script: Target | None
) -> list[Piece]:
    """One line's pieces as they are shown. Taiwanese in Han or Han-lô gets a reading."""
    segments = [piece.segment for piece in pieces]
    written, read = as_written(segments), [Spelled("", {})] * len(pieces)
    if pieces and (own := translator.writing_of(1 - translator.side)):
        # A corpus in Han may have the odd word in letters.
        if script and (script != own.script or script == "han"):
            written = spelled(translator, segments, Writing(script))
        if (script or own.script) in ("han", "hanlo"):
            read = spelled(translator, segments, Writing("tailo"))
    return list(map(_shown, pieces, written, read))


def _shown(piece: Piece, written: Spelled, read: Spelled) -> Piece:
    segment, target = piece.segment, written.texts[piece.segment.target]
    choices: dict[str, ShownChoice] = {}
    # Two choices may be spelled alike in another script. The one that was taken stands for both.
    for own, probability in sorted(segment.choices, key=lambda c: c.text != segment.target):
        text = written.texts[own]
        first = choices.get(text, ShownChoice(text, 0, own, read.texts.get(own, "")))
        choices[text] = first._replace(probability=first.probability + probability)
    return piece._replace(
        segment=segment._replace(target=target, separator=written.separator),
        alone=piece.alone and written.texts.get(piece.alone, piece.alone),
        choices=sorted(choices.values(), key=lambda choice: -choice.probability),
        reading=choices[target].reading,
        reading_separator=read.separator,
    )


def _as_parts(translator: CorpusTranslator, pieces: list[Piece]) -> list[Piece]:
    """The pieces of one discontinuous entry, each with its translations as a phrase of its own.

    If one of them has none, the entry cannot be broken up without losing a word, so none of them
    gets an alternative.
    """
    alternatives = [_choices_alone(translator, piece.segment) for piece in pieces]
    if not all(alternatives):
        alternatives = [[] for _ in pieces]
    parts = []
    for piece, others in zip(pieces, alternatives, strict=True):
        segment = piece.segment
        taken = next(choice for choice in segment.choices if choice.text == segment.target)
        rest = [Choice(text, share * (1 - taken.probability)) for text, share in others]
        choices = sorted([taken, *rest], key=lambda choice: -choice.probability)
        alone = others[0].text if others else segment.target
        parts.append(piece._replace(segment=segment._replace(choices=choices), alone=alone))
    return parts


def _choices_alone(translator: CorpusTranslator, segment: Segment) -> list[Choice]:
    """Other translations of a segment, from the paper's dictionary, which has no gapped entries."""
    if not segment.source:
        return [Choice("", 1.0)]
    [alone] = translator.translate([segment.source], Method.SAUSAGE_PLAIN)
    if not alone.is_complete:
        return []
    choices = alone.segments[0].choices if len(alone.segments) == 1 else [Choice(alone.text, 1.0)]
    return [choice for choice in choices if choice.text.lower() != segment.target.lower()]
