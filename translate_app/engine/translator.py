"""The translator for one direction: what the rest of the project uses of this package."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice

from corpus_app.learning.glossary import Glossary
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import PLAIN
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.decode.blocks import NO_BLOCKS, Blocks
from translate_app.engine.decode.recent import RecentWork, with_match
from translate_app.engine.decode.sausage import Sausages
from translate_app.engine.decode.segments import cut_parts, with_choices
from translate_app.engine.decode.translation_memory import recall, reviewed_parts
from translate_app.engine.results import Method, TranslatedLine
from translate_app.engine.text.rendering import TranslatedSpan
from translate_app.engine.text.tokens import InputLine, UnitSequence, tokenize, tokenize_line
from translate_app.engine.train.trainer import Components, TranslatorTrainer

# Longer stretches are cut, which bounds the memory that one search takes.
_MOST_UNITS = 200
_LINES_AT_ONCE, _PIECES_AT_ONCE = 200, 200
# Translations sampled to find the choices. A long text gets fewer.
_SAMPLES, _FEWEST_SAMPLES, _UNITS_SAMPLED = 60, 10, 12_000
# In log odds.
_SURE_LEANING = 3.0

# The start and end of the units that are translated together, and their reviewed pair if any.
_Piece = tuple[int, int, Pair | None]


@dataclass
class Translator(Storable):
    """Translates in one direction. It never changes once made, so threads can share it."""

    components: Components

    def __post_init__(self) -> None:
        self._model, self._style = self.components.default, self.components.default.style
        self._sausages = Sausages(self.components.dictionary, self._model.profile, self._style)
        self._recent = RecentWork.of([], [], self._model.profile)

    @classmethod
    def train(
        cls,
        languages: Sequence[str],
        reviewed: Sequence[Pair],
        proposed: Sequence[Pair] = (),
        glossary: Glossary = (),
    ) -> "Translator":
        """From source to target. `TranslatorTrainer` describes the arguments."""
        return cls(TranslatorTrainer(languages, reviewed, proposed, glossary).train(0))

    def with_recent(self, recent: RecentWork) -> "Translator":
        """A translator that also knows that work, and shares all the rest with this one."""
        layered = copy(self)
        layered._recent, layered._sausages = recent, self._sausages.with_recent(recent.dictionary)
        return layered

    @property
    def recent_pairs(self) -> int:
        return self._recent.size

    def translate(
        self,
        line: str,
        method: Method = Method.DEFAULT,
        typed: str = "",
        blocks: Blocks = NO_BLOCKS,
    ) -> TranslatedLine:
        """Translate one line, which may be a paragraph: spaced or not, Han, mixed or romanized.

        If the line was converted unit for unit from a `typed` one, the segments show that one.
        """
        text = tidy(line)
        given = tokenize_line(text)
        [parts] = self._parts([given], method, blocks, in_detail=True)
        own = found = self._style.translation(text, given, parts)
        shown = tokenize_line(typed := tidy(typed))
        if typed not in ("", text) and len(shown.sentence.units) == len(given.sentence.units):
            found = self._style.translation(typed, shown, parts)
        segments = []
        for segment, source in zip(found.segments, (s.source for s in own.segments), strict=True):
            choices = [
                choice
                for choice in segment.choices
                if choice.text == segment.target or not blocks.forbids(source, choice.text)
            ]
            segments.append(segment._replace(choices=choices, own_source=source))
        return found._replace(segments=segments)

    def translate_lines(
        self, lines: Iterable[str], method: Method = Method.DEFAULT, blocks: Blocks = NO_BLOCKS
    ) -> Iterator[str]:
        """The text of `translate` for each line, made faster by reading some lines ahead."""
        given = (tokenize_line(tidy(line)) for line in lines)
        while chunk := list(islice(given, _LINES_AT_ONCE)):
            yield from map(self._style.text, self._parts(chunk, method, blocks, in_detail=False))

    def knows(self, unit: str) -> bool:
        """Whether the default method has met the unit, or needs no translation for it."""
        return not any(self._model.unknown(tokenize([unit])))

    def is_in_target_language(self, text: str) -> bool:
        """Whether Han text is far more like the translations than like what they translate."""
        return self._model.leaning(tokenize([tidy(text)])) > _SURE_LEANING

    def knows_every_phrase(self, line: str) -> bool:
        """Whether the paper's methods would copy nothing: their `is_complete`, but quicker."""
        return self._sausages.covers(tokenize_line(tidy(line)))

    def _parts(
        self, lines: list[InputLine], method: Method, blocks: Blocks, *, in_detail: bool
    ) -> list[list[TranslatedSpan]]:
        if method != Method.DEFAULT:
            bigrams = method == Method.SAUSAGE
            return [
                self._sausages.translate(line, blocks, with_bigrams=bigrams, with_choices=in_detail)
                for line in lines
            ]
        pieces = [self._pieces(line, blocks) for line in lines]
        found = {}
        for is_spaced in (False, True):
            fresh = (
                line.sentence.part(start, end)
                for line, row in zip(lines, pieces, strict=True)
                for start, end, reviewed in row
                if line.is_spaced == is_spaced and not reviewed
            )
            found[is_spaced] = self._decoded(list(fresh), is_spaced, blocks, in_detail)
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
        self, sentences: list[UnitSequence], is_spaced: bool, blocks: Blocks, in_detail: bool
    ) -> Iterator[list[TranslatedSpan]]:
        for first in range(0, len(sentences), _PIECES_AT_ONCE):
            chunk = sentences[first : first + _PIECES_AT_ONCE]
            affordable = _UNITS_SAMPLED // sum(len(sentence.units) for sentence in chunk)
            samples = min(_SAMPLES, max(_FEWEST_SAMPLES, affordable)) if in_detail else 0
            derivations = self._model.translate(chunk, is_spaced, samples, blocks)
            for sentence, found in zip(chunk, derivations, strict=True):
                matches = list(self._recent.matches(sentence, self._model, blocks))
                best, *sampled = (reduce(with_match, matches, each) for each in found)
                if in_detail:
                    unknown = self._model.unknown(sentence)
                    for start, end, _ in matches:
                        unknown[start:end] = [False] * (end - start)
                    parts = cut_parts(best, sentence, is_spaced, unknown)
                    known = self._sausages.choices
                    yield list(with_choices(parts, sampled, sentence, self._style, known))
                else:
                    yield [TranslatedSpan(0, len(sentence.units), best.tokens)]

    def _pieces(self, line: InputLine, blocks: Blocks) -> list[_Piece]:
        """Reviewed sentences, and the rest in pieces of the kind that training had."""
        units, separators, _ = line.sentence
        pieces: list[_Piece] = []
        end, is_open = 0, False
        clauses = cut_sentences(line.phrases, self._model.profile)
        memory = self.components.memory
        find, longest = (
            partial(self._recent.find, memory),
            max(memory.longest, self._recent.memory.longest),
        )
        for size, reviewed in recall(find, longest, clauses, self._model.profile, blocks):
            start, end = pieces.pop()[0] if is_open and not reviewed else end, end + size
            while not reviewed and end - start > _MOST_UNITS:
                # The last of the widest separators.
                places = range(start + _MOST_UNITS, start + _MOST_UNITS // 2, -1)
                cut = max(places, key=separators.__getitem__)
                pieces.append((start, cut, None))
                start = cut
            pieces.append((start, end, reviewed))
            goes_on = PLAIN.sentence_marks.isdisjoint(units[end - 2 : end])
            is_open = goes_on and not (reviewed or self.components.by_clause)
        return pieces


def train_both(
    languages: Sequence[str],
    reviewed: Sequence[Pair],
    proposed: Sequence[Pair] = (),
    glossary: Glossary = (),
) -> tuple[Translator, Translator]:
    """The translators from source to target and back. They share work, so prefer this."""
    trainer = TranslatorTrainer(languages, reviewed, proposed, glossary)
    return Translator(trainer.train(0)), Translator(trainer.train(1))
