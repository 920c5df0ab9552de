"""The translator for one direction: what the rest of the project uses of this package."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from corpus_app.learning.glossary import Glossary
from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.memory import reviewed_parts
from translate_app.engine.model import Model
from translate_app.engine.reading import Line, Sentence, read_line
from translate_app.engine.results import Choice, Method, Segment, Translation
from translate_app.engine.sausage import Sausages
from translate_app.engine.segments import cut_parts, with_choices
from translate_app.engine.storage import flatten, restore
from translate_app.engine.train.trainer import Trained, Trainer
from translate_app.engine.writing import Part

__all__ = ["Choice", "Method", "Segment", "Translation", "Translator", "train_both"]

# Longer stretches are cut, which bounds the memory that one search takes.
_MOST_UNITS = 200
_LINES_AT_ONCE, _PIECES_AT_ONCE = 200, 200
# Translations drawn to find the choices. A long text gets fewer.
_DRAWS, _FEWEST_DRAWS, _UNITS_DRAWN = 60, 10, 12_000
_FULL_STOPS = frozenset("。！？.!?")


class _Piece(NamedTuple):
    """The units of a line that are translated together."""

    start: int
    end: int
    reviewed: Pair | None


class Translator:
    """Translates in one direction. It never changes once made, so threads can share it."""

    def __init__(self, trained: Trained) -> None:
        self._trained = trained
        self._model, self._style = Model(trained.default), trained.default.style
        self._sausages = Sausages(trained.dictionary, self._style)

    @classmethod
    def train(
        cls, reviewed: Sequence[Pair], proposed: Sequence[Pair] = (), glossary: Glossary = ()
    ) -> "Translator":
        """From source to target. `Trainer` describes the arguments."""
        return cls(Trainer(reviewed, proposed, glossary).train(0))

    def translate(self, line: str, method: Method = Method.DEFAULT) -> Translation:
        """Translate one line, which may be a paragraph: spaced or not, Han, mixed or romanized."""
        text = tidy(line)
        given = read_line(text)
        [parts] = self._parts([given], method, in_detail=True)
        return self._style.translation(text, given, parts)

    def translate_lines(
        self, lines: Iterable[str], method: Method = Method.DEFAULT
    ) -> Iterator[str]:
        """The text of `translate` for each line, made faster by reading some lines ahead."""
        given = (read_line(tidy(line)) for line in lines)
        while chunk := list(islice(given, _LINES_AT_ONCE)):
            yield from map(self._style.text, self._parts(chunk, method, in_detail=False))

    def knows_every_phrase(self, line: str) -> bool:
        """Whether the paper's methods would copy nothing: their `is_complete`, but quicker."""
        return self._sausages.covers(read_line(tidy(line)))

    def to_arrays(self) -> Arrays:
        return flatten(self._trained, "translator")

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Translator":
        return cls(restore(Trained, "translator", arrays))

    def _parts(self, lines: list[Line], method: Method, *, in_detail: bool) -> list[list[Part]]:
        if method != Method.DEFAULT:
            bigrams = method == Method.SAUSAGE
            return [
                self._sausages.translate(line, with_bigrams=bigrams, with_choices=in_detail)
                for line in lines
            ]
        pieces = [self._pieces(line) for line in lines]
        found = {}
        for is_spaced in (False, True):
            fresh = (
                line.sentence.part(start, end)
                for line, row in zip(lines, pieces, strict=True)
                for start, end, reviewed in row
                if line.is_spaced == is_spaced and not reviewed
            )
            found[is_spaced] = self._decoded(list(fresh), is_spaced, in_detail)
        choices = self._sausages.choices if in_detail else None
        return [
            [
                part.moved(start)
                for start, _, reviewed in row
                for part in (
                    reviewed_parts(reviewed, choices) if reviewed else next(found[line.is_spaced])
                )
            ]
            for line, row in zip(lines, pieces, strict=True)
        ]

    def _decoded(
        self, sentences: list[Sentence], is_spaced: bool, in_detail: bool
    ) -> Iterator[list[Part]]:
        for first in range(0, len(sentences), _PIECES_AT_ONCE):
            chunk = sentences[first : first + _PIECES_AT_ONCE]
            affordable = _UNITS_DRAWN // sum(len(sentence.units) for sentence in chunk)
            draws = min(_DRAWS, max(_FEWEST_DRAWS, affordable)) if in_detail else 0
            readings = self._model.translate(chunk, is_spaced, draws)
            for sentence, (best, *drawn) in zip(chunk, readings, strict=True):
                if in_detail:
                    parts = cut_parts(best, sentence, is_spaced, self._model.unknown(sentence))
                    yield list(
                        with_choices(parts, drawn, sentence, self._style, self._sausages.choices)
                    )
                else:
                    yield [Part(0, len(sentence.units), best.words)]

    def _pieces(self, line: Line) -> list[_Piece]:
        """Reviewed sentences, and the rest in pieces of the kind that training had."""
        units, gaps, _ = line.sentence
        pieces: list[_Piece] = []
        end, is_open = 0, False
        for size, reviewed in self._trained.memory.recall(cut_sentences(line.phrases)):
            start, end = pieces.pop().start if is_open and not reviewed else end, end + size
            while not reviewed and end - start > _MOST_UNITS:
                # The last of the widest gaps.
                cut = max(
                    range(start + _MOST_UNITS, start + _MOST_UNITS // 2, -1), key=gaps.__getitem__
                )
                pieces.append(_Piece(start, cut, None))
                start = cut
            pieces.append(_Piece(start, end, reviewed))
            is_open = not (reviewed or self._trained.by_clause) and _FULL_STOPS.isdisjoint(
                units[end - 2 : end]
            )
        return pieces


def train_both(
    reviewed: Sequence[Pair], proposed: Sequence[Pair] = (), glossary: Glossary = ()
) -> tuple[Translator, Translator]:
    """The translators from source to target and back. They share work, so prefer this."""
    trainer = Trainer(reviewed, proposed, glossary)
    return Translator(trainer.train(0)), Translator(trainer.train(1))
