"""Where the two sides of a pair may not say the same: in negation, numbers or polarity."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from corpus_app.text.languages import PLAIN, Profiles
from corpus_app.text.meaning.negation import needing_counterparts, negations
from corpus_app.text.meaning.numbers import Number, numbers
from corpus_app.text.meaning.polarity import Lexicon
from corpus_app.text.meaning.sentence import LETTERS, Sentence, Span
from corpus_app.text.words import has_han

_FAR_LONGER = 1.5


class Kind(StrEnum):
    NEGATION = "negation"
    NUMBER = "number"
    POLARITY = "polarity"


class Difference(NamedTuple):
    kind: Kind
    # By side, the words behind it, as written.
    words: list[list[str]]


def difference(
    pair: Sequence[Sentence], profiles: Profiles, lexicons: Sequence[Lexicon]
) -> Difference | None:
    """The first kind in which the sides differ. Outside Han text, only digits can be read."""
    is_han = PLAIN not in profiles and all(map(_is_mostly_han, pair))
    if spans := _in_numbers(pair, is_han):
        kind = Kind.NUMBER
    elif is_han and (spans := _in_negation(pair)):
        kind = Kind.NEGATION
    elif spans := _in_polarity(pair, lexicons):
        kind = Kind.POLARITY
    else:
        return None
    return Difference(kind, [list(map(s.written, own)) for s, own in zip(pair, spans, strict=True)])


def _is_mostly_han(sentence: Sentence) -> bool:
    return has_han(sentence.outline) and 2 * sentence.outline.count(LETTERS) < len(sentence.outline)


def _in_numbers(pair: Sequence[Sentence], is_han: bool) -> list[list[Span]] | None:
    """Han numerals fill idioms, so one alone is no difference. And 一 is also the article."""
    first, second = (list(numbers(sentence)) for sentence in pair)
    alone = _missing(first, second), _missing(second, first)
    has_digits = any(number.has_digits for own in alone for number in own)
    if (all(alone) and (has_digits or is_han)) or (has_digits and is_han):
        return [list(dict.fromkeys(number.span for number in own)) for own in alone]
    return None


def _missing(own: Iterable[Number], others: Iterable[Number]) -> list[Number]:
    known = {value for number in others for value in number.values}
    return [n for n in own if n.values.isdisjoint(known) and (n.has_digits or n.values != {1})]


def _in_negation(pair: Sequence[Sentence]) -> list[list[Span]] | None:
    found = [negations(sentence.outline) for sentence in pair]
    for side, other in (0, 1), (1, 0):
        own, translation = pair[side].outline, pair[other].outline
        needed = list(needing_counterparts(own, translation))
        if len(needed) > len(found[other]) and not _explains(own, translation):
            return [[negation.span for negation in each] for each in found]
    return None


def _explains(outline: str, other: str) -> bool:
    """A side that is far longer, such as a definition, says more than the other anyway."""
    return len(outline) > _FAR_LONGER * len(other) + 1


def _in_polarity(pair: Sequence[Sentence], lexicons: Sequence[Lexicon]) -> list[list[Span]] | None:
    """All the words of one side are positive, and all those of the other negative.

    A word of one character has too many other senses to be the only witness.
    """
    hits = [lexicon.hits(sentence) for sentence, lexicon in zip(pair, lexicons, strict=True)]
    signs = [{hit.polarity > 0 for hit in own} for own in hits]
    is_clear = all(
        any(len("".join(s.keys[slice(*hit.span)])) > 1 for hit in own)
        for s, own in zip(pair, hits, strict=True)
    )
    if is_clear and signs[0].isdisjoint(signs[1]):
        return [[hit.span for hit in own] for own in hits]
    return None
