"""Cutting a paragraph into sentences: the stretches that end at a sentence mark."""

from itertools import accumulate, pairwise

import regex

from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases, length_of, split_at_punctuation
from corpus_app.text.units import is_punctuation

_CLOSERS = regex.compile(r"[\p{Pe}\p{Pf}]+|'(?= |$)")


def cut_sentences(phrases: Phrases, profile: Profile) -> list[list[str]]:
    """Cut a paragraph whose punctuation marks are already phrases of their own.

    A run of marks, and the quotes and brackets that close after it, stay with their sentence.
    Punctuation alone is a sentence only when the paragraph has nothing else.
    """
    sentences: list[list[str]] = [[]]
    has_words = has_ended = is_quoting = False
    for phrase in phrases:
        if phrase == '"':
            is_quoting = not is_quoting
        # Two dots or more are an ellipsis, which ends nothing.
        is_mark = profile.sentence_marks.issuperset(phrase) and ".." not in phrase
        if has_ended and not is_mark and (phrase != '"' or is_quoting):
            # ASCII brackets and single quotes arrive still attached to the words after them.
            if closers := _CLOSERS.match(phrase):
                sentences[-1].append(closers[0])
                phrase = phrase[closers.end() :].lstrip()
                if not phrase:
                    continue
            sentences.append([])
            has_words = has_ended = False
        sentences[-1].append(phrase)
        has_words = has_words or not is_punctuation(phrase)
        has_ended = has_ended or (is_mark and has_words)
    if not has_words and len(sentences) > 1:
        leftover = sentences.pop()
        sentences[-1] += leftover
    return sentences if sentences[0] else []


def sentence_texts(text: str, profile: Profile) -> list[str]:
    """Cut a tidy paragraph into slices that join up to it again, one for each sentence."""
    starts, place = [], 0
    for sentence in cut_sentences(split_at_punctuation(text), profile):
        starts.append(text.index(sentence[0], place))
        for phrase in sentence:
            place = text.index(phrase, place) + len(phrase)
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def sentence_ends(phrases: Phrases, profile: Profile) -> list[int]:
    """How many phrases come before the end of each sentence. An end inside a phrase is left out."""
    ends = set(accumulate(map(length_of, cut_sentences(phrases, profile))))
    lengths = accumulate(length_of([phrase]) for phrase in phrases)
    return [count for count, length in enumerate(lengths, 1) if length in ends]
