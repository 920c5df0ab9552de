"""From the parts that a method made of a line to the text and segments that people see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import regex

from corpus_app.text.languages import Profile, profile_of
from corpus_app.text.phrases import Phrases, is_romanized, plain, spaced
from translate_app.engine.results import Choice, Segment, TranslatedLine
from translate_app.engine.text.tokens import WIDE, InputLine, Separator, UnitSequence, unit_spans

MOST_CHOICES = 12
# By separator.
_WRITTEN = ("", "-", "--", " ", " ")
_FULL_STOPS = (".", "!", "?")
_BOTH_WIDE = regex.compile(WIDE * 2, regex.V1)
_OPENS = regex.compile(r"[\p{Ps}\p{Pi}]$")
_CLOSES = regex.compile(r"[\p{Pe}\p{Pf},.;:!?，。；：！？、…]|--\w")

# A unit or a whole phrase, and the separator before it.
Token = tuple[int, str]


class TranslatedSpan(NamedTuple):
    """What the units of a line from `start` to `end` became. Parts come in output order."""

    start: int
    end: int
    tokens: list[Token]
    choices: Mapping[str, float] = {}
    is_unknown: bool = False
    is_reviewed: bool = False
    continues: int | None = None  # in a discontinuous entry, the start of its first part

    def moved(self, units: int) -> "TranslatedSpan":
        continues = None if self.continues is None else self.continues + units
        return self._replace(start=self.start + units, end=self.end + units, continues=continues)


@dataclass
class Style:
    """How the target language is written."""

    language: str
    is_romanized: bool
    has_capitals: bool

    @classmethod
    def train(cls, language: str, targets: Sequence[UnitSequence]) -> "Style":
        romanized = [sentence.units for sentence in targets if sentence.is_romanized]
        capitals = [row[0][0].isupper() for row in romanized if row[-1] in _FULL_STOPS]
        is_usual = 2 * len(romanized) > len(targets)
        return cls(language, is_usual, is_usual and 2 * sum(capitals) > len(capitals))

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.language)

    def phrase(self, tokens: Sequence[Token]) -> str:
        return "".join(self._render([TranslatedSpan(0, 0, list(tokens), is_reviewed=True)])[0])

    def text(self, parts: Sequence[TranslatedSpan]) -> str:
        return "".join(map("".join, self._render(parts)))

    def translation(
        self, text: str, line: InputLine, parts: Sequence[TranslatedSpan]
    ) -> TranslatedLine:
        spans = unit_spans(text, line.sentence.units)
        # Whatever belongs to no unit, such as a hyphen at either end, stays with its neighbour.
        starts = [0, *(start for start, _ in spans[1:]), len(text)]
        ends = [0, *(end for _, end in spans[:-1]), len(text)]
        order = sorted(range(len(parts)), key=lambda n: (parts[n].start, parts[n].end))
        positions = {number: position for position, number in enumerate(order)}
        segments, written = [], self._render(parts)
        for number, part in enumerate(parts):
            (separator, target), at = written[number], positions[number]
            source = before = ""
            if part.end > part.start:
                source = text[starts[part.start] : ends[part.end]]
                before = text[ends[part.start] : starts[part.start]]
            choices = self._choices(part, target)
            group = part.start if part.continues is None else part.continues
            segments.append(
                Segment(
                    source, target, choices, part.is_unknown, separator, before, at, group, source
                )
            )
        return TranslatedLine(
            "".join(segment.separator + segment.target for segment in segments),
            segments,
            is_complete=not any(part.is_unknown for part in parts),
            is_reviewed=bool(parts) and all(part.is_reviewed for part in parts),
        )

    def _choices(self, part: TranslatedSpan, target: str) -> list[Choice]:
        # On its own, a part may be spelled otherwise than in its sentence.
        own = self.phrase(part.tokens)
        is_capitalized = target[:1] != own[:1]
        shares = {target: 0.0 if part.choices else 1.0}
        for text, share in part.choices.items():
            shown = target if text == own else _capitalized(text) if is_capitalized else text
            shares[shown] = shares.get(shown, 0) + share
        ranked = sorted(shares, key=lambda text: -shares[text])
        return [
            Choice(text, shares[text])
            for rank, text in enumerate(ranked)
            if rank < MOST_CHOICES or text == target
        ]

    def _render(self, parts: Sequence[TranslatedSpan]) -> list[tuple[str, str]]:
        """The separator and the text of each part."""
        texts = [text for part in parts for _, text in part.tokens]
        langgeh = self.profile.join is spaced
        is_prose = not langgeh or self.is_romanized or is_romanized("".join(texts))
        tokens = (token for part in parts for token in part.tokens)
        separators = as_prose(tokens, langgeh) if is_prose else _langgeh_spaced(tokens)
        # A fragment, such as a headword, takes no capital.
        wants_capital = self.has_capitals and any(text in _FULL_STOPS for text in texts)
        written = []
        for part in parts:
            pieces = []
            for _, text in part.tokens:
                shown = _capitalized(text) if wants_capital and not part.is_reviewed else text
                # LangGeh files have a dot for a space inside a phrase, whatever the language.
                shown = shown if langgeh else shown.replace("·", " ")
                pieces += [next(separators), shown if is_prose else plain(shown)]
                if self.has_capitals:
                    wants_capital = text in _FULL_STOPS or (wants_capital and not text[0].isalnum())
            written.append(("".join(pieces[:1]), "".join(pieces[1:])))
        return written


def phrase_tokens(phrases: Phrases) -> list[Token]:
    return [(Separator.PHRASE, phrase) for phrase in phrases]


def _langgeh_spaced(tokens: Iterable[Token]) -> Iterator[str]:
    before = ""
    for separator, text in tokens:
        if separator == Separator.WORD:
            yield "·" if "·" in plain(f"{before[-1:]} {text[0]}") else ""
        else:
            yield _WRITTEN[separator] if before else ""
        before = text


def as_prose(tokens: Iterable[Token], spaces_han: bool) -> Iterator[str]:
    """As people write English, Japanese or romanized text, where phrase boundaries do not show."""
    before, is_open, is_quoting = "", True, False
    for separator, text in tokens:
        is_quote = text == '"'
        closes = is_quoting if is_quote else _CLOSES.match(text)
        runs_on = not spaces_han and _BOTH_WIDE.match(before[-1:] + text)
        yield "" if is_open or closes or runs_on else _WRITTEN[separator]
        before, is_quoting = text, is_quoting ^ is_quote
        is_open = is_quoting if is_quote else _OPENS.search(text) is not None


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
