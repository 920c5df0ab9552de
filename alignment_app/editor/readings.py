"""What stands over each source phrase, for a person who has asked to see readings."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from corpus_app.models import Audience, Corpus
from corpus_app.text.phrases import Phrases
from corpus_app.text.readings.editing import as_spelled_in, stored_reading
from corpus_app.text.readings.matching import Word, split_reading, without_flags
from corpus_app.text.readings.shares import (
    NEUTRAL,
    Share,
    phrase_ranges,
    shares_by_words,
    shares_of,
)
from corpus_app.text.readings.spelling import Script, convert
from corpus_app.text.readings.writing import Target
from corpus_app.text.units import is_punctuation, units
from corpus_app.words.layer import Sentence, in_han, words_of
from corpus_app.words.training import converter_for

_DOUBTFUL_BELOW = 0.9

Kind = Literal["given", "proposed", "doubtful", "unmatched"]


class Part(NamedTuple):
    """A stretch of one phrase's reading."""

    text: str
    kind: Kind


def readings_payload(corpus: Corpus, sentence: Sentence, script: Target) -> dict[str, Any]:
    """`accepted` is the whole reading as it would be with the proposals, if there are any.

    The browser sends it back, so that what is stored is what the person saw.
    """
    phrases, reading, profile = sentence.phrases, sentence.reading, corpus.profiles[0]
    shares, accepted = shares_of(phrases, reading, profile), None
    if script == "han":
        written = zip(phrases, in_han(corpus, 0, [phrases], Audience.MEMBERS)[0], strict=True)
        parts = [[Part(han, "proposed")] if han != phrase else [] for phrase, han in written]
    elif shares is None:
        # Roughly shared out, which shows where it goes wrong.
        rough = split_reading([[phrase] for phrase in phrases], reading)
        parts = [[Part(text, "unmatched")] for text in rough[: len(phrases)]]
    else:
        shares, kinds = _with_proposals(corpus, sentence, shares)
        parts = [_parts(shares, kinds, own) for own in phrase_ranges(phrases)]
        if set(kinds) != {"given"}:
            accepted = as_spelled_in(reading, stored_reading(shares), phrases, profile)
    if script != "han" and corpus.is_taiwanese:
        parts = [[Part(_spelled(text, script), kind) for text, kind in own] for own in parts]
    return {
        "script": script,
        "phrases": [[part._asdict() for part in own] for own in parts],
        "given": reading,
        "matches": shares is not None,
        "accepted": accepted,
    }


def likely_readings(corpus: Corpus, phrases: Phrases, position: int, script: Target) -> list[str]:
    """Of one phrase, best first."""
    own = "".join(phrases[position : position + 1])
    if not corpus.is_taiwanese or script == "han" or is_punctuation(own):
        return []
    start = len(units(" ".join(phrases[:position])))
    converter = converter_for(corpus, Audience.MEMBERS)
    return converter.likely_readings(" ".join(phrases), start, start + len(units(own)), script)


def _with_proposals(
    corpus: Corpus, sentence: Sentence, given: list[Share]
) -> tuple[list[Share], list[Kind]]:
    shares = list(given)
    kinds: list[Kind] = ["given"] * len(given)
    if not corpus.is_taiwanese or not any(share.is_unread for share in given):
        return shares, kinds
    (words,) = words_of(corpus, 0, [sentence], Audience.MEMBERS)
    proposed = shares_by_words(
        sentence.phrases,
        " ".join(word.reading for word in words),
        [Word(word.start, word.end, word.reading, word.counts) for word in words],
    )
    sureness = {place: word.confidence for word in words for place in range(word.start, word.end)}
    spoken = (n for n, u in enumerate(units(" ".join(sentence.phrases))) if not is_punctuation(u))
    for n, (place, share) in enumerate(zip(spoken, proposed or (), strict=False)):
        if given[n].is_unread and not share.is_unread:
            gap = given[n].gap if given[n].gap.strip() else ""
            shares[n] = share._replace(gap=gap)
            kinds[n] = "doubtful" if sureness.get(place, 0) < _DOUBTFUL_BELOW else "proposed"
        elif n and given[n - 1].is_unread and share.joiner and not given[n].gap.strip():
            shares[n] = given[n]._replace(gap="", joiner=share.joiner)
    return shares, kinds


def _parts(shares: Sequence[Share], kinds: Sequence[Kind], own: range) -> list[Part]:
    """Without punctuation. A word that goes on in the next phrase ends in a hyphen."""
    if all(shares[n].is_unread for n in own):
        return []

    def shown(n: int) -> str:
        share, following = shares[n], shares[n + 1]
        if n == own.start:
            before = NEUTRAL * (share.joiner == NEUTRAL)
        else:
            before = (share.joiner or " ") * bool(share.syllables)
        goes_on = n == own[-1] and following.joiner == "-"
        return before + share.syllables + "-" * goes_on

    return [Part("".join(map(shown, run)), kind) for kind, run in groupby(own, kinds.__getitem__)]


def _spelled(text: str, script: Script) -> str:
    return convert(without_flags(text), script)
