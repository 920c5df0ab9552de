"""Evidence from word lists: the likeliest words of a stretch, and their classes.

The lists are taibun's, for Taiwanese, and the starter's own: jieba's Mandarin words with their
frequencies and parts of speech, and the classes of `scripts/word_classes.txt`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead
from corpus_app.learning.lookup import LookupTable
from corpus_app.text.readings.starter import starter_words
from corpus_app.text.spacing.crf import STATES, phrase_ends
from corpus_app.text.spacing.rows import Rows, word_keys

LONGEST_WORD = 4
MOST_CLASSES = 128
# One for each class at each of four places in a word, and one for it alone.
CLASS_IDS = 5 * MOST_CLASSES
# Frequencies are natural logarithms of counts, in a text of about e to this power words.
_TEXT_SIZE = 17
_UNKNOWN_UNIT = 7
# What a place in taibun's list is worth, in Taiwanese and in Mandarin.
_IN_TAIBUN = np.array([7, 4], np.float32)
# Softens the segmenter's probabilities, since its frequencies come from other kinds of text.
_SOFTENING = 0.6


class ListedWords(NamedTuple):
    """The starter's own lists. Where an array has a row for each language, Taiwanese is first."""

    words: str  # their symbols, with a space between words
    frequencies: Ints  # (2, words)
    classes: Ints  # (2, words), 0 if unknown
    characters: str
    habits: Floats  # (characters, columns) how often each begins and ends words of each class


class WordList(NamedTuple):
    words: LookupTable  # columns: frequency in each language, class in each, in taibun's list
    characters: LookupTable

    @classmethod
    def of(cls, listed: ListedWords) -> "WordList":
        taiwanese = " ".join([word for word, _ in starter_words() if len(word) <= LONGEST_WORD])
        keys = word_keys(f"{listed.words} {taiwanese}")
        own = np.vstack([listed.frequencies, listed.classes])
        columns = np.zeros((len(own) + 1, len(keys)), np.float32)
        columns[:-1, : own.shape[1]], columns[-1, own.shape[1] :] = own, 1
        characters = LookupTable.of_sums(word_keys(" ".join(listed.characters)), [*listed.habits.T])
        return cls(LookupTable.of_sums(keys, [*columns]), characters)

    def words_in(self, rows: Rows, language: int) -> tuple[Ints, Ints, Floats, Floats]:
        """Four arrays (rows,) about the likeliest word at each row. `language` is 0 for Taiwanese.

        They are the row's place in it, its size, its Mandarin frequency, and 1 if taibun has it.
        """
        found = np.array([rows.look_up(self.words, n + 1) for n in range(LONGEST_WORD)])
        frequencies = np.maximum(found[:, language], found[:, 4] * _IN_TAIBUN[language])
        frequencies[0] = np.maximum(frequencies[0], _UNKNOWN_UNIT)
        first, size = _words((_word_ends(rows, frequencies) > 0.5) | rows.is_edge)
        word = size.clip(max=LONGEST_WORD) - 1, first
        return np.arange(len(first)) - first, size, found[:, 1][word], found[:, 4][word]

    def evidence(
        self, rows: Rows, languages: Ints, is_joined: Flags
    ) -> tuple[Sequence[Floats | Flags], Sequence[Ints]]:
        """Features (rows,) of each unit, and its classes (rows,) in its word and alone.

        `languages` (rows,) is 0 for Taiwanese. No word ends at a row that `is_joined` (rows,).
        """
        found = np.array([rows.look_up(self.words, n + 1) for n in range(LONGEST_WORD)])
        # Each is (word length, rows), for the word that starts at the row.
        listed, classes = (np.where(languages, found[:, k + 1], found[:, k]) for k in (0, 2))
        frequencies = np.maximum(listed, found[:, 4] * _IN_TAIBUN[languages])
        frequencies[0] = np.maximum(frequencies[0], _UNKNOWN_UNIT)
        cuts = _word_ends(rows, frequencies) * ~is_joined

        is_last = (cuts > 0.5) | rows.is_edge
        first, size = _words(is_last)
        word = size.clip(max=LONGEST_WORD) - 1, first
        # Inside, first, last or alone.
        place = ahead(is_last, -1) + 2 * is_last
        features = [
            cuts,
            ahead(cuts, -1),
            *(place == k for k in range(4)),
            *(word[0] == k for k in range(1, LONGEST_WORD)),
            listed[word] * 0.15,
            found[:, 4][word],
            listed[0] * 0.15,
            *(ahead(frequencies[k], -b) * 0.15 for k in range(1, LONGEST_WORD) for b in (0, k)),
            *rows.look_up(self.characters, 1),
        ]
        in_word, alone = classes[word].astype(np.intp), classes[0].astype(np.intp)
        return features, [in_word + MOST_CLASSES * place, alone + MOST_CLASSES * 4]


def _words(is_last: Flags) -> tuple[Ints, Ints]:
    """The first row and the size, each (rows,), of the word that each row is in."""
    lasts = np.flatnonzero(is_last)
    sizes = np.diff(lasts, prepend=-1)
    return np.repeat(lasts - sizes + 1, sizes), np.repeat(sizes, sizes)


def _word_ends(rows: Rows, frequencies: Floats) -> Floats:
    """The probability (rows,) that a word ends at each row, by a unigram model of words."""
    scores = np.full((len(rows.codes), STATES), -np.inf, np.float32)
    for size, own in enumerate(frequencies, 1):
        # Every cutting has the same units, so a bonus for each only keeps the scores near 0.
        score = np.where(own > 0, (own - _TEXT_SIZE + 10 * size) * _SOFTENING, -np.inf)
        scores[:, size - 1] = ahead(score, 1 - size)
    return np.asarray(phrase_ends(scores, rows.starts, rows.lengths).sum(axis=1))
