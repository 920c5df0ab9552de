"""One correction, made wherever a search's text stands on one side of a pair."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import accumulate, product
from typing import NamedTuple

from corpus_app.text import hyphens
from corpus_app.text.edits import replace_phrases
from corpus_app.text.languages import Profile, Profiles, plain_key
from corpus_app.text.matching import phrases_at
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases, joined, run_together, tidy
from corpus_app.text.search import Caret, Span, find, fold
from corpus_app.text.units import is_han, is_punctuation, pieces, units


class Kind(StrEnum):
    REPLACE = "replace"
    ISOLATE = "isolate"
    SPLIT = "split"
    MERGE = "merge"
    MERGE_BEFORE = "merge-before"
    MERGE_AFTER = "merge-after"
    LINK = "link"


class Obstacle(StrEnum):
    """Why a correction cannot be made at a hit."""

    READING = "reading"
    SPELLING = "spelling"
    COUNTERPART = "counterpart"
    NEIGHBOUR = "neighbour"
    INSIDE_UNIT = "inside-unit"


class Correction(NamedTuple):
    query: str
    side: int
    kind: Kind
    # The replacement, the query with spaces where to split it, or the phrase to link to.
    text: str = ""
    # Whether to change other tones and romanizations too, such as `guā` for `guá`.
    any_spelling: bool = False

    def made_in(self, pair: Pair, profiles: Profiles) -> Pair:
        if self.side:
            return self._replace(side=0).made_in(pair.turned(), profiles[::-1]).turned()
        spans = self._spans(pair.source, profiles[0])
        if self.kind == Kind.LINK:
            return _linked(pair, spans, _counterparts(pair, spans, self.text, profiles[1]))
        if self.kind in _MERGES:
            return _merged(pair, self._gaps(spans))
        if self.kind == Kind.REPLACE:
            spans = [s for s in spans if not _is_within(pair.source, s, self.text, profiles[0])]
        # From the right, so that the spans still to do keep their places.
        for span in reversed(spans):
            pair = _put(pair, span, _EDITS[self.kind](pair.source, span, self))
        return pair

    def obstacle_in(self, pair: Pair, profiles: Profiles) -> Obstacle | None:
        """Why `made_in` left a pair of the search's alone, or None if it is right as it is."""
        if self.side:
            return self._replace(side=0).obstacle_in(pair.turned(), profiles[::-1])
        loose = self._replace(any_spelling=True)
        spans = loose._spans(pair.source, profiles[0])
        if not spans:
            return Obstacle.READING
        if loose.made_in(pair, profiles)[:2] != pair[:2]:
            return Obstacle.SPELLING
        if self.kind == Kind.LINK:
            if not (spelled := self._spans(pair.source, profiles[0])):
                return Obstacle.SPELLING
            if not _counterparts(pair, spelled, self.text, profiles[1]):
                return Obstacle.COUNTERPART
        elif self.kind in _MERGES:
            return Obstacle.NEIGHBOUR if self._gaps(spans) else None
        elif self.kind != Kind.REPLACE:
            wanted = [fold(unit, profiles[0]) for unit in units(self.text or self.query)]
            for span in spans:
                if [fold(unit, profiles[0]) for unit in _units_at(pair.source, span)] != wanted:
                    return Obstacle.INSIDE_UNIT
        return None

    def _spans(self, phrases: Phrases, profile: Profile) -> list[Span]:
        spans = find(phrases, fold(self.query, profile), profile)
        if self.any_spelling:
            # Never a variant character, which may be another word, in a pair that nobody previews.
            return [s for s in spans if _han("".join(_parts(phrases, s))) == _han(self.query)]
        return [s for s in spans if _is_spelled(phrases, s, self.query)]

    def _gaps(self, spans: list[Span]) -> set[int]:
        return {gap for span in spans for gap in _MERGES[self.kind](span)}


def _is_spelled(phrases: Phrases, span: Span, text: str) -> bool:
    """Hyphens count only at the edges of `text`, as in `--ê`."""
    first, _, last = hyphens.edge_hyphens(text)
    left, right = hyphens.hyphens_around(*_around(phrases, span))
    is_joined_alike = first in ("", left) and last in ("", right)
    return is_joined_alike and _closed(_parts(phrases, span)) == _closed(text)


def _is_within(phrases: Phrases, span: Span, text: str, profile: Profile) -> bool:
    """Whether a hit is part of its own replacement already, as 伊 is of 伊仔."""
    return any(
        whole != span
        and whole.start <= span.start
        and span.end <= whole.end
        and whole.positions == span.positions
        and _is_spelled(phrases, whole, text)
        for whole in find(phrases, fold(text, profile), profile)
    )


