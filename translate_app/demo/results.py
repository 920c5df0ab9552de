"""What the demo page shows for a text: its translation line by line, and the methods compared."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus
from corpus_app.text.errors import InputError
from corpus_app.training.schedule import retrain_soon
from translate_app.engine.results import Choice, Method, Segment, Translation
from translate_app.engine.translator import Translator
from translate_app.translator.store import Served, translator_for

METHOD_NAMES = {
    Method.DEFAULT: _("Default"),
    Method.SAUSAGE: _("The paper, with bigrams"),
    Method.SAUSAGE_PLAIN: _("The paper, without bigrams"),
}
VISITOR_CHARACTERS = 500
MEMBER_CHARACTERS = 3000
_CHOICES_SHOWN = 5


class Piece(NamedTuple):
    """A segment, under names that tie its source, its sausage and its output together."""

    name: str
    group: str
    segment: Segment
    # It is one of the parts of a discontinuous entry.
    is_part: bool

    @property
    def choices(self) -> list[Choice]:
        """The likeliest, and the one that was taken wherever it ranks."""
        return [
            choice
            for rank, choice in enumerate(self.segment.choices)
            if rank < _CHOICES_SHOWN or choice.text == self.segment.target
        ]


class Line(NamedTuple):
    translation: Translation
    # In the order of the output.
    pieces: list[Piece]

    @property
    def source_pieces(self) -> list[Piece]:
        return sorted(self.pieces, key=lambda piece: piece.segment.position)


class Result(NamedTuple):
    method: Method
    lines: list[Line]

    @property
    def method_name(self) -> str:
        return str(METHOD_NAMES[self.method])

    @property
    def text(self) -> str:
        return "\n".join(line.translation.text for line in self.lines)

    @property
    def is_complete(self) -> bool:
        return all(line.translation.is_complete for line in self.lines if line.pieces)

    @property
    def is_reviewed(self) -> bool:
        return all(line.translation.is_reviewed for line in self.lines if line.pieces)


def character_limit(corpus: Corpus) -> int:
    return MEMBER_CHARACTERS if corpus.role else VISITOR_CHARACTERS


def served_translator(corpus: Corpus, side: int) -> Served | None:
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


def translate_text(translator: Translator, text: str, method: Method) -> Result:
    lines = []
    for number, line in enumerate(text.split("\n")):
        translation = translator.translate(line, method)
        sizes = Counter(segment.group for segment in translation.segments)
        pieces = [
            Piece(f"{number}-{n}", f"{number}-{segment.group}", segment, sizes[segment.group] > 1)
            for n, segment in enumerate(translation.segments)
        ]
        lines.append(Line(translation, pieces))
    return Result(method, lines)
