"""Changing a sentence or its reading, so that each syllable stays with its character."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from rapidfuzz.distance import Indel

from corpus_app.text.errors import InputError
from corpus_app.text.languages import TAIWANESE, Profile
from corpus_app.text.matching import match_phrases
from corpus_app.text.phrases import Phrases, tidy
from corpus_app.text.readings.matching import is_known_reading, join_readings, split_reading
from corpus_app.text.readings.shares import (
    NEUTRAL,
    Share,
    phrase_ranges,
    reading_of,
    shares_of,
    unread_shares,
)
from corpus_app.text.readings.spelling import SCRIPTS, convert, parse, respell
from corpus_app.text.units import is_han, is_punctuation, pieces, units

# An input method may be set to type full-width letters, digits and hyphens.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def carry_reading(
    old: Phrases,
    reading: str,
    new: Phrases,
    profile: Profile,
    *,
    edited_at: int | None = None,
    numbers: Sequence[int] | None = None,
) -> str:
    """The reading of `old`, restated for `new`. Every change of text comes through here.

    New characters are left unread, and a reading that does not match is kept whole. Equal phrases
    are told apart by `edited_at`, where a single edit began, or by the `numbers` of a bracket line.
    """
    if not reading or (not numbers and units(" ".join(old)) == units(" ".join(new))):
        return reading
    before = shares_of(old, reading, profile)
    if before is None:
        return reading
    after = unread_shares(new)
    old_ranges, new_ranges = phrase_ranges(old), phrase_ranges(new)
    origins = {-1: -1, len(after) - 1: len(before) - 1}
    for old_run, new_run in _runs(old, new, edited_at, numbers):
        olds = [place for position in old_run for place in old_ranges[position]]
        news = [place for position in new_run for place in new_ranges[position]]
        for i, j in _counterparts([before[n].unit for n in olds], [after[n].unit for n in news]):
            if _still_fits(before[olds[i]], after[news[j]].unit, profile):
                origins[news[j]] = olds[i]
    _drop_broken_contractions(origins, before)
    for place, share in enumerate(after):
        if place in origins:
            was = before[origins[place]]
            if origins.get(place - 1) == origins[place] - 1 and share.marks == was.marks:
                share = share._replace(gap=was.gap, joiner=was.joiner)
            elif was.joiner == NEUTRAL:
                share = share._replace(joiner=NEUTRAL)
            after[place] = share._replace(syllables=was.syllables)
    return stored_reading(after)


def recut_readings(
    sentences: Sequence[tuple[Phrases, str]], cuts: Sequence[int], profile: Profile
) -> list[str]:
    """Run sentences together, cut after each number of phrases, and give the parts' readings."""
    parts: list[list[tuple[Phrases, str]]] = [[] for _ in range(len(cuts) + 1)]
    start = 0
    for phrases, reading in sentences:
        inside = sorted({cut - start for cut in cuts if 0 < cut - start < len(phrases)})
        stretches = [phrases[i:k] for i, k in pairwise([0, *inside, len(phrases)])]
        readings = split_reading(stretches, reading) if inside else [reading]
        for stretch, own in zip(stretches, readings, strict=True):
            if stretch or own:
                parts[bisect_right(cuts, start)].append((stretch, own))
            start += len(stretch)
    return [_joined(part, profile) for part in parts]


def with_phrase_read(
    phrases: Phrases, reading: str, position: int, typed: str, profile: Profile
) -> str:
    """Give one phrase the reading that was typed for it. Nothing typed leaves it unread.

    A hyphen at its end joins it to the next phrase, where a word goes on there.
    """
    shares = shares_of(phrases, reading, profile)
    if shares is None:
        raise InputError("The reading does not match the text. Repair the whole reading first.")
    phrase, own = phrases[position], phrase_ranges(phrases)[position]
    typed = as_spelled_in(reading, typed, phrases, profile)
    known = {*units(phrase), *units(reading)}
    for unit in units(typed) if profile is TAIWANESE else ():
        if not (unit in known or is_punctuation(unit) or parse(unit)):
            raise InputError("“%(text)s” is not a syllable of Tâi-lô or POJ.", text=unit)
    new = shares_of([phrase], typed, profile)
    if new is None:
        raise InputError(
            "“%(reading)s” does not match “%(text)s”. Give each character one syllable.",
            reading=typed,
            text=phrase,
        )
    if not own:
        return reading
    first, following = shares[own.start], shares[own.stop]
    shares[own.start : own.stop] = new[:-1]
    joiner = new[0].joiner or ("" if first.joiner == NEUTRAL else first.joiner)
    gap = "" if new[0].joiner and first.gap.isspace() else first.gap
    shares[own.start] = new[0]._replace(gap=gap, joiner=joiner)
    if following.joiner != NEUTRAL and not following.marks:
        shares[own.stop] = following._replace(gap="", joiner="-" * bool(new[-1].joiner))
    return stored_reading(shares)


