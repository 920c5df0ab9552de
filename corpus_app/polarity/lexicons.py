"""A corpus's polarity lexicons: an admin's own for a language, or else the starter."""

from django.db import transaction

from corpus_app.models import Audience, Corpus
from corpus_app.text.meaning.polarity import Lexicon, Words, starter_words
from corpus_app.training.schedule import retrain_soon
from corpus_app.words.meaning import all_in_han


def polarity_words(corpus: Corpus) -> list[Words]:
    """By side."""
    own = dict(corpus.polarity_lexicons.values_list("side", "words"))
    return [own.get(side) or starter_words(corpus.profiles[side]) for side in (0, 1)]


def lexicons_of(corpus: Corpus, audience: Audience) -> list[Lexicon]:
    """Romanized words are read as Han, as the text is."""
    lexicons = []
    for side, words in enumerate(polarity_words(corpus)):
        in_han = all_in_han(corpus, side, [word for word, _ in words], audience)
        read = [(han, polarity) for han, (_, polarity) in zip(in_han, words, strict=True)]
        lexicons.append(Lexicon(read, corpus.profiles[side]))
    return lexicons


@transaction.atomic
def replace_lexicons(corpus: Corpus, by_side: list[Words]) -> None:
    """A side with no words keeps the lexicon that it has."""
    for side, words in enumerate(by_side):
        if words:
            corpus.polarity_lexicons.update_or_create(side=side, defaults={"words": words})
    retrain_soon(corpus.pk)


def restore_starter(corpus: Corpus) -> None:
    corpus.polarity_lexicons.all().delete()
    retrain_soon(corpus.pk)
