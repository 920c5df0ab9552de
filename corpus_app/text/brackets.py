"""Bracket notation: `我[1] 來[2]` on the numbered line, `我(1) 來了(2)` on the citing one."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, tidy

_NUMBER = r"[\[［]\s*\d{1,9}\s*[\]］]"
_CITATION = r"[(（]\s*(?:\d{1,9}(?:[,，、\s]+\d{1,9})*[,，、\s]*)?[)）]"
_OPEN, _CLOSE = r"\[［(（", r"\]］)）"
_ESCAPE = rf"\\[\\{_OPEN}{_CLOSE}]"

_TOKENS = {
    True: regex.compile(rf"{_ESCAPE}|(?P<marker>{_NUMBER})"),
    False: regex.compile(rf"{_ESCAPE}|(?P<marker>{_CITATION})"),
}
_ENDS_NUMBERED = regex.compile(rf"[\]］][^{_OPEN}{_CLOSE}]*$|[\[［][^{_OPEN}{_CLOSE}]*$")
_DIGITS = regex.compile(r"\d+")
_HAS_BRACKET = regex.compile(rf"[\\{_OPEN}{_CLOSE}]")
# A bracket inside a phrase that is more likely a mistyped marker than text. Read as text,
# it would silently run two phrases together, so the reader insists on a backslash.
_SLIP = (
    rf"(?P<unclosed>[{_OPEN}](?=\s*\d[^{_CLOSE}]*$))"
    rf"|(?P<unopened>(?<=^[^{_OPEN}]*[^\d\s{_OPEN}]\d+)[{_CLOSE}](?= ))"
    rf"|(?P<malformed>(?<=\S)[{_OPEN}](?=[\d\s,，、.。;；:：/-]*[{_CLOSE}] ))"
)
_SLIPS = regex.compile(_SLIP)
_NEEDS_ESCAPE = regex.compile(rf"\\|(?={_NUMBER}|{_CITATION}).|{_SLIP}")
# What else a hand makes of a marker: `(l)` for `(1)`, the `(ㄅ)` that Zhuyin has on that key,
# or an input method's own brackets. Files may hold these as text, so only typing is checked.
_ITEM = rf"(?:[^\p{{Han}}\s,，、{_OPEN}{_CLOSE}]{{1,2}}|[一二三四五六七八九十])"
_MISTYPED_MARKERS = regex.compile(
    rf"(?<=\S\s*)(?:[{_OPEN}]\s*{_ITEM}(?:[,，、]\s*{_ITEM})*"
    rf"(?:\s*[{_CLOSE}]|(?= [^{_CLOSE}]*$))"
    r"|[【「『〔{｛][\d,，、 ]+[】」』〕}｝])"
)


class BracketError(InputError):
    # 0 for the first of the two lines given, 1 for the second.
    line = 0


class _Marked(NamedTuple):
    phrase: str
    numbers: list[int]


def escape(phrase: str) -> str:
    return _NEEDS_ESCAPE.sub(r"\\\g<0>", phrase) if _HAS_BRACKET.search(phrase) else phrase


def marked_phrases(pair: Pair) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Each side's phrases with their markers, the source being the numbered side."""
    cited: list[list[str]] = [[] for _ in pair.target]
    for source, target in sorted(pair.links):
        cited[target].append(str(source + 1))
    return (
        [(phrase, f"[{n}]") for n, phrase in enumerate(pair.source, 1)],
        [(phrase, f"({','.join(ns)})") for phrase, ns in zip(pair.target, cited, strict=True)],
    )


def print_pair(pair: Pair, *, number_source: bool = True) -> tuple[str, str]:
    """The source line and the target line."""
    numbered, citing = (
        " ".join(escape(phrase) + marker for phrase, marker in side)
        for side in marked_phrases(pair if number_source else pair.turned())
    )
    return (numbered, citing) if number_source else (citing, numbered)


def numbered_phrases(line: str, typed_over: Phrases) -> tuple[list[str], list[int]]:
    """The phrases of a numbered line that a person typed, and their numbers, whatever those are."""
    marked = _read_line(tidy(line), typed_over, numbered=True)
    return [phrase for phrase, _ in marked], [number for _, (number,) in marked]


