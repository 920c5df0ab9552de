"""Pairs as the aligner sees them: with Taiwanese in Han, and with the encoder's view, if any."""

from collections.abc import Sequence

import regex

from alignment_app.aligner.similarity import compared
from corpus_app.db.bulk import batches
from corpus_app.models import Audience, Corpus
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import LETTER, units
from corpus_app.training.vectors import stored_vectors
from corpus_app.words.layer import in_han

_LETTER = regex.compile(LETTER, regex.V1)
_PAIRS_AT_ONCE = 500
_STRAY = 0.001


def prepared(corpus: Corpus, pairs: Sequence[Pair]) -> list[Pair]:
    return with_encoder(corpus, pairs, in_one_script(corpus, pairs))


def with_encoder(corpus: Corpus, written: Sequence[Pair], seen: Sequence[Pair]) -> list[Pair]:
    """The pairs `seen`, compared by the vectors that are stored for them as `written`."""
    if not corpus.encoder:
        return list(seen)
    found: list[Pair] = []
    for batch in batches(zip(written, seen, strict=True), _PAIRS_AT_ONCE):
        sides = (stored_vectors(corpus, [pair[:2][side] for pair, _ in batch]) for side in (0, 1))
        found += map(compared, (pair for _, pair in batch), *sides)
    return found


def has_romanized(corpus: Corpus, pairs: Sequence[Pair]) -> bool:
    return corpus.profiles[0] is TAIWANESE and bool(_romanized(pairs, 0))


def in_one_script(corpus: Corpus, pairs: Sequence[Pair]) -> list[Pair]:
    """The same pairs, phrase for phrase, so that links hold for both."""
    found = list(pairs)
    for side in 0, 1:
        if corpus.profiles[side] is not TAIWANESE:
            continue
        numbers = _romanized(pairs, side)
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


def _romanized(pairs: Sequence[Pair], side: int) -> list[int]:
    """Their indices. A stray loanword in much Han text is not worth loading a converter."""
    numbers = [n for n, pair in enumerate(pairs) if _is_romanized(pair, side)]
    return numbers if len(numbers) >= _STRAY * len(pairs) else []


def _is_romanized(pair: Pair, side: int) -> bool:
    """Letters that the translation has too, as in `維他命A`, do not count."""
    own = " ".join(pair[:2][side])
    if not _LETTER.search(own):
        return False
    return any(map(parse, set(units(own)).difference(units(" ".join(pair[:2][1 - side])))))
