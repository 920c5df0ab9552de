"""The LangGeh file format: `.d.`/`.m.` paragraphs, `.da.`/`.ma.` aligned sentences, `<\\br>`."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise
from operator import attrgetter
from typing import NamedTuple

import regex

from corpus_app.formats.records import Contents, Heading, Record, Remark, shared
from corpus_app.formats.tables.grid import title_note
from corpus_app.text.brackets import BracketError, parse_pair, print_pair
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy

_TAG = regex.compile(r"[.．。]([dm]a?)[.．。]", regex.IGNORECASE)
_LINE = regex.compile(r"\S.*")
_MISTYPED_TAG = regex.compile(r"\.?[dm]a?[. ]", regex.IGNORECASE)
_PARAGRAPH_END = regex.compile(r"<\s*[\\/]?br\s*/?>$", regex.IGNORECASE)
_PARTNER = {"d": "m", "m": "d", "da": "ma", "ma": "da"}
_LINES_LOOKED_AT = 200


class _Line(NamedTuple):
    number: int
    tag: str
    text: str


def recognises(text: str) -> bool:
    """A table's row may start like a tag too, so it takes two partners, or a tag on every line."""
    lines = (tidy(line[0]) for line in islice(_LINE.finditer(text), _LINES_LOOKED_AT))
    found = (_TAG.match(line) for line in lines if line and not _PARAGRAPH_END.match(line))
    tags = [tag[1].lower() if tag else "" for tag in found]
    return all(tags) or any(_PARTNER.get(first) == second for first, second in pairwise(tags))


def read(text: str) -> Contents:
    reader = _LineReader()
    for number, line in enumerate(text.split("\n"), 1):
        reader.take(number, tidy(line))
    reader.end_paragraph()
    return reader.contents


def write(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    for _, paragraph in groupby(records, attrgetter("paragraph")):
        for record in paragraph:
            source, target = print_pair(Pair(record.source, record.target, record.links or ()))
            yield f".da. {source}\n.ma. {target}\n".encode()
        yield b"<\\br>\n"


class _LineReader:
    def __init__(self) -> None:
        self.contents = Contents()
        self._paragraph = 0
        self._has_seen_a_tag = False
        # The first line of a pair, until its partner comes.
        self._waiting: _Line | None = None

    def take(self, number: int, line: str) -> None:
        if tag := _TAG.match(line):
            self._has_seen_a_tag = True
            text = _PARAGRAPH_END.sub("", line[tag.end() :]).strip()
            self._take_tagged(_Line(number, tag[1].lower(), text))
        elif line and not _PARAGRAPH_END.match(line):
            self._take_untagged(number, line)
        if _PARAGRAPH_END.search(line):
            self.end_paragraph()

    def end_paragraph(self) -> None:
        self._give_up_waiting()
        self._paragraph += 1

    def _take_untagged(self, number: int, line: str) -> None:
        if self._has_seen_a_tag or line.endswith(("]", ")")) or _MISTYPED_TAG.match(line):
            self._refuse(number, InputError("The line does not start with .d., .m., .da. or .ma."))
        else:
            self.contents.notes.append(title_note(number, line))

    def _take_tagged(self, line: _Line) -> None:
        if self._waiting is None or self._waiting.tag != _PARTNER[line.tag]:
            self._give_up_waiting()
            self._waiting = line
            return
        source, target = sorted([self._waiting, line], key=attrgetter("tag"))
        self._waiting = None
        if source.tag == "da":
            self._add_sentence(source, target)
        else:
            self._add_paragraph(source, target)

    def _add_sentence(self, source: _Line, target: _Line) -> None:
        try:
            pair = parse_pair(source.text, target.text)
        except BracketError as error:
            self._refuse((source, target)[error.line].number, error)
        else:
            sides = shared(pair.source), shared(pair.target)
            self.contents.records.append(Record(*sides, pair.links, self._paragraph, source.number))

    def _add_paragraph(self, source: _Line, target: _Line) -> None:
        for line in source, target:
            if not line.text:
                self._refuse(line.number, InputError("The paragraph is empty."))
        self.contents.records.append(
            Record(
                [source.text],
                [target.text],
                None,
                self._paragraph + 1,
                source.number,
                is_raw=True,
                is_uncut=True,
            )
        )
        self._paragraph += 2

    def _give_up_waiting(self) -> None:
        if line := self._waiting:
            problem = InputError(
                "This .%(tag)s. line has no partner: a .%(partner)s. line should go with it.",
                tag=line.tag,
                partner=_PARTNER[line.tag],
            )
            self._refuse(line.number, problem)
        self._waiting = None

    def _refuse(self, number: int, problem: InputError) -> None:
        self.contents.problems.append(Remark(number, problem))
