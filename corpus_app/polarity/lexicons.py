"""A corpus's polarity lexicons: an admin's own for a language, or else the starter."""

from django.db import transaction

from corpus_app.models import Corpus
from corpus_app.text.meaning.polarity import Lexicon, Words, starter_words
from corpus_app.training.schedule import retrain_soon


def polarity_words(corpus: Corpus) -> list[Words]:
    """By side."""
    own = dict(corpus.polarity_lexicons.values_list("side", "words"))
    return [own.get(side) or starter_words(corpus.profiles[side]) for side in (0, 1)]


def lexicons_of(corpus: Corpus) -> list[Lexicon]:
    return list(map(Lexicon, polarity_words(corpus), corpus.profiles))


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
