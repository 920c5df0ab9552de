"""What readers give and writers take."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from corpus_app.text.errors import InputError, Message
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases, tidy
from corpus_app.text.words import LayerWord
from corpus_app.text.written import as_written, worth_keeping

LASTING_ID = re.compile(r"([a-z0-9]{6})-([0-9]{1,18})")
_LINES_NAMED = 10


class Spacing(StrEnum):
    """Who put the phrase boundaries of one side where they are."""

    AUTHOR = "author"
    AUTOMATIC = "automatic"
    CONFIRMED = "confirmed"


class Origin(NamedTuple):
    """The document that a pair belongs to."""

    title: str
    credit: str = ""
    licence: str = ""
    is_publishable: bool = True
    # Tells apart documents with the same title.
    number: int = 0


def tidy_lines(credit: str) -> str:
    return "\n".join(map(tidy, credit.strip().splitlines()))


@dataclass(slots=True)
class Record:
    """A sentence pair."""

    source: Phrases
    target: Phrases
    links: Sequence[Link] | None = None
    # Neighbours with the same value are in the same paragraph.
    paragraph: int = 0
    line: int = 0
    # Each side is one string, still to be cut into phrases.
    is_raw: bool = False
    # A whole paragraph, still to be cut into sentences.
    is_uncut: bool = False
    # One side is empty because it is still to be written.
    is_untranslated: bool = False
    reading: str = ""
    other_columns: dict[str, str] | None = None
    spacing: tuple[Spacing, Spacing] = (Spacing.AUTHOR, Spacing.AUTHOR)
    pairing_is_doubtful: bool = False
    # None where the file itself is the document.
    origin: Origin | None = None
    # Its links are known not to be reviewed, whatever is said of the file as a whole.
    is_draft: bool = False
    # The text that each side was spaced from, if its phrases do not tell: see `texts`.
    written: tuple[str | None, str | None] = (None, None)
    lasting_id: str | None = None
    # As text/syntax/given.py keeps them.
    tags: str = ""
    # Only in a passage of running prose: its id, and the second at which a subtitle ends.
    key: str = ""
    time: float | None = None
    # Only in an export with proposals: the source's whole reading, and the words of each side.
    proposed_reading: str = ""
    words: Sequence[Sequence[LayerWord]] = ()

    def texts(self) -> tuple[str, str]:
        """Both sentences as they were written."""
        return as_written(self.source, self.written[0]), as_written(self.target, self.written[1])

    def keep_written(self, source: str, target: str) -> None:
        self.written = worth_keeping(source, self.source), worth_keeping(target, self.target)


def checked_id(text: str) -> str | None:
    if text and not LASTING_ID.fullmatch(text):
        raise InputError("“%(text)s” is not a pair's id, such as k3m9x2-125.", text=text[:40])
    return text or None


def shared(phrases: Phrases) -> list[str]:
    """Phrases recur, and a large file takes far less memory with one copy of each."""
    return list(map(sys.intern, phrases))


class Heading(NamedTuple):
    """What a writer must know before the first record."""

    languages: tuple[str, str]
    other_columns: Sequence[str] = ()
    has_proposals: bool = False


class Layout(NamedTuple):
    """How a table was read, for someone to check or change."""

    names: list[str]
    first_rows: list[list[str]]
    # From a role in `columns.ROLES` to its column, counted from 0.
    columns: dict[str, int]
    has_header: bool
    # The names come from the format, as TMX's do, so no row can be the header.
    is_header_fixed: bool = False

    @property
    def has_both_sides(self) -> bool:
        return "source" in self.columns and "target" in self.columns

    @property
    def is_word_list(self) -> bool:
        """Words with their readings, and no translations."""
        return {"source", "reading"} <= self.columns.keys() and "target" not in self.columns

    def labels(self) -> list[str]:
        """Each column's number with its name, or else with its first cell."""
        texts = self.names if self.has_header else self.first_rows[0]
        return [f"{number} {text[:20]}".strip() for number, text in enumerate(texts, 1)]


class Remark(NamedTuple):
    """A problem or a note about a file. Line 0 stands for the whole of it."""

    line: int
    message: Message

    def worded(self, translate: Callable[[str], str]) -> str:
        text = self.message.worded(translate)
        return (
            Message("line %(line)s: %(text)s", line=self.line, text=text).worded(translate)
            if self.line
            else text
        )


def counted(lines: list[int]) -> dict[str, object]:
    """The `count` and the first few `lines`, for a message about many lines."""
    named = ", ".join(map(str, lines[:_LINES_NAMED])) + (", …" if lines[_LINES_NAMED:] else "")
    return {"count": len(lines), "lines": named}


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
    layout: Layout | None = None
    # The records are passages in one language each, still to be paired.
    is_prose: bool = False
