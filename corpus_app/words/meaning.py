"""A corpus's text in the form that keywords, negations, numbers and polarity are found in."""

from collections.abc import Sequence

from corpus_app.models import Audience, Corpus
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.meaning.sentence import Sentence
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.readings.writing import has_syllables
from corpus_app.words.training import converter_for, starter_converter


def sentences_of(
    corpus: Corpus, side: int, texts: Sequence[Phrases], audience: Audience
) -> list[Sentence]:
    """Romanized Taiwanese is read as Han, so that one list of words serves every script."""
    written, profile = list(map(running_text, texts)), corpus.profiles[side]
    in_han = all_in_han(corpus, side, written, audience)
    return [Sentence.of(text, profile, han) for text, han in zip(written, in_han, strict=True)]


def all_in_han(corpus: Corpus, side: int, texts: Sequence[str], audience: Audience) -> list[str]:
    """The corpus's converter leaves in letters what the corpus writes so. The starter does not."""
    found = list(texts)
    is_taiwanese = corpus.profiles[side] is TAIWANESE
    if not (left := [n for n, text in enumerate(texts) if is_taiwanese and has_syllables(text)]):
        return found
    own = converter_for(corpus, audience)
    for converter in [own] if own is starter_converter() else [own, starter_converter()]:
        for number, text in zip(left, converter.to_han([found[n] for n in left]), strict=True):
            found[number] = text
        left = [number for number in left if has_syllables(found[number])]
    return found