def parse_pair(source_line: str, target_line: str, *, typed_over: Pair | None = None) -> Pair:
    """Read two lines, whichever of them is the numbered one.

    `typed_over` is the pair whose lines a person was editing. With it, a new bracket that
    looks like a mistyped marker is refused.
    """
    lines = tidy(source_line), tidy(target_line)
    old = (typed_over.source, typed_over.target) if typed_over else (None, None)
    numbered = _numbered_line(lines)
    current = numbered
    try:
        phrases = _checked_numbering(_read_line(lines[current], old[current], numbered=True))
        current = 1 - numbered
        citing = _read_line(lines[current], old[current], numbered=False)
        _check_citations(citing, len(phrases))
    except BracketError as error:
        error.line = current
        raise
    links = {(n - 1, position) for position, marked in enumerate(citing) for n in marked.numbers}
    pair = Pair(phrases, [marked.phrase for marked in citing], sorted(links))
    return pair.turned() if numbered else pair


def _numbered_line(lines: tuple[str, str]) -> int:
    first, second = (bool(_ENDS_NUMBERED.search(line)) for line in lines)
    if not any(lines):
        raise BracketError("Both lines are empty.")
    return int(not first and (second or not lines[1]))


def _read_line(line: str, typed_over: Phrases | None, *, numbered: bool) -> list[_Marked]:
    found = []
    text, end = "", 0
    escaped: set[int] = set()
    for token in _TOKENS[numbered].finditer(line):
        text += line[end : token.start()]
        end = token.end()
        if token["marker"] is None:
            escaped.add(len(text))
            text += token[0][1]
            continue
        if not text.strip():
            raise BracketError("There is no phrase before “%(marker)s”.", marker=token[0])
        _check_brackets(text, escaped)
        # A bracket that a marker follows at once is text, as in `見(a)(1)`.
        _check_typing(text, escaped, typed_over, before=len(text.rstrip()))
        found.append(_Marked(text.strip(), [int(n) for n in _DIGITS.findall(token[0])]))
        text, escaped = "", set()
    if rest := text + line[end:]:
        _check_brackets(rest + " ", escaped)
        _check_typing(rest, escaped, typed_over, before=len(rest) + 1)
        raise BracketError(
            "“%(text)s” needs a marker after it, such as %(example)s.",
            text=_shortened(rest),
            example=f"[{len(found) + 1}]" if numbered else "(1)",
        )
    return found


def _check_brackets(text: str, escaped: set[int]) -> None:
    if not _HAS_BRACKET.search(text):
        return
    indent = len(text) - len(text.lstrip())
    phrase = text[indent:]
    for slip in _SLIPS.finditer(phrase):
        if slip.start() + indent in escaped:
            continue
        shown = _shortened(phrase)
        if slip["unclosed"]:
            raise BracketError("The bracket in “%(text)s” is not closed.", text=shown)
        if slip["unopened"]:
            raise BracketError("The bracket in “%(text)s” is not opened.", text=shown)
        raise BracketError(
            "The marker in “%(text)s” does not fit this line. One line numbers its phrases as"
            " [1], and the other cites them as (1) or (1,2). If the bracket is text, put \\"
            " before it.",
            text=shown,
        )


def _check_typing(text: str, escaped: set[int], typed_over: Phrases | None, before: int) -> None:
    """Refuse a mistyped marker that ends before an offset, unless the old phrases held it."""
    if typed_over is None:
        return
    for slip in _MISTYPED_MARKERS.finditer(text):
        is_text = slip.start() in escaped or any(slip[0] in phrase for phrase in typed_over)
        if slip.end() < before and not is_text:
            raise BracketError(
                "“%(marker)s” in “%(text)s” is not a marker. Type digits, as in [1] or (1,2), and"
                " check your input method. If it is text, add it with Correct instead.",
                marker=slip[0],
                text=_shortened(text),
            )


def _checked_numbering(line: list[_Marked]) -> list[str]:
    for position, (phrase, (number,)) in enumerate(line, 1):
        values = {"phrase": _shortened(phrase), "number": number, "position": position}
        if 0 < number < position:
            raise BracketError(
                "“%(phrase)s” repeats the number [%(number)s]. It should be [%(position)s].",
                **values,
            )
        if number != position:
            raise BracketError(
                "“%(phrase)s” is numbered [%(number)s]. It should be [%(position)s].", **values
            )
    return [marked.phrase for marked in line]


def _check_citations(line: Iterable[_Marked], count: int) -> None:
    for phrase, numbers in line:
        for number in numbers:
            if not 1 <= number <= count:
                raise BracketError(
                    "“%(phrase)s” cites phrase %(number)s, which is missing: the other line has"
                    " %(count)s.",
                    phrase=_shortened(phrase),
                    number=number,
                    count=count,
                )


def _shortened(text: str) -> str:
    text = text.strip()
    return text if len(text) <= 40 else text[:40] + "…"
