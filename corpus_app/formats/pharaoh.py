"""Pharaoh links: `0-0 1-2` joins tokens by their positions, counted from 0."""

import re
from collections.abc import Iterable, Iterator

from corpus_app.formats.records import Heading, Record
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import spaced

# In a table, where an empty cell means that nobody has linked the pair yet.
_NO_LINKS = "none"
_LINK = re.compile(r"(\d{1,9})-(\d{1,9})")
# Also `1p1` and `1?1`, which gold standards write for a link that is only possible.
_ANY_LINK = re.compile(r"\d{1,9}[-p?]\d{1,9}", re.IGNORECASE)
_TOKEN = re.compile(r"[^\s,;，、]+")


def is_links(text: str) -> bool:
    """Whether it is meant as links, even if `parse_links` will refuse it."""
    return text == _NO_LINKS or all(map(_ANY_LINK.fullmatch, _TOKEN.findall(text) or [text]))


def parse_links(text: str, sources: int, targets: int) -> list[Link]:
    """The links between sentences with so many tokens."""
    if text == _NO_LINKS:
        return []
    links = set()
    for token in _TOKEN.findall(text):
        if not (link := _LINK.fullmatch(token)):
            if _ANY_LINK.fullmatch(token):
                raise InputError(
                    "“%(text)s” marks a link as only possible. Write it with a hyphen, as in 0-1,"
                    " or take it out.",
                    text=token,
                )
            raise InputError("“%(text)s” is not a link such as 0-1.", text=token[:40])
        source, target = int(link[1]), int(link[2])
        if source >= sources or target >= targets:
            raise InputError(
                "The link %(link)s points past the end. Links count from 0, and the sentences have"
                " %(sources)s and %(targets)s tokens.",
                link=token,
                sources=sources,
                targets=targets,
            )
        links.add((source, target))
    return sorted(links)


def token_cells(record: Record) -> list[str]:
    """For a table: both sides with one token a phrase, and the links between the tokens."""
    source, target, links = _fields(record)
    return [source, target, links or ("" if record.is_draft else _NO_LINKS)]


def write(records: Iterable[Record], heading: Heading) -> Iterator[bytes]:
    for record in records:
        yield ("\t".join(_fields(record)) + "\n").encode()


def _fields(record: Record) -> tuple[str, str, str]:
    links = " ".join(f"{source}-{target}" for source, target in sorted(record.links or ()))
    return spaced(record.source), spaced(record.target), links
