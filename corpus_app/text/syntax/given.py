"""The tags that people have given to a pair's words, and how they follow its text.

They are kept as a line for each side, of tab-separated words: `我/PRON`, `食 飯/` (no tag given).
Spaces stand between units. The lines hold the whole text that was tagged, so they can be laid
over that text after any edit, without knowing what the edit was.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_CHARACTERS
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.syntax.trees import TAG_IDS, TAGS
from corpus_app.text.units import unit_spans, units

SIDE_FIELDS = "source_tags", "target_tags"
# Room for a tag on every character of both sides.
_LONGEST = 2 * 9 * MAX_CHARACTERS


class TaggedSpan(NamedTuple):
    """A word, as `units(" ".join(phrases))[start:end]`."""

    start: int
    end: int
    tag: str


def tagged_spans(tags: str, side: int, phrases: Phrases) -> list[TaggedSpan]:
    """In order. A word that has been changed or removed loses its tag, and a moved one keeps it."""
    if not tags:
        return []
    (old, spans), new = _read(tags, side), _units(phrases)
    if old == new:
        return spans
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    places = {block.a + n: block.b + n for block in blocks for n in range(block.size)}
    free = set(range(len(new))).difference(places.values())
    found = []
    for start, end, tag in spans:
        size, first = end - start, places.get(start)
        if first is None:
            moved = (n for n in sorted(free) if new[n : n + size] == old[start:end])
            first = next((n for n in moved if free.issuperset(range(n, n + size))), None)
        elif any(places.get(start + n) != first + n for n in range(size)):
            continue
        if first is not None:
            free.difference_update(range(first, first + size))
            found.append(TaggedSpan(first, first + size, tag))
    return sorted(found)


def stored_tags(work: Pair, sides: Sequence[Iterable[TaggedSpan]]) -> str:
    """The form that is kept, from each side's spans. It is empty if nothing is tagged."""
    spans = [sorted(own) for own in sides]
    if not any(spans):
        return ""
    return "\n".join("\t".join(_words(_units(work[:2][n]), spans[n])) for n in (0, 1))


def carry_tags(tags: str, work: Pair) -> str:
    """Restated for the text of `work`."""
    return tags and stored_tags(work, _both(tags, work))


def with_tags(tags: str, work: Pair, sides: Sequence[Sequence[TaggedSpan]]) -> str:
    """The new words replace any that they overlap. One with an empty tag only removes them."""
    return stored_tags(work, list(map(laid_over, _both(tags, work), sides)))


def merged_tags(start: str, under: str, over: str, work: Pair) -> str:
    """What two people made of the same tags. Where both changed a word, `over` stands."""
    sides = []
    for was, one, other in zip(*(_both(own, work) for own in (start, under, over)), strict=True):
        kept = [span for span in one if span in other or span not in was]
        sides.append(laid_over(kept, list(set(other).difference(was))))
    return stored_tags(work, sides)


def laid_over(under: Sequence[TaggedSpan], over: Sequence[TaggedSpan]) -> list[TaggedSpan]:
    taken = {place for span in over for place in range(span.start, span.end)}
    kept = [span for span in under if taken.isdisjoint(range(span.start, span.end))]
    return sorted(span for span in (*kept, *over) if span.tag)


def recut_tags(tags: Sequence[str], works: Sequence[Pair], parts: Sequence[Pair]) -> list[str]:
    """The tags of `works`, shared among the `parts` that their text has been cut into."""
    if not any(tags):
        return [""] * len(parts)
    sides: list[list[list[TaggedSpan]]] = []
    for side in 0, 1:
        old, new = ([0, *accumulate(len(_units(w[:2][side])) for w in ws)] for ws in (works, parts))
        spans = [
            (edge + start, edge + end, tag)
            for own, work, edge in zip(tags, works, old, strict=False)
            for start, end, tag in tagged_spans(own, side, work[:2][side])
        ]
        sides.append(
            [
                [TaggedSpan(a - left, b - left, tag) for a, b, tag in spans if left <= a < b <= end]
                for left, end in pairwise(new)
            ]
        )
    return [stored_tags(part, own) for part, *own in zip(parts, *sides, strict=True)]


def tags_by_character(tags: str, work: Pair) -> dict[str, list[dict[str, Any]]]:
    """For other programs, which do not have our units. Places are in `" ".join(phrases)`."""
    found = {}
    for name, phrases, own in zip(SIDE_FIELDS, work[:2], _both(tags, work), strict=True):
        text = " ".join(phrases)
        spans = unit_spans(text) if own else []
        places = ((spans[start][0], spans[end - 1][1], tag) for start, end, tag in own)
        found[name] = [{"text": text[a:b], "start": a, "end": b, "tag": t} for a, b, t in places]
    return found


def tags_from_characters(fields: Mapping[str, Any], work: Pair) -> str:
    """The reverse of `tags_by_character`."""
    sides = zip(SIDE_FIELDS, work[:2], strict=True)
    return stored_tags(work, [_spans(fields.get(name) or (), phrases) for name, phrases in sides])


def tagged_words(tags: str) -> list[str]:
    """For people to read: `我/PRON`, and so on."""
    words = tags.replace("\n", "\t").split("\t")
    return [word.replace(" ", "") for word in words if word and not word.endswith("/")]


def check_tags(tags: str) -> None:
    """Of the stored form, as it comes back from a browser."""
    if len(tags) > _LONGEST or tags.count("\n") != bool(tags):
        raise InputError("The pair could not be read.")
    for side in (0, 1) if tags else ():
        for span in _read(tags, side)[1]:
            check_tag(span.tag)


def check_tag(tag: str) -> None:
    if tag not in TAG_IDS:
        raise InputError(
            "“%(tag)s” is not a part of speech. Use one of %(tags)s.",
            tag=tag[:20],
            tags=", ".join(TAGS),
        )


def _spans(words: Iterable[Mapping[str, Any]], phrases: Phrases) -> list[TaggedSpan]:
    spans = list(enumerate(unit_spans(" ".join(phrases))))
    starts, ends = {a: n for n, (a, _) in spans}, {b: n + 1 for n, (_, b) in spans}
    try:
        return [TaggedSpan(starts[w["start"]], ends[w["end"]], str(w["tag"])) for w in words]
    except (KeyError, TypeError) as error:
        raise InputError(
            "A tagged word needs a tag, and must start and end where a character or syllable does."
        ) from error


def _both(tags: str, work: Pair) -> list[list[TaggedSpan]]:
    return [tagged_spans(tags, 0, work.source), tagged_spans(tags, 1, work.target)]


def _units(phrases: Phrases) -> list[str]:
    return units(" ".join(phrases))


def _read(tags: str, side: int) -> tuple[list[str], list[TaggedSpan]]:
    found: list[str] = []
    spans = []
    for word in tags.split("\n")[side].split("\t"):
        text, _, tag = word.rpartition("/")
        start = len(found)
        found += text.split()
        if tag and start < len(found):
            spans.append(TaggedSpan(start, len(found), tag))
    return found, spans


def _words(own: list[str], spans: Sequence[TaggedSpan]) -> Iterator[str]:
    done = 0
    for start, end, tag in [*spans, (len(own), len(own), "")]:
        if not done <= start <= end <= len(own) or (tag and start == end):
            raise InputError("Tagged words must lie inside the sentence, and must not overlap.")
        if done < start:
            yield " ".join(own[done:start]) + "/"
        if tag:
            check_tag(tag)
            yield " ".join(own[start:end]) + f"/{tag}"
        done = end
