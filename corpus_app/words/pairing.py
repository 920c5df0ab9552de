"""Pairing sentences with all that a corpus knows: its readings, glossaries and pairs."""

from collections.abc import Iterable

from django.db.models import Q

from corpus_app.glossary.terms import term_pairs
from corpus_app.models import Audience, Corpus, SentencePair
from corpus_app.models.pairs import DOUBTFUL
from corpus_app.text.pairing.pairer import Pairing, pair_sentences
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.words.layer import in_han

# Only the newest pairs. More would cost time at every import, and add little.
_PAIRS_LEARNED_FROM = 3000


def pair_in(
    corpus: Corpus,
    source: Prose,
    target: Prose,
    pins: Iterable[tuple[int, int]] = (),
    ignoring: Q = DOUBTFUL,
) -> list[Pairing]:
    """Pair two texts, with the models that members may use. The corpus need not be saved yet.

    It learns nothing from the pairs that `ignoring` finds, nor from doubtful ones.
    """
    known = _known(corpus, ignoring) if corpus.pk else []
    texts, sides = [], []
    for side, text in enumerate((source, target)):
        count = len(text.sentences)
        han = in_han(corpus, side, [*text.sentences, *(k[side] for k in known)], Audience.MEMBERS)
        texts.append(text._replace(in_han=han[:count]))
        sides.append(han[count:])
    return pair_sentences(texts[0], texts[1], pins, list(map(Pair, *sides)))


def _known(corpus: Corpus, ignoring: Q) -> list[tuple[Phrases, Phrases]]:
    pairs = (
        SentencePair.objects.of(corpus).usable().written_by_people().exclude(DOUBTFUL | ignoring)
    )
    newest = pairs.reverse().values_list("source", "target")[:_PAIRS_LEARNED_FROM]
    return [*newest, *(([source], [target]) for source, target in term_pairs(corpus))]
