"""How positive or negative a text is: a lexicon's words, reversed by negation, weighted by BM25."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from corpus_app.text.languages import MANDARIN, PLAIN, TAIWANESE, Profile
from corpus_app.text.meaning.negation import negations
from corpus_app.text.meaning.sentence import Sentence, Span, keys_of

# Robertson and Zaragoza's usual settings: how soon repeats stop counting, and how much length does.
_K1, _B = 1.2, 0.75
# A negation reaches a word across these alone, as in 不太好 and 無啥物歡喜.
_BETWEEN = re.compile(
    "(?:[是有會閣捌欲愛太很夠算大再能可要用必曾見得怎麼那這樣啥物什甚任何一點絲毫偌蓋通遐遮爾真足較影當咁幾係好使]"
    "|覺得|感覺|認為|[讓令予使]人|十分|特別){0,4}"
)

# Each with its polarity.
Words = list[tuple[str, float]]


class Hit(NamedTuple):
    """A word of the lexicon in a sentence, with the negation before it if it has one."""

    span: Span
    polarity: float  # after any reversal


class Lexicon:
    """Words with their polarity. One with 0 hides the shorter words in it, as 好像 hides 好."""

    def __init__(self, words: Words, profile: Profile) -> None:
        self._has_negation = profile is not PLAIN
        self._polarities = {tuple(keys_of(word, profile)): polarity for word, polarity in words}
        sizes: dict[str, set[int]] = {}
        for keys in filter(None, self._polarities):
            sizes.setdefault(keys[0], set()).add(len(keys))
        self._sizes = {first: sorted(own, reverse=True) for first, own in sizes.items()}

    def hits(self, sentence: Sentence) -> list[Hit]:
        words = list(self._longest_matches(sentence.keys))
        if not words or not self._has_negation:
            return words
        found = negations(sentence.outline)
        denials = [negation.span for negation in found if negation.denies]
        hits, done = [], 0
        for (start, end), polarity in words:
            for denial in reversed(denials):
                # One that is inside the word before, as in 不錯, has had its effect.
                is_free = done <= denial.start and denial.end <= start
                if is_free and _BETWEEN.fullmatch(sentence.outline, denial.end, start):
                    start, polarity = denial.start, -polarity
            hits.append(Hit(Span(start, end), polarity))
            done = end
        return hits

    def _longest_matches(self, keys: Sequence[str]) -> Iterator[Hit]:
        done = 0
        for start, key in enumerate(keys):
            for size in self._sizes.get(key, ()) if start >= done else ():
                word = tuple(keys[start : start + size])
                if (polarity := self._polarities.get(word)) is not None:
                    done = start + len(word)
                    if polarity:
                        yield Hit(Span(start, done), polarity)
                    break


class ToneWord(NamedTuple):
    text: str
    occurrences: int
    weight: float  # its polarity times its BM25 weight, over all its sentences


class Tone(NamedTuple):
    score: float | None  # from -1 to 1, or None if no word of the lexicon occurs
    words: list[ToneWord]  # the weightiest first


def tone(sentences: Sequence[Sentence], others: Sequence[Sentence], lexicon: Lexicon) -> Tone:
    """The positive weight less the negative, as a share of both.

    BM25's documents are sentences here, so a word that few of `sentences` and `others` hold
    weighs more, and so does one in a short sentence.
    """
    everything = [*sentences, *others]
    found = [
        [(tuple(s.keys[slice(*hit.span)]), hit) for hit in lexicon.hits(s)] for s in everything
    ]
    holding = Counter(word for own in found for word in {word for word, _ in own})
    usual_length = sum(len(sentence.keys) for sentence in everything) / max(len(everything), 1)
    words: dict[tuple[str, ...], ToneWord] = {}
    for sentence, own in zip(sentences, found, strict=False):
        counts = Counter(word for word, _ in own)
        for word, hit in dict(own).items():
            rarity = math.log(1 + (len(everything) - holding[word] + 0.5) / (holding[word] + 0.5))
            damping = _K1 * (1 - _B + _B * len(sentence.keys) / usual_length)
            weight = hit.polarity * rarity * counts[word] * (_K1 + 1) / (counts[word] + damping)
            text, count, so_far = words.get(word) or (sentence.written(hit.span), 0, 0.0)
            words[word] = ToneWord(text, count + counts[word], so_far + weight)
    total = sum(abs(word.weight) for word in words.values())
    score = sum(word.weight for word in words.values()) / total if total else None
    return Tone(score, sorted(words.values(), key=lambda word: -abs(word.weight)))


@cache
def starter_words(profile: Profile) -> Words:
    """The model-written lexicon. Other Sinitic languages get the words that the two share."""
    if profile is PLAIN:
        return []
    wanted = "both", {MANDARIN: "cmn", TAIWANESE: "nan"}.get(profile)
    text = files(__package__).joinpath("polarity.txt").read_text("utf-8")
    rows = (line.split() for line in text.splitlines() if line and not line.startswith("#"))
    return [(word, float(row[1])) for row in rows if row[0] in wanted for word in row[2:]]
