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
    written = list(map(running_text, texts))
    in_han = list(written)
    if corpus.profiles[side] is TAIWANESE:
        left = [number for number, text in enumerate(written) if has_syllables(text)]
        converters = [converter_for(corpus, audience)] if left else []
        # A corpus's own converter leaves in letters what the corpus writes so, such as m̄.
        if left and converters[0] is not starter_converter():
            converters.append(starter_converter())
        for converter in converters:
            for number, text in zip(left, converter.to_han([in_han[n] for n in left]), strict=True):
                in_han[number] = text
            left = [number for number in left if has_syllables(in_han[number])]
    profile = corpus.profiles[side]
    return [Sentence.of(text, profile, han) for text, han in zip(written, in_han, strict=True)]