def as_spelled_in(reading: str, typed: str, phrases: Phrases, profile: Profile) -> str:
    """What was typed, in the script and with the tone marks or digits of the reading so far.

    The first reading of a sentence is in Tâi-lô with marks. Letters of the text stay as they are.
    """
    typed = tidy(typed.translate(_HALF_WIDTH))
    if profile is not TAIWANESE:
        return typed
    written = set(units(" ".join(phrases)))
    given = " ".join(unit for unit in units(reading) if unit not in written)
    digits, script = min(
        product((False, True), SCRIPTS),
        key=lambda way: Indel.distance(given, convert(given, way[1], digits=way[0])),
    )
    kept = written | set(units(reading))
    respelled = (
        piece if unit in kept else piece.replace(unit, respell(unit, script, digits), 1)
        for piece, unit in zip(pieces(typed), units(typed), strict=True)
    )
    return "".join(respelled)


def stored_reading(shares: Sequence[Share]) -> str:
    """A sentence of which nothing is read has no reading."""
    return reading_of(shares) if any(share.syllables != share.unit for share in shares) else ""


def _joined(sentences: Sequence[tuple[Phrases, str]], profile: Profile) -> str:
    """Text that has no reading stands in it unread, so that the rest still matches."""
    whole = ""
    for phrases, reading in sentences:
        whole = join_readings(whole, reading or reading_of(unread_shares(phrases)))
    shares = shares_of([phrase for phrases, _ in sentences for phrase in phrases], whole, profile)
    is_read = any(reading for _, reading in sentences) and (
        shares is None or stored_reading(shares)
    )
    return whole if is_read else ""


def _runs(
    old: Phrases, new: Phrases, edited_at: int | None, numbers: Sequence[int] | None
) -> list[tuple[Sequence[int], Sequence[int]]]:
    """Positions of old phrases, with those of the new phrases that they became."""
    if edited_at is None:
        matches = match_phrases(old, new, numbers)
        gone = set(range(len(old))).difference(*(match.old for match in matches))
        added = set(range(len(new))).difference(*(match.new for match in matches))
        return [*matches, (sorted(gone), sorted(added))]
    old_end, new_end = len(old), len(new)
    while min(old_end, new_end) > edited_at and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    return [
        (range(edited_at), range(edited_at)),
        (range(edited_at, old_end), range(edited_at, new_end)),
        (range(old_end, len(old)), range(new_end, len(new))),
    ]


def _counterparts(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Places of the units that stayed, and of those that were replaced one for one."""
    i = j = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        if block.a - i != block.b - j:
            i, j = block.a, block.b
        yield from zip(range(i, block.a + block.size), range(j, block.b + block.size), strict=True)
        i, j = block.a + block.size, block.b + block.size


def _still_fits(share: Share, unit: str, profile: Profile) -> bool:
    """A character with the same sound keeps the syllable, as 个 does for 的."""
    if unit == share.unit:
        return True
    return profile is TAIWANESE and is_han(unit) and is_known_reading(unit, share.syllables)


def _drop_broken_contractions(origins: dict[int, int], before: Sequence[Share]) -> None:
    """Units that share a syllable keep it only while they stay together."""
    places = {origin: place for place, origin in origins.items()}
    heads = [n for n, share in enumerate(before) if share.syllables or not share.unit]
    for head, end in pairwise(heads):
        now = [places.get(origin) for origin in range(head, end)]
        if now[0] is None or now != list(range(now[0], now[0] + len(now))):
            for place in now:
                if place is not None:
                    del origins[place]
