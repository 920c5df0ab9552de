"""Running prose: two texts whose paragraphs need not match, or one that alternates between them."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from corpus_app.formats.prose.plain_text import cues_in, text_of
from corpus_app.formats.raw import File
from corpus_app.formats.records import Contents, Record, Remark, Unreadable
from corpus_app.formats.tables.columns import side_in_name
from corpus_app.formats.tables.grid import Grid, Row, title_note
from corpus_app.text.errors import InputError, Message
from corpus_app.text.phrases import joined, run_together, tidy

# Pairing holds a whole book in memory.
MAX_CHARACTERS = 5_000_000
# Anything with a digit before a tab, or else a number such as `12`, `3:16` or `LUK 3:16`.
_KEYED = regex.compile(
    r"(?P<key>[^\t]{0,30}?\d[^\t]{0,30}?(?:\t\d+)*)\t(?P<text>.*)"
    r"|(?P<key>(?:\d? ?\p{L}{1,20}[ .]?)?\d+[:.：]\d+(?:-\d+)?|\d+)[.)]?(?:[\s,]|$)(?P<text>.*)"
)
_KEYED_SHARE = 0.8
_ENDS_IN_MARK = regex.compile(r"\p{P}(?<!-)$")
# Widths are in columns, of which a Han character fills two.
_NARROWEST_PAGE = 30
_FULL_LINE = 0.7


class Passage(NamedTuple):
    """A paragraph, a verse or a subtitle, in one language."""

    text: str  # tidy, and not empty
    line: int
    key: str = ""  # such as a verse number
    time: float | None = None  # the second at which a subtitle ends


def read(files: Sequence[File], languages: tuple[str, str]) -> Contents:
    """A record for each passage, with its other side empty."""
    if len(files) != 2:
        raise InputError("Running prose comes in two files: one for each language.")
    contents = Contents(is_prose=True)
    sides = [found and found[0] for found in (side_in_name(f.name, languages) for f in files)]
    if sides[0] == sides[1]:
        note = Message(
            "“%(name)s” was taken to be in %(language)s, since it comes first.",
            name=files[0].name,
            language=languages[0],
        )
        contents.notes.append(Remark(0, note))
    elif sides[0] == 1 or sides[1] == 0:
        files = files[::-1]
    for side, file in enumerate(files):
        passages = passages_of(file, contents.notes)
        if sum(len(passage.text) for passage in passages) > MAX_CHARACTERS:
            raise InputError(
                "Running prose is limited to %(limit)s characters a file. Import it in parts.",
                limit=f"{MAX_CHARACTERS:,}",
            )
        for text, line, key, time in passages:
            source, target = ("", text) if side else (text, "")
            contents.records.append(Record([source], [target], line=line, key=key, time=time))
    return contents


def passages_of(file: File, notes: list[Remark]) -> list[Passage]:
    """Adds to `notes` whatever it takes out of the text."""
    if cues := cues_in(file.data):
        texts = (run_together([tidy(line) for line in cue.lines]) for cue in cues)
        numbered = enumerate(zip(texts, cues, strict=True), 1)
        return [Passage(text, number, time=cue.end) for number, (text, cue) in numbered if text]
    lines = text_of(file.data).split("\n")
    return _keyed(file.name, lines, notes) or [p for block in _blocks(lines) for p in block]


def alternating(text: str) -> Grid:
    """A row for every two lines or paragraphs."""
    blocks = _blocks(text.split("\n"))
    # Where blank lines set the pairs apart, a missing line is found in its own block.
    if all(len(block) == 1 for block in blocks):
        blocks = [[block[0] for block in blocks]]
    rows = []
    for block in blocks:
        if len(block) % 2:
            problem = InputError("The lines do not alternate evenly: one has no partner.")
            raise Unreadable(block[-1].line, problem)
        rows += [
            Row(a.line, [a.text, b.text]) for a, b in zip(block[::2], block[1::2], strict=True)
        ]
    return Grid(None, rows, [])


def _keyed(name: str, lines: list[str], notes: list[Remark]) -> list[Passage]:
    """The lines with their ids, if nearly all have one."""
    found = [
        (n, line, _KEYED.match(line.lstrip())) for n, line in enumerate(lines, 1) if tidy(line)
    ]
    if len(found) < 2:
        return []
    has_header = not found[0][2] and "\t" in found[0][1].strip()
    keys = [match["key"] for _, _, match in found if match]
    if len(keys) < max(2, _KEYED_SHARE * (len(found) - has_header)):
        return []
    if has_header:
        notes.append(title_note(found[0][0], tidy(found[0][1])))
    note = Message(
        "The lines of “%(name)s” begin with ids, such as “%(id)s”, which go in a column of their"
        " own.",
        name=name,
        id=tidy(keys[0]),
    )
    notes.append(Remark(0, note))
    passages = (
        Passage(tidy(match["text"]), n, tidy(unicodedata.normalize("NFKC", match["key"])))
        if match
        else Passage(tidy(line), n)
        for n, line, match in found[has_header:]
    )
    return [passage for passage in passages if passage.text]


def _blocks(lines: list[str]) -> list[list[Passage]]:
    """The paragraphs between blank lines. Each line is one, unless the text is hard-wrapped."""
    numbered = (Passage(tidy(line), number) for number, line in enumerate(lines, 1))
    blocks = [list(own) for is_text, own in groupby(numbered, lambda p: bool(p.text)) if is_text]
    width = _wrapping_width([line.text for block in blocks for line in block[:-1]])
    return [_unwrapped(block, width) for block in blocks] if width else blocks


def _wrapping_width(lines: list[str]) -> int:
    """The width at which the text was hard-wrapped, or 0 if it was not.

    `lines` each have another line below. In wrapped text most are full and end without a mark.
    """
    sample = lines[:: len(lines) // 500 + 1]
    widths = sorted(map(_width, sample))
    page = widths[len(widths) * 2 // 3] if widths else 0
    cut = sum(_width(s) > _FULL_LINE * page and not _ENDS_IN_MARK.search(s) for s in sample)
    return page if page >= _NARROWEST_PAGE and 2 * cut > len(sample) else 0


def _unwrapped(block: list[Passage], width: int) -> list[Passage]:
    """A line that is far from full ends its paragraph."""
    paragraphs = [(block[0].line, [block[0].text])]
    for above, line in pairwise(block):
        if 2 * _width(above.text) > width:
            paragraphs[-1][1].append(joined(above.text, line.text)[len(above.text) :])
        else:
            paragraphs.append((line.line, [line.text]))
    return [Passage("".join(parts), line) for line, parts in paragraphs]


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)
