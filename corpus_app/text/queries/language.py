"""Reading a query, such as `共 … 講` or `有 [VERB]`."""

import re
import unicodedata
from typing import NamedTuple

from corpus_app.text.errors import InputError
from corpus_app.text.syntax.given import check_tag
from corpus_app.text.units import units

# These bound what a query can cost.
MAX_LENGTH, _MOST_TERMS, _MOST_SPELLINGS, _MOST_UNITS = 200, 6, 16, 12

_GAP = "…"
_ANY_GAP = re.compile(r"[…⋯]+|\.{2,}|。{2,}")
_TERM = re.compile(r"(?P<words>[^\[\]]*)(?:\[(?P<tags>[^\[\]]+)\])?")
# What a Chinese input method types for the signs.
_SIGNS = str.maketrans("［］【】〔〕｜＊＿", "[][][]|*_")


class Spelling(NamedTuple):
    text: str
    # Whether the word may have more units before, or after.
    is_open_before: bool = False
    is_open_after: bool = False


class Term(NamedTuple):
    """One word. With no spellings any word fits, and with no tags any tag."""

    spellings: tuple[Spelling, ...]
    tags: frozenset[str] = frozenset()
    # Whether any number of words may come between it and the next term.
    has_gap_after: bool = False


def parse_query(query: str) -> list[Term]:
    if len(query) > MAX_LENGTH:
        raise InputError("A query may have %(limit)s characters.", limit=MAX_LENGTH)
    text = re.sub(r"\s*\|\s*", "|", _ANY_GAP.sub(f" {_GAP} ", query.translate(_SIGNS)))
    terms: list[Term] = []
    parts = re.sub(r"\[\s+", "[", re.sub(r"\s*\]", "] ", text)).split()
    if _GAP in parts[:1] + parts[-1:]:
        raise InputError("A gap needs a word on each side, as in 共 … 講.")
    for part in parts:
        if part == _GAP:
            terms[-1] = terms[-1]._replace(has_gap_after=True)
        else:
            terms.append(_term(part))
    if len(terms) > _MOST_TERMS or sum(len(term.spellings) for term in terms) > _MOST_SPELLINGS:
        raise InputError(
            "A query may have %(terms)s terms, with %(words)s alternatives in all.",
            terms=_MOST_TERMS,
            words=_MOST_SPELLINGS,
        )
    return terms


def _term(text: str) -> Term:
    if not (match := _TERM.fullmatch(text)):
        raise InputError("The brackets in “%(text)s” must hold a tag, as in [VERB].", text=text)
    tags = unicodedata.normalize("NFKC", match["tags"]).upper().split("|") if match["tags"] else []
    for tag in tags:
        check_tag(tag)
    words = [] if match["words"] in ("", "_", "*") else match["words"].split("|")
    return Term(tuple(_spelling(word, text) for word in words), frozenset(tags))


def _spelling(word: str, term: str) -> Spelling:
    text = word.strip("*").strip("-")
    if not units(text) or "*" in text:
        raise InputError(
            "In “%(text)s”, each | needs a word on both sides, and * may only begin or end one.",
            text=term,
        )
    if len(units(text)) > _MOST_UNITS:
        raise InputError("“%(text)s” is too long for one word. Put spaces in it.", text=text)
    return Spelling(text, word.startswith("*"), word.endswith("*"))
