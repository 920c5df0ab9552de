"""One correction, made wherever a search's text stands on one side of a pair."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from corpus_app.text.edits import replace_phrases
from corpus_app.text.languages import Profile, Profiles
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, run_together, tidy
from corpus_app.text.search import Place, Span, find, fold
from corpus_app.text.units import is_punctuation, pieces, units


class Kind(StrEnum):
    REPLACE = "replace"
    ISOLATE = "isolate"
    SPLIT = "split"
    MERGE = "merge"
    MERGE_BEFORE = "merge-before"
    MERGE_AFTER = "merge-after"
    LINK = "link"


class Correction(NamedTuple):
    query: str
    side: int
    kind: Kind
    # The replacement, the query with spaces where to split it, or the phrase to link to.
    text: str = ""
    # Whether to change all that the query finds, such as `guā` for `guá`.
    any_spelling: bool = False

    def made_in(self, pair: Pair, profiles: Profiles) -> Pair:
        if self.side:
            return self._replace(side=0).made_in(pair.turned(), profiles[::-1]).turned()
        spans = find(pair.source, fold(self.query, profiles[0]), profiles[0])
        if not self.any_spelling:
            spelling = _closed(self.query)
            spans = [span for span in spans if _closed(_parts(pair.source, span)) == spelling]
        if self.kind == Kind.LINK:
            return _linked(pair, spans, self.text, profiles[1])
        if self.kind in _MERGES:
            return _merged(pair, {gap for span in spans for gap in _MERGES[self.kind](span)})
        # From the right, so that the spans still to do keep their places.
        for span in reversed(spans):
            pair = _EDITS[self.kind](pair, span, self.text)
        return pair


def _replaced(pair: Pair, span: Span, text: str) -> Pair:
    """Boundaries inside the hit stay if the new text has as many units as the old."""
    old = _parts(pair.source, span)
    sizes, new_pieces = [len(pieces(part)) for part in old], pieces(text)
    new = [text]
    if sum(sizes) == len(new_pieces):
        new = ["".join(new_pieces[a:b]) for a, b in pairwise(accumulate(sizes, initial=0))]
    new[0] = pair.source[span.start.phrase][: span.start.offset] + new[0]
    new[-1] += pair.source[span.end.phrase][span.end.offset :]
    return _put(pair, span, new)


def _isolated(pair: Pair, span: Span, _text: str) -> Pair:
    parts, first, last = _pieces_around(pair.source, span)
    if len(parts) == 1:
        phrase = "".join(parts[0][first:last])
    else:
        middle = ["".join(part) for part in (parts[0][first:], *parts[1:-1], parts[-1][:last])]
        phrase = _run_together(middle)
    return _put(pair, span, ["".join(parts[0][:first]), phrase, "".join(parts[-1][last:])])


def _split(pair: Pair, span: Span, text: str) -> Pair:
    """Cut inside the hit, after as many units as stand before each space of `text`."""
    parts, first, _ = _pieces_around(pair.source, span)
    cuts = set(accumulate((len(units(word)) for word in text.split()[:-1]), initial=first))
    cuts.remove(first)
    new, count = [], 0
    for part in parts:
        edges = [0, *(n for n in range(1, len(part)) if count + n in cuts), len(part)]
        new += ["".join(part[start:end]) for start, end in pairwise(edges)]
        count += len(part)
    return _put(pair, span, new)


def _merged(pair: Pair, gaps: set[int]) -> Pair:
    """Gap n is before phrase n. Punctuation stays a phrase of its own."""
    for gap in sorted(gaps & set(range(1, len(pair.source))), reverse=True):
        neighbours = pair.source[gap - 1 : gap + 1]
        if not any(map(is_punctuation, neighbours)):
            pair = replace_phrases(pair, 0, gap - 1, gap + 1, [_run_together(neighbours)])
    return pair


def _linked(pair: Pair, spans: list[Span], text: str, profile: Profile) -> Pair:
    """Link each hit's phrases to the named ones alone. Repeats are matched up in order."""
    counterparts = find(pair.target, fold(text, profile), profile)
    if len(counterparts) == 1:
        counterparts *= len(spans)
    if len(counterparts) != len(spans):
        return pair
    new = {
        link
        for span, counterpart in zip(spans, counterparts, strict=True)
        for link in product(span.positions, counterpart.positions)
    }
    relinked = {source for source, _ in new}
    return pair._replace(links=sorted(new.union(k for k in pair.links if k[0] not in relinked)))


def _put(pair: Pair, span: Span, new: Phrases) -> Pair:
    start, end = span.positions.start, span.positions.stop
    phrases = [phrase for phrase in map(tidy, new) if phrase]
    if phrases == list(pair.source[start:end]):
        return pair
    return replace_phrases(pair, 0, start, end, phrases)


def _parts(phrases: Phrases, span: Span) -> list[str]:
    """What a span covers of each phrase."""
    parts = list(phrases[span.start.phrase : span.end.phrase + 1])
    parts[-1] = parts[-1][: span.end.offset]
    parts[0] = parts[0][span.start.offset :]
    return parts


def _pieces_around(phrases: Phrases, span: Span) -> tuple[list[list[str]], int, int]:
    """The touched phrases in pieces, and where the span starts in the first and ends in the last.

    Cutting between pieces never breaks a syllable or a number, nor strands a hyphen.
    """
    parts = [pieces(phrases[position]) for position in span.positions]

    def pieces_before(part: list[str], place: Place) -> int:
        return sum(end <= place.offset for end in accumulate(map(len, part)))

    last = pieces_before(parts[-1], span.end._replace(offset=span.end.offset - 1)) + 1
    return parts, pieces_before(parts[0], span.start), last


def _run_together(phrases: Phrases) -> str:
    return tidy(run_together(phrases))


def _closed(text: str | Sequence[str]) -> str:
    return "".join(text).replace(" ", "").replace("-", "")


_EDITS: dict[Kind, Callable[[Pair, Span, str], Pair]] = {
    Kind.REPLACE: _replaced,
    Kind.ISOLATE: _isolated,
    Kind.SPLIT: _split,
}
_MERGES: dict[Kind, Callable[[Span], Sequence[int]]] = {
    Kind.MERGE: lambda span: span.positions[1:],
    Kind.MERGE_BEFORE: lambda span: [span.start.phrase],
    Kind.MERGE_AFTER: lambda span: [span.end.phrase + 1],
}
