"""What readers give and writers take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases


class Spacing(StrEnum):
    """Who put the phrase boundaries of one side where they are."""

    AUTHOR = "author"
    AUTOMATIC = "automatic"
    CONFIRMED = "confirmed"


@dataclass(slots=True)
class Record:
    """A sentence pair. From a reader, one without links has each side as a single string."""

    source: Phrases
    target: Phrases
    links: Sequence[Link] | None = None
    # Neighbours with the same value are in the same paragraph.
    paragraph: int = 0
    line: int = 0
    # A whole paragraph, still to be cut into sentences.
    is_uncut: bool = False
    # One side is empty because it is still to be written.
    is_untranslated: bool = False
    reading: str = ""
    other_columns: dict[str, str] | None = None
    spacing: tuple[Spacing, Spacing] = (Spacing.AUTHOR, Spacing.AUTHOR)
    pairing_is_doubtful: bool = False


class Remark(NamedTuple):
    """A problem or a note about a file. Line 0 stands for the whole of it."""

    line: int
    message: InputError

    def worded(self, translate: Callable[[str], str]) -> str:
        text = self.message.worded(translate)
        return (
            InputError("line %(line)s: %(text)s", line=self.line, text=text).worded(translate)
            if self.line
            else text
        )


class Unreadable(InputError):
    """A problem that stops the reading of a file, at one of its lines."""

    def __init__(self, line: int, problem: InputError) -> None:
        self.remark = Remark(line, problem)
        super().__init__("%(text)s", text=self.remark.worded(str))

    def worded(self, translate: Callable[[str], str]) -> str:
        return self.remark.worded(translate)


@dataclass
class Contents:
    records: list[Record] = field(default_factory=list)
    # Any problem keeps the whole file out. A note only tells how it was read.
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
