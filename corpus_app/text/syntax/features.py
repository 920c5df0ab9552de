"""What the tagger sees of a word: its characters, its class in word lists, and its neighbours."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Ints, bounds_of, hash_rows, ranges
from corpus_app.text.spacing.rows import word_keys
from corpus_app.text.spacing.starter import load_starter
from corpus_app.text.units import is_han, is_punctuation


class Vocabulary(NamedTuple):
    """What is known of one language's words, out of context."""

    is_taiwanese: bool
    # Each word's usual translation in the language that has the treebank.
    counterparts: Mapping[str, str]
    # The tags that word lists give, joined by spaces.
    listed: Mapping[str, str]


class Traits(NamedTuple):
    """Each is (words,), and holds numbers that are equal where the trait is."""

    word: Ints
    counterpart: Ints
    first: Ints
    second: Ints
    last: Ints
    shape: Ints
    listed: Ints
    word_class: Ints
    counterpart_class: Ints
    first_class: Ints
    last_class: Ints
    first_habit: Ints
    last_habit: Ints


def traits_of(words: Sequence[str], vocabulary: Vocabulary) -> Traits:
    counterparts = [vocabulary.counterparts.get(word, word) for word in words]
    firsts, lasts = [word[:1] for word in words], [word[-1:] for word in words]
    # The spacer's word lists have a class for each word in Taiwanese, and one in Mandarin.
    lists, own = load_starter()[1], 2 if vocabulary.is_taiwanese else 3

    def classes(found: Sequence[str], column: int) -> Ints:
        return np.asarray(lists.words.get(_keys(found))[column], np.int64)

    def habit(characters: Sequence[str], end: int) -> Ints:
        """The class of most words that a character begins or ends, and how strongly so."""
        shares = np.split(lists.characters.get(_keys(characters)), 2)[end]
        return np.asarray(shares.argmax(0) * 8 + (shares.max(0) * 3).astype(np.int64))

    return Traits(
        _hashes(words),
        _hashes(counterparts),
        _hashes(firsts),
        _hashes(word[1:2] for word in words),
        _hashes(lasts),
        _hashes(map(_shape, words)),
        _hashes(vocabulary.listed.get(word, "") for word in words),
        classes(words, own),
        classes(counterparts, 3),
        classes(firsts, own),
        classes(lasts, own),
        habit(firsts, 0),
        habit(lasts, 1),
    )


def features_of(
    sentences: Sequence[Sequence[str]], vocabulary: Vocabulary, side: int, is_own: Ints
) -> Ints:
    """Keys (words, templates) for the words of all the sentences. `is_own` is (sentences,).

    Some features are there again for the language and for the corpus's own kind of text, so that
    these may differ from the treebank where they have evidence (Daumé, 2007).
    """
    ids = {word: n for n, word in enumerate(dict.fromkeys(chain(["."], *sentences)))}
    table = np.array(traits_of(list(ids), vocabulary))
    # Two blank words stand between sentences.
    table = np.pad(table, ((0, 0), (0, 1)), constant_values=-1)
    sizes = np.array([len(sentence) for sentence in sentences], np.int64)
    places = ranges(bounds_of(sizes + 2)[:-1] + 2, sizes)
    padded = np.full(sizes.sum() + 2 * len(sizes) + 2, len(ids))
    padded[places] = np.fromiter(map(ids.__getitem__, chain(*sentences)), np.int64, len(places))
    far_left, left, it, right, far_right = (
        Traits(*table[:, padded[places + step]]) for step in range(-2, 3)
    )
    kind, before, after = it.counterpart_class, left.counterpart_class, right.counterpart_class
    own = np.repeat(is_own, sizes)
    templates: list[tuple[Ints | int, ...]] = [
        *((trait,) for trait in it),
        *((it.shape, t) for t in (it.first, it.last, it.first_habit, it.last_habit, kind)),
        (it.shape, it.first_class, it.last_class),
        (it.first_habit, it.last_habit),
        *((near.counterpart,) for near in (far_left, left, right, far_right)),
        *((near.counterpart_class,) for near in (far_left, left, right, far_right)),
        (left.last,),
        (right.first,),
        (left.shape, it.shape, right.shape),
        *((it.counterpart, t) for t in (left.counterpart, right.counterpart, before, after)),
        *((it.counterpart, t) for t in (left.shape, right.shape)),
        *((kind, t) for t in (left.counterpart, right.counterpart, before, after)),
        (before, kind, after),
        (after, far_right.counterpart_class),
        *((own, t) for t in (it.shape, it.word, it.counterpart, kind, it.first, it.last)),
        *((own, it.counterpart, t) for t in (before, after)),
        *((side, t) for t in (it.word, it.first, it.last, it.word_class, it.listed)),
        *((side, it.word, t) for t in (left.shape, right.shape, before, after)),
        (side, left.word),
        (side, right.word),
    ]
    return np.stack([hash_rows(n, *parts) for n, parts in enumerate(templates)], axis=1)


def _keys(words: Sequence[str]) -> Ints:
    return word_keys(" ".join(word if is_han(word) else "?" for word in words))


def _hashes(texts: Iterable[str]) -> Ints:
    return np.array([zlib.crc32(text.encode()) for text in texts], np.int64)


def _shape(word: str) -> str:
    if is_punctuation(word):
        return "mark"
    if any(map(str.isdigit, word)):
        return "digits"
    return f"han {min(len(word), 5)}" if is_han(word) else "letters"
