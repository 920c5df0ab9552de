"""Pairs as the aligner sees them: in Han, whichever script their Taiwanese is written in."""

from collections.abc import Sequence

import regex

from corpus_app.models import Audience, Corpus
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import LETTER, units
from corpus_app.words.layer import in_han

_LETTER = regex.compile(LETTER, regex.V1)


def in_one_script(corpus: Corpus, pairs: Sequence[Pair]) -> list[Pair]:
    """The same pairs, phrase for phrase, so that links hold for both."""
    found = list(pairs)
    for side in 0, 1:
        if corpus.profiles[side] is not TAIWANESE:
            continue
        numbers = [n for n, pair in enumerate(pairs) if _is_romanized(pair, side)]
        converted = in_han(corpus, side, [pairs[n][:2][side] for n in numbers], Audience.MEMBERS)
        for n, han in zip(numbers, converted, strict=True):
            sides = [found[n].source, found[n].target]
            # A name that both sides spell alike matches best as it is.
            sides[side] = [
                old if old in sides[1 - side] else new
                for old, new in zip(sides[side], han, strict=True)
            ]
            found[n] = Pair(sides[0], sides[1], found[n].links)
    return found


def _is_romanized(pair: Pair, side: int) -> bool:
    """Letters that the translation has too, as in `維他命A`, are not worth loading a converter."""
    own = " ".join(pair[:2][side])
    if not _LETTER.search(own):
        return False
    return any(map(parse, set(units(own)).difference(units(" ".join(pair[:2][1 - side])))))