def _replaced(phrases: Phrases, span: Span, correction: Correction) -> Phrases:
    """Boundaries inside the hit stay if the new text has as many units as the old."""
    before, after = _around(phrases, span)
    if not correction.text:
        return [hyphens.closed_up(before, after)]
    old_first, _, old_last = hyphens.edge_hyphens(correction.query)
    first, text, last = hyphens.edge_hyphens(correction.text)
    # The hyphens around the hit stay, unless changing them is what the correction asks for.
    if first != old_first:
        before = hyphens.with_last_hyphens(before, first)
    if last != old_last:
        after = hyphens.with_first_hyphens(after, last)
    old = _parts(phrases, span)
    sizes = [len(units(part)) for part in old]
    new = hyphens.cut_phrase(text, accumulate(sizes)) if sum(sizes) == len(units(text)) else [text]
    # Letters that replace a Han character need a space from the letters beside them.
    new[0] = joined(before, new[0]) if _runs_on(before, old[0]) else before + new[0]
    new[-1] = joined(new[-1], after) if _runs_on(old[-1], after) else new[-1] + after
    return new


def _runs_on(left: str, right: str) -> bool:
    """Whether two texts need no space between them."""
    return joined(left, right) == left + right


def _isolated(phrases: Phrases, span: Span, _correction: Correction) -> Phrases:
    first, last = _unit_range(phrases, span)
    parts = _cut(phrases_at(phrases, span.positions), {first, last})
    start = int(first > 0)
    end = start + len(span.positions)
    return [*parts[:start], _run_together(parts[start:end]), *parts[end:]]


def _split(phrases: Phrases, span: Span, correction: Correction) -> Phrases:
    """Cut inside the hit, after as many units as stand before each space of the text."""
    first, last = _unit_range(phrases, span)
    sizes = [len(units(word)) for word in correction.text.split()]
    cuts = {cut for cut in accumulate(sizes[:-1], initial=first) if first < cut < last}
    return _cut(phrases_at(phrases, span.positions), cuts)


def _cut(phrases: Phrases, cuts: set[int]) -> list[str]:
    """Cut after so many units, counted through all the phrases."""
    parts, count = [], 0
    for phrase in phrases:
        parts += hyphens.cut_phrase(phrase, [cut - count for cut in cuts])
        count += len(units(phrase))
    return parts


def _merged(pair: Pair, gaps: set[int]) -> Pair:
    """Gap n is before phrase n. Punctuation stays a phrase of its own."""
    for gap in sorted(gaps & set(range(1, len(pair.source))), reverse=True):
        neighbours = pair.source[gap - 1 : gap + 1]
        if not any(map(is_punctuation, neighbours)):
            pair = replace_phrases(pair, 0, gap - 1, gap + 1, [_run_together(neighbours)])
    return pair


def _counterparts(pair: Pair, spans: list[Span], text: str, profile: Profile) -> list[Span]:
    """One for each hit, with repeats matched up in order, or none if that is not possible."""
    found = find(pair.target, fold(text, profile), profile)
    if len(found) == 1:
        found *= len(spans)
    return found if len(found) == len(spans) else []


def _linked(pair: Pair, spans: list[Span], counterparts: list[Span]) -> Pair:
    """Link each hit's phrases to its counterpart's alone."""
    if not counterparts:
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


def _around(phrases: Phrases, span: Span) -> tuple[str, str]:
    """What a span leaves of its first phrase and of its last."""
    start, end = span
    return phrases[start.phrase][: start.offset], phrases[end.phrase][end.offset :]


def _unit_range(phrases: Phrases, span: Span) -> tuple[int, int]:
    """The units that a span touches, counted from the start of its first phrase.

    Cutting between units never breaks a syllable or a number.
    """

    def units_before(place: Caret) -> int:
        earlier = sum(len(units(phrase)) for phrase in phrases[span.start.phrase : place.phrase])
        ends = accumulate(map(len, pieces(phrases[place.phrase])))
        return earlier + sum(end <= place.offset for end in ends)

    return units_before(span.start), units_before(span.end._replace(offset=span.end.offset - 1)) + 1


def _units_at(phrases: Phrases, span: Span) -> list[str]:
    first, last = _unit_range(phrases, span)
    return units(" ".join(phrases_at(phrases, span.positions)))[first:last]


def _run_together(phrases: Phrases) -> str:
    return tidy(run_together(phrases))


def _han(text: str) -> list[str]:
    return list(filter(is_han, plain_key(text).replace("臺", "台")))


def _closed(text: str | Sequence[str]) -> str:
    return "".join(text).replace(" ", "").replace("-", "")


_EDITS: dict[Kind, Callable[[Phrases, Span, Correction], Phrases]] = {
    Kind.REPLACE: _replaced,
    Kind.ISOLATE: _isolated,
    Kind.SPLIT: _split,
}
_MERGES: dict[Kind, Callable[[Span], Sequence[int]]] = {
    Kind.MERGE: lambda span: span.positions[1:],
    Kind.MERGE_BEFORE: lambda span: [span.start.phrase],
    Kind.MERGE_AFTER: lambda span: [span.end.phrase + 1],
}
